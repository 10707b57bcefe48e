#include "syntax/yaml/tree_builder.hpp"

#include "base/limits.hpp"

namespace varsolve {

void YamlTreeBuilder::scalar(YamlNode&& node, std::string_view anchor) {
    const std::size_t bytes = node.text.size();
    Built built{std::make_shared<YamlNode>(std::move(node)), std::string(anchor), 1, bytes};
    count(built, built.node->span);
    add(std::move(built));
}

void YamlTreeBuilder::alias(std::string_view anchor, Span span) {
    const auto found = anchors_.find(std::string(anchor));
    if (found == anchors_.end()) {
        fail(span, "this alias names no finished value above it");
        return scalar({.span = span}, {});
    }
    count(found->second, span);
    add(Built(found->second));
}

void YamlTreeBuilder::open(YamlNode::Kind kind, Span start, std::string_view anchor) {
    Built built{std::make_shared<YamlNode>(YamlNode{.kind = kind, .span = start}),
                std::string(anchor), 1, 0, 1};
    count(built, start);
    open_.push_back(std::move(built));
}

void YamlTreeBuilder::close(Span end) {
    Built built = std::move(open_.back());
    open_.pop_back();
    YamlNode& node = *built.node;
    node.in_brackets = end.file != nullptr;
    if (!node.pairs.empty() && !node.pairs.back().value) node.pairs.pop_back();
    if (end.file == nullptr && !node.items.empty()) end = node.items.back()->span;
    if (end.file == nullptr && !node.pairs.empty()) end = node.pairs.back().value->span;
    node.span.extend_to(end);
    add(std::move(built));
}

void YamlTreeBuilder::start_document(Span start) {
    if (document_.root) fail(start, "it does not continue the document above");
}

void YamlTreeBuilder::fail(Span where, std::string_view problem) {
    if (document_.fault) return;
    if (where.file->line(where.line).starts_with('\t')) problem = "a tab cannot indent a line";
    document_.fault =
        invalid("invalid-yaml", where, fmt::format("this is not valid YAML: {}", problem),
                "check the indentation and quotes here and on the lines above, as they stand "
                "after selectors");
}

YamlDocument YamlTreeBuilder::finish() {
    while (!open_.empty()) close();
    if (!document_.root) document_.root = std::make_shared<YamlNode>();
    return std::move(document_);
}

void YamlTreeBuilder::count(const Built& built, Span span) {
    const auto refuse = [&](std::string_view excess, std::size_t limit, std::string_view unit) {
        throw past_limit(span, fmt::format("{} {} than the limit of {} {}", span.file->path(),
                                           excess, limit, unit));
    };
    if ((nodes_ += built.size) > limits::kYamlNodes)
        refuse("expands to more", limits::kYamlNodes, "YAML nodes");
    if ((bytes_ += built.bytes) > limits::kYamlBytes)
        refuse("expands to more", limits::kYamlBytes >> 20, "MiB");
    if (std::ssize(open_) + built.depth > limits::kNesting)
        refuse("nests deeper", limits::kNesting, "levels");
}

void YamlTreeBuilder::add(Built&& built) {
    if (!built.anchor.empty()) anchors_[built.anchor] = built;
    if (open_.empty()) {
        if (!document_.root) document_.root = built.node;
        return;
    }
    Built& parent = open_.back();
    parent.size += built.size;
    parent.bytes += built.bytes;
    parent.depth = std::max(parent.depth, built.depth + 1);
    auto& pairs = parent.node->pairs;
    if (parent.node->is_sequence()) {
        parent.node->items.push_back(std::move(built.node));
    } else if (!pairs.empty() && !pairs.back().value) {
        // Nothing is written for an empty value, so its key stands for it.
        if (built.node->is_null() && built.node->text.empty())
            built.node->span = pairs.back().key->span;
        pairs.back().value = std::move(built.node);
    } else {
        if (built.depth > 0) fail(built.node->span, "a key must be plain text");
        pairs.push_back({std::move(built.node), nullptr});
    }
}

void refuse_utf16(const SourceFile& file, std::string_view rule) {
    // Without a byte order mark, it shows in the zero half of each ASCII character.
    const std::string_view start = std::string_view(file.bytes()).substr(0, 4);
    const bool alternates = start.size() == 4 && std::ranges::count(start, '\0') == 2 &&
                            (start[0] == '\0') == (start[2] == '\0');
    if (!alternates && !start.starts_with("\xFF\xFE") && !start.starts_with("\xFE\xFF")) return;
    throw invalid(std::string(rule), Span{&file}, fmt::format("{} is in UTF-16", file.path()),
                  "save it as UTF-8");
}

}  // namespace varsolve
