#include "syntax/yaml/parse.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <sstream>

#include "base/disk.hpp"
#include "syntax/yaml/tree_builder.hpp"

namespace varsolve {
namespace {

/// yaml-cpp takes the end of the input for a closing quote, if a line break comes before it.
bool opens_endless_quote(std::string_view text) {
    if (text.empty() || (text[0] != '"' && text[0] != '\'')) return false;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[0] == '"' ? text[at] == '\\' : text.substr(at).starts_with("''")) {
            ++at;
        } else if (text[at] == text[0]) {
            return false;
        }
    }
    return true;
}

class YamlCppReader : public YAML::EventHandler {
public:
    explicit YamlCppReader(const SourceFile& file) : file_(file) {}

    YamlDocument read() {
        std::istringstream stream(file_.text());
        try {
            // The parser takes whatever it cannot fit into the first document for a second one.
            YAML::Parser parser(stream);
            if (parser.HandleNextDocument(*this)) parser.HandleNextDocument(*this);
        } catch (const YAML::Exception& error) {
            builder_.fail(span_at(error.mark), error.msg);
        }
        return builder_.finish();
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        builder_.start_document(span_at(mark));
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::string_view rest = text_from(mark);
        std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word));
        if (!is_one_of(word, {"null", "Null", "NULL"})) word = rest.starts_with('~') ? "~" : "";
        builder_.scalar({Kind::Null, false, span_at(mark, word), std::string(word)},
                        name_of(anchor));
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        builder_.alias(name_of(anchor), span_at(mark));
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        const bool quoted = tag != "?";
        if (quoted && opens_endless_quote(text_from(mark)))
            builder_.fail(span_at(mark), "this quote is never closed");
        if (!quoted && value.starts_with('%'))
            builder_.fail(span_at(mark), "a value that starts with % needs quotes");
        builder_.scalar({Kind::Scalar, quoted, span_at(mark, value, quoted ? 1 : 0), value},
                        name_of(anchor));
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        builder_.open(Kind::Sequence, span_at(mark), name_of(anchor));
    }
    void OnSequenceEnd() override { builder_.close(); }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        builder_.open(Kind::Mapping, span_at(mark), name_of(anchor));
    }
    void OnMapEnd() override { builder_.close(); }

private:
    using Kind = YamlNode::Kind;

    static std::string name_of(YAML::anchor_t anchor) {
        return anchor != YAML::NullAnchor ? std::to_string(anchor) : "";
    }

    std::string_view text_from(const YAML::Mark& mark) const {
        const std::string_view text = file_.text();
        return text.substr(std::min<std::size_t>(mark.pos, text.size()));
    }

    /// yaml-cpp marks only the start, so a value that is not written as it reads gets its line.
    Span span_at(const YAML::Mark& mark, std::string_view value = {}, int quote = 0) const {
        const int line = std::max(std::min<int>(mark.line + 1, std::ssize(file_.lines())), 1);
        const std::string_view text = file_.line(line);
        const std::string_view written =
            text.substr(std::min<std::size_t>(mark.column + quote, text.size()), value.size());
        return !value.empty() && written == value ? Span::of(file_, line, written)
                                                  : Span{&file_, line};
    }

    const SourceFile& file_;
    YamlTreeBuilder builder_;
};

}  // namespace

YamlPtr parse_own_yaml(const SourceFile& file) {
    // yaml-cpp would take a tenth of a lint's time for the built-in files, which are known to be
    // sound.
    if (file.path().starts_with(kBuiltInFolder)) return parse_yaml(file);
    refuse_utf16(file);
    const YamlDocument document = YamlCppReader(file).read();
    if (document.fault) throw *document.fault;
    return document.root;
}

}  // namespace varsolve
