#include "syntax/yaml/node.hpp"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <numeric>
#include <sstream>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/yaml/simple_yaml.hpp"

namespace varsolve {
namespace {

using Kind = YamlNode::Kind;

Error broken_yaml(Span where, std::string_view problem) {
    if (where.file->line(where.line).starts_with('\t')) problem = "a tab cannot indent a line";
    return invalid("invalid-yaml", where, fmt::format("this is not valid YAML: {}", problem),
                   "check the indentation and quotes here and on the lines above, as they stand "
                   "after selectors");
}

Error nested_too_deeply(Span where) {
    return past_limit(where, fmt::format("{} nests deeper than the limit of {} levels",
                                         where.file->path(), limits::kNesting));
}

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

class TreeBuilder : public YAML::EventHandler {
public:
    TreeBuilder(const MappedText& text, const SourceFile& file) : text_(text), file_(file) {}

    YamlPtr root() const { return root_ ? root_ : std::make_shared<YamlNode>(); }

    Span origin(const YAML::Mark& mark) const {
        if (text_.lines.empty()) return {&file_, 1};
        const auto last = static_cast<int>(text_.lines.size()) - 1;
        return {&file_, text_.lines[std::clamp(mark.line, 0, last)]};
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // The parser takes whatever it cannot fit into the first document for another one.
        if (root_) throw broken_yaml(origin(mark), "it does not continue the document above");
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        auto node = make_node(Kind::Null, mark);
        const std::string_view rest = text_from(mark);
        for (const std::string_view spelling : {"null", "Null", "NULL", "~"}) {
            if (rest.starts_with(spelling) &&
                (rest.size() == spelling.size() || !is_word(rest[spelling.size()]))) {
                node->text = spelling;
            }
        }
        add({std::move(node), anchor});
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw broken_yaml(origin(mark), "an alias refers to itself");
        count(found->second.size, mark);
        count_text(found->second.bytes, mark);
        if (static_cast<int>(open_.size()) + found->second.depth > limits::kNesting) {
            throw nested_too_deeply(origin(mark));
        }
        add(found->second);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        auto node = make_node(Kind::Scalar, mark);
        node->quoted = tag != "?";
        node->text = value;
        if (node->quoted && opens_endless_quote(text_from(mark)))
            throw broken_yaml(node->span, "this quote is never closed");
        count_text(value.size(), mark);
        if (!node->quoted && value.starts_with('%')) {
            throw broken_yaml(node->span, "a value that starts with % needs quotes");
        }
        add({.node = std::move(node), .anchor = anchor, .bytes = value.size()});
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Kind::Sequence, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Kind::Mapping, mark, anchor);
    }
    void OnMapEnd() override { close(); }

private:
    /// A node, with its size and depth once aliases are expanded.
    struct Built {
        std::shared_ptr<YamlNode> node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::size_t size = 1;
        std::size_t bytes = 0;
        int depth = 0;
    };

    std::string_view text_from(const YAML::Mark& mark) const {
        return std::string_view(text_.text)
            .substr(std::min<std::size_t>(mark.pos, text_.text.size()));
    }

    void count(std::size_t nodes, const YAML::Mark& mark) {
        if ((nodes_ += nodes) <= limits::kYamlNodes) return;
        throw too_many_yaml_nodes(origin(mark));
    }

    void count_text(std::size_t bytes, const YAML::Mark& mark) {
        if ((bytes_ += bytes) <= limits::kYamlBytes) return;
        throw past_limit(origin(mark), fmt::format("{} expands to more than the limit of {} MiB",
                                                   file_.path(), limits::kYamlBytes >> 20));
    }

    std::shared_ptr<YamlNode> make_node(Kind kind, const YAML::Mark& mark) {
        count(1, mark);
        auto node = std::make_shared<YamlNode>();
        node->kind = kind;
        node->span = origin(mark);
        return node;
    }

    void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        if (static_cast<int>(open_.size()) >= limits::kNesting)
            throw nested_too_deeply(origin(mark));
        open_.push_back({make_node(kind, mark), anchor});
    }

    void close() {
        const Built built = std::move(open_.back());
        open_.pop_back();
        add(built);
    }

    void add(const Built& built) {
        if (built.anchor != YAML::NullAnchor) anchors_[built.anchor] = built;
        if (open_.empty()) {
            root_ = built.node;
            return;
        }
        Built& parent = open_.back();
        parent.size += built.size;
        parent.bytes += built.bytes;
        parent.depth = std::max(parent.depth, built.depth + 1);
        auto& pairs = parent.node->pairs;
        if (parent.node->is_sequence()) {
            parent.node->items.push_back(built.node);
        } else if (!pairs.empty() && !pairs.back().value) {
            // An empty value is marked at whatever follows it.
            if (built.node->is_null()) built.node->span = pairs.back().key->span;
            pairs.back().value = built.node;
        } else if (built.node->is_mapping() || built.node->is_sequence()) {
            throw broken_yaml(built.node->span, "a key must be plain text");
        } else {
            pairs.push_back({built.node, nullptr});
        }
    }

    const MappedText& text_;
    const SourceFile& file_;
    std::vector<Built> open_;
    std::unordered_map<YAML::anchor_t, Built> anchors_;
    std::size_t nodes_ = 0;
    std::size_t bytes_ = 0;
    YamlPtr root_;
};

}  // namespace

const YamlNode::Pair* YamlNode::find_pair(std::string_view key) const {
    const YamlNode* merged = nullptr;
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
        if (pair->key->text == key) return &*pair;
        if (pair->key->text == std::string_view("<<")) merged = pair->value.get();
    }
    if (merged == nullptr) return nullptr;
    for (const YamlNode* source : merged->as_list()) {
        if (const Pair* pair = source->find_pair(key)) return pair;
    }
    return nullptr;
}

const YamlNode* YamlNode::find(std::string_view key) const {
    const Pair* pair = find_pair(key);
    return pair != nullptr ? pair->value.get() : nullptr;
}

const YamlNode& YamlNode::operator[](std::string_view key) const {
    static const YamlNode null;
    const YamlNode* value = find(key);
    return value != nullptr ? *value : null;
}

std::vector<const YamlNode*> YamlNode::as_list() const {
    if (is_null()) return {};
    if (!is_sequence()) return {this};
    std::vector<const YamlNode*> list;
    list.reserve(items.size());
    for (const YamlPtr& item : items) list.push_back(item.get());
    return list;
}

bool YamlNode::truthy() const {
    if (!is_scalar()) return !items.empty() || !pairs.empty();
    return !text.empty() && (quoted || !is_one_of(to_lower(text), {"false", "no", "off", "0"}));
}

Error too_many_yaml_nodes(Span where) {
    return past_limit(where, fmt::format("{} expands to more than the limit of {} YAML nodes",
                                         where.file->path(), limits::kYamlNodes));
}

YamlPtr parse_yaml(const SourceFile& file) {
    MappedText text{file.text(), std::vector<int>(file.lines().size())};
    std::iota(text.lines.begin(), text.lines.end(), 1);
    return parse_yaml(text, file);
}

YamlPtr parse_yaml(const MappedText& text, const SourceFile& file) {
    if (file.bytes().starts_with("\xFF\xFE") || file.bytes().starts_with("\xFE\xFF")) {
        throw invalid("invalid-yaml", Span{&file}, fmt::format("{} is in UTF-16", file.path()),
                      "save it as UTF-8");
    }
    const YamlPtr simple = parse_simple_yaml(text, file);
    return simple ? simple : parse_any_yaml(text, file);
}

YamlPtr parse_any_yaml(const MappedText& text, const SourceFile& file) {
    if (text.text.size() > limits::kIntricateYamlBytes) {
        throw past_limit(
            Span{&file, 1},
            fmt::format("{} passes the limit of {} KiB for YAML that is not in plain block style",
                        file.path(), limits::kIntricateYamlBytes >> 10));
    }
    TreeBuilder builder(text, file);
    std::istringstream stream(text.text);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::DeepRecursion& error) {
        throw nested_too_deeply(builder.origin(error.mark));
    } catch (const YAML::Exception& error) {
        throw broken_yaml(builder.origin(error.mark), error.msg);
    }
    return builder.root();
}

}  // namespace varsolve
