#pragma once

#include <mutex>
#include <unordered_map>

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Parses the many texts that selectors and Jinja make of one file. They differ in a few lines, so
/// it cuts each at its indentation and hands the parser only the blocks that it has not seen.
/// The result equals parse_yaml's.
class YamlCache {
public:
    explicit YamlCache(const SourceFile& file) : file_(file) {}

    YamlPtr parse(const MappedText& text);

private:
    class Blocks;

    const SourceFile& file_;
    std::mutex mutex_;
    /// By a block's text and line numbers.
    std::unordered_map<std::string, YamlPtr> parsed_;
    std::size_t bytes_ = 0;
};

}  // namespace varsolve
