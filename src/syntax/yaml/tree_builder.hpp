#pragma once

#include <unordered_map>

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Makes a tree of a parser's events, within the limits. It throws Error past one.
class YamlTreeBuilder {
public:
    /// A Null scalar is one that YAML reads as no value. `anchor` may be empty.
    void scalar(YamlNode&& node, std::string_view anchor);
    void alias(std::string_view anchor, Span span);
    void open(YamlNode::Kind kind, Span start, std::string_view anchor);
    /// Without an `end`, a collection ends with its last member.
    void close(Span end = {});
    void start_document(Span start);

    /// Keeps the first fault. The events that follow are still taken.
    void fail(Span where, std::string_view problem);
    /// Closes whatever a fault has left open.
    YamlDocument finish();

private:
    /// A node, with its size and depth once aliases are expanded.
    struct Built {
        std::shared_ptr<YamlNode> node;
        std::string anchor;
        std::size_t size = 1;
        std::size_t bytes = 0;
        int depth = 0;
    };

    void count(const Built& built, Span span);
    void add(Built&& built);

    std::vector<Built> open_;
    std::unordered_map<std::string, Built> anchors_;
    std::size_t nodes_ = 0;
    std::size_t bytes_ = 0;
    YamlDocument document_;
};

/// Throws Error for a file in UTF-16, which neither parser is given.
void refuse_utf16(const SourceFile& file, std::string_view rule = "invalid-yaml");

}  // namespace varsolve
