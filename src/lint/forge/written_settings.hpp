#pragma once

#include <deque>
#include <unordered_set>

#include "lint/forge/meanings.hpp"

namespace varsolve {

/// A key of conda-forge.yml with its value, and what conda-smithy makes of them.
struct WrittenSetting : YamlNode::Pair {
    /// The mapping that it is in, and what that mapping is to conda-smithy.
    const YamlNode* mapping = nullptr;
    const ForgeSetting* section = nullptr;
    /// The setting whose value holds it; null at the top.
    const WrittenSetting* parent = nullptr;
    /// Its neighbours in the mapping, and the last setting of its own value.
    const WrittenSetting* previous = nullptr;
    const WrittenSetting* next = nullptr;
    const WrittenSetting* last_child = nullptr;
    /// The last definition of the same key, if that is another.
    const WrittenSetting* replaced_by = nullptr;

    /// Whether conda-smithy knows the key here.
    bool is_known = false;
    /// What it is, or what its misspelled key surely means. Otherwise null.
    const ForgeSetting* setting = nullptr;
    /// For an unknown key: the keys that it resembles, or else the sections that know it.
    Meanings meanings;
    std::vector<const ForgeSetting*> homes;
    /// Its value, or the items of that, where they are none of the setting's choices.
    std::vector<const YamlNode*> odd_values;

    /// "azure.max_parallel", with misspelled keys above it put right.
    std::string path() const;
    /// Whether it is a section with no value, indented as far as the settings that it should hold.
    bool is_sunken_section() const;
};

/// The settings of a conda-forge.yml in the file's order, down to the depth that conda-smithy
/// knows.
class WrittenSettings {
public:
    explicit WrittenSettings(const SourceFile& file);
    /// Empty if there is no file, or it cannot be read.
    static const std::deque<WrittenSetting>& of(const FilePtr& file);

private:
    const WrittenSetting* add_mapping(const YamlNode& mapping, const ForgeSetting& section,
                                      const WrittenSetting* parent);
    void add_below(WrittenSetting& written);

    std::deque<WrittenSetting> all_;
    /// An alias or `<<` repeats keys that are written once.
    std::unordered_set<const YamlNode*> seen_keys_;
};

/// The sections other than `section` in which conda-smithy would take the setting.
std::vector<const ForgeSetting*> homes_of(const YamlNode::Pair& pair, const ForgeSetting& section);

}  // namespace varsolve
