#pragma once

#include <mutex>
#include <set>
#include <unordered_map>

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Parses the many texts that selectors and Jinja make of one file, which differ in a few lines.
/// libyaml says on which lines the first text has its top-level keys and its outputs. Later texts
/// are cut there, and only the sections that are new go to libyaml. The result is always that of
/// parse_yaml: a text whose sections do not stand on their own is read whole.
class YamlCache {
public:
    explicit YamlCache(const SourceFile& file) : file_(file) {}

    YamlPtr parse(const MappedText& text);

private:
    void learn_cuts(const MappedText& text, const YamlNode& root);
    std::vector<MappedText> sections_of(const MappedText& text) const;
    YamlPtr join_sections(const MappedText& text);

    const SourceFile& file_;
    std::mutex mutex_;
    std::set<int> cuts_;
    /// By a section's text and line numbers.
    std::unordered_map<std::string, YamlDocument> parsed_;
    std::size_t bytes_ = 0;
};

}  // namespace varsolve
