#include "syntax/yaml/python_readers.hpp"

#include <simdjson.h>
#include <yaml.h>

#include "syntax/yaml/tree_builder.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kNoTab = std::string_view::npos;

bool is_past_ascii(char c) { return (c & 0x80) != 0; }

/// The first tab from `start` up to `end`, which hold no scalar, that is not in a comment.
std::size_t tab_outside_comments(std::string_view text, std::size_t start, std::size_t end) {
    text = text.substr(0, end);
    while ((start = text.find_first_of("\t#", start)) != kNoTab && text[start] == '#')
        start = text.find('\n', start);
    return start;
}

class TabFinder {
public:
    /// libyaml counts characters, so each byte is made one.
    explicit TabFinder(std::string text) : text_(std::move(text)) {
        std::ranges::replace_if(text_, is_past_ascii, 'x');
        if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
        yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text_.data()),
                                     text_.size());
    }
    TabFinder(const TabFinder&) = delete;
    ~TabFinder() {
        yaml_token_delete(&token_);
        yaml_parser_delete(&parser_);
    }

    std::size_t first_refused(PythonYaml reader) {
        int brackets = 0;
        for (std::size_t done = 0; token_.type != YAML_STREAM_END_TOKEN;) {
            yaml_token_delete(&token_);
            if (yaml_parser_scan(&parser_, &token_) == 0) break;
            std::size_t tab = brackets > 0 && reader == PythonYaml::Ruamel
                                  ? kNoTab
                                  : tab_outside_comments(text_, done, token_.start_mark.index);
            if (tab == kNoTab) tab = refused_in_token();
            if (tab != kNoTab) return tab;
            done = std::max(done, token_.end_mark.index);
            brackets += is(YAML_FLOW_SEQUENCE_START_TOKEN) || is(YAML_FLOW_MAPPING_START_TOKEN);
            brackets -= is(YAML_FLOW_SEQUENCE_END_TOKEN) || is(YAML_FLOW_MAPPING_END_TOKEN);
        }
        return kNoTab;
    }

private:
    bool is(yaml_token_type_t type) const { return token_.type == type; }

    std::size_t refused_in_token() const {
        const std::size_t start = token_.start_mark.index;
        const std::string_view above = std::string_view(text_).substr(0, token_.end_mark.index);
        switch (is(YAML_SCALAR_TOKEN) ? token_.data.scalar.style : YAML_PLAIN_SCALAR_STYLE) {
            case YAML_PLAIN_SCALAR_STYLE:
                return above.find('\t', start);
            case YAML_LITERAL_SCALAR_STYLE:
            case YAML_FOLDED_SCALAR_STYLE:
                return tab_outside_comments(above, start, above.find('\n', start));
            default:
                return kNoTab;
        }
    }

    std::string text_;
    yaml_parser_t parser_{};
    yaml_token_t token_{};
};

}  // namespace

void require_utf8(const SourceFile& file, std::string_view rule) {
    if (simdjson::validate_utf8(file.text())) return;
    refuse_utf16(file, rule);
    const auto& lines = file.lines();
    const auto line = std::ranges::find_if_not(
        lines, [](std::string_view text) { return simdjson::validate_utf8(text); });
    throw invalid(
        std::string(rule), Span{&file, static_cast<int>(line - lines.begin()) + 1},
        fmt::format("this line of {} is not UTF-8", file.name()),
        "save the file as UTF-8; an accented letter in Latin-1 is enough, in a comment too");
}

void refuse_tabs(const MappedText& text, const SourceFile& file, PythonYaml reader) {
    if (!has_text(text.text, "\t")) return;
    const std::size_t tab = TabFinder(text.text).first_refused(reader);
    if (tab == kNoTab) return;
    const std::string_view before = std::string_view(text.text).substr(0, tab);
    const int line = text.lines[std::ranges::count(before, '\n')];
    const int column = static_cast<int>(tab - (before.rfind('\n') + 1)) + 1;
    throw invalid(
        "invalid-yaml", Span{&file, line, column, line, column + 1},
        fmt::format("this line of {} has a tab that conda-smithy cannot read", file.name()),
        "type spaces in its place");
}

}  // namespace varsolve
