#include "syntax/yaml/parse.hpp"

#include <yaml.h>

#include "syntax/yaml/mark_map.hpp"
#include "syntax/yaml/plain_blocks.hpp"
#include "syntax/yaml/tree_builder.hpp"

namespace varsolve {
namespace {

class LibyamlReader {
public:
    LibyamlReader(const MappedText& text, const SourceFile& file)
        : text_(text), file_(file), marks_(text, file) {
        if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
        yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(
            &parser_, reinterpret_cast<const unsigned char*>(text.text.data()), text.text.size());
    }
    LibyamlReader(const LibyamlReader&) = delete;
    ~LibyamlReader() {
        yaml_event_delete(&event_);
        yaml_parser_delete(&parser_);
    }

    YamlDocument read() {
        while (event_.type != YAML_STREAM_END_EVENT) {
            yaml_event_delete(&event_);
            if (yaml_parser_parse(&parser_, &event_) == 0) {
                report_failure();
                break;
            }
            take_event();
        }
        YamlDocument document = builder_.finish();
        if (is_plain_ && !document.root->is_scalar() && !document.root->in_brackets)
            document.block_column = first_column_;
        return document;
    }

private:
    using Kind = YamlNode::Kind;

    std::string_view name_of(const yaml_char_t* anchor) {
        is_plain_ = is_plain_ && anchor == nullptr;
        return anchor != nullptr ? reinterpret_cast<const char*>(anchor) : "";
    }

    void take_event() {
        const auto span = [&] { return marks_.span(event_.start_mark, event_.end_mark); };
        switch (event_.type) {
            case YAML_SCALAR_EVENT:
                return take_scalar();
            case YAML_ALIAS_EVENT:
                return builder_.alias(name_of(event_.data.alias.anchor), span());
            case YAML_SEQUENCE_START_EVENT:
                return builder_.open(Kind::Sequence, span(),
                                     name_of(event_.data.sequence_start.anchor));
            case YAML_MAPPING_START_EVENT:
                return builder_.open(Kind::Mapping, span(),
                                     name_of(event_.data.mapping_start.anchor));
            case YAML_SEQUENCE_END_EVENT:
            case YAML_MAPPING_END_EVENT:
                // Only a closing bracket takes up room.
                return builder_.close(event_.end_mark.index > event_.start_mark.index ? span()
                                                                                      : Span{});
            case YAML_DOCUMENT_START_EVENT:
                is_plain_ = is_plain_ && event_.data.document_start.implicit != 0;
                first_column_ = event_.start_mark.column;
                return builder_.start_document(span());
            case YAML_DOCUMENT_END_EVENT:
                is_plain_ = is_plain_ && event_.data.document_end.implicit != 0;
                return;
            default:
                return;
        }
    }

    void take_scalar() {
        const auto& scalar = event_.data.scalar;
        yaml_mark_t start = event_.start_mark;
        yaml_mark_t end = event_.end_mark;
        const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
        if (scalar.style == YAML_SINGLE_QUOTED_SCALAR_STYLE ||
            scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            ++start.column;
            --end.column;
        }
        // The start mark is at an anchor or a tag, which an edit of the value must leave alone.
        if ((scalar.anchor != nullptr || scalar.tag != nullptr) && start.line == end.line)
            start.column = end.column - std::ranges::count_if(text, starts_character);
        const bool quoted = scalar.style != YAML_PLAIN_SCALAR_STYLE || scalar.tag != nullptr;
        const bool is_null = !quoted && is_one_of(text, {"", "~", "null", "Null", "NULL"});
        builder_.scalar({is_null ? Kind::Null : Kind::Scalar, quoted, marks_.span(start, end),
                         std::string(text)},
                        name_of(scalar.anchor));
    }

    void report_failure() {
        if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
        const std::string_view problem = parser_.problem;
        if (parser_.error == YAML_READER_ERROR) {
            const std::size_t row =
                std::ranges::count(text_.text.substr(0, parser_.problem_offset), '\n');
            return builder_.fail(Span{&file_, text_.lines[std::min(row, text_.lines.size() - 1)]},
                                 fmt::format("{}; the file must be plain text in UTF-8", problem));
        }
        // What was left unfinished is found only further down, and mended where it starts.
        const bool is_quote = is_one_of(
            problem, {"found unexpected end of stream", "found unexpected document indicator"});
        const bool is_unfinished =
            is_quote || has_text(problem, "expected ':'") || has_text(problem, "expected ','");
        const yaml_mark_t mark = is_unfinished ? parser_.context_mark : parser_.problem_mark;
        builder_.fail(marks_.span(mark, mark).whole_line(),
                      is_quote ? "this quote is never closed" : problem);
    }

    const MappedText& text_;
    const SourceFile& file_;
    const MarkMap marks_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
    YamlTreeBuilder builder_;
    bool is_plain_ = true;
    std::size_t first_column_ = 0;
};

/// A no-break space is the cause of a fault only if a plain one in its place gets the parser
/// further.
void blame_no_break_space(Finding& fault, MappedText text, const SourceFile& file) {
    std::size_t suspect = std::string::npos;
    int line = 0;
    std::size_t row = 0;
    for (const std::string_view content : split_lines(text.text)) {
        if (text.lines[row++] > fault.where.line) break;
        const std::size_t at = content.find(kColonAndNoBreakSpace);
        if (at == std::string_view::npos || content.find('#') < at) continue;
        suspect = content.data() + at - text.text.data();
        line = text.lines[row - 1];
    }
    if (suspect == std::string::npos) return;
    text.text.replace(suspect, kColonAndNoBreakSpace.size(), ": ");
    const auto left = read_yaml(text, file).fault;
    if (!left || left->finding().where.line > fault.where.line)
        fault.notes = {no_break_space_advice(line)};
}

}  // namespace

YamlDocument read_with_libyaml(const MappedText& text, const SourceFile& file) {
    return LibyamlReader(text, file).read();
}

YamlDocument read_yaml(const MappedText& text, const SourceFile& file, KnownScalars* known) {
    refuse_utf16(file);
    if (auto document = read_plain_blocks(text, file, known)) return std::move(*document);
    return read_with_libyaml(text, file);
}

YamlPtr parse_yaml(const MappedText& text, const SourceFile& file) {
    YamlDocument document = read_yaml(text, file);
    if (!document.fault) return document.root;
    blame_no_break_space(document.fault->finding(), text, file);
    throw *document.fault;
}

YamlPtr parse_yaml(const SourceFile& file) { return parse_yaml(file.mapped_text(), file); }

}  // namespace varsolve
