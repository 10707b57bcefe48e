#pragma once

#include <mutex>
#include <span>
#include <unordered_map>

#include "syntax/yaml/plain_blocks.hpp"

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
    /// Some lines of a text, with their numbers.
    struct Section {
        std::string_view text;
        std::span<const int> lines;
    };
    struct ParsedSection {
        MappedText text;
        YamlDocument document;
    };

    void learn_cuts(const MappedText& text, const YamlNode& root);
    std::vector<Section> sections_of(const MappedText& text) const;
    /// Its `document` has no root if the section is new.
    ParsedSection& slot_of(const Section& section);
    YamlPtr join_sections(const MappedText& text);

    const SourceFile& file_;
    std::mutex mutex_;
    /// For each line of the file, whether a section starts there. Empty until one does.
    std::vector<bool> cuts_;
    /// By a hash of the section's text and first line number.
    std::unordered_multimap<std::size_t, ParsedSection> parsed_;
    std::size_t bytes_ = 0;
    /// About as many keys as a text has at its top level.
    std::size_t most_pairs_ = 0;
    KnownScalars scalars_;
};

}  // namespace varsolve
