#include "lint/forge/written_settings.hpp"

#include <unordered_map>

#include "feedstock/forge_config.hpp"

namespace varsolve {
namespace {

using SettingHolds = ForgeSetting::Holds;

bool takes_setting(const ForgeSetting& section, const YamlNode::Pair& pair) {
    const ForgeSetting* setting = setting_called(section, pair.key->text);
    if (setting == nullptr || section.holds != SettingHolds::Platforms) return setting != nullptr;
    // A platform is a key of three sections, and its value tells which.
    const YamlNode& value = *pair.value;
    if (section.path == "provider" && (value.is_null() || value.is_scalar()))
        return is_choice(*setting, value);
    return value.is_scalar() && value.truthy() && is_choice(*setting, value);
}

bool is_above(const ForgeSetting& section, const WrittenSetting& written) {
    for (const WrittenSetting* above = written.parent; above != nullptr; above = above->parent) {
        if (above->section == &section) return true;
    }
    return false;
}

void interpret_key(WrittenSetting& written) {
    const ForgeSetting& section = *written.section;
    written.setting = setting_called(section, written.key->text);
    written.is_known = written.setting != nullptr;
    if (written.is_known) return;
    written.meanings = meanings_of_key(section, written.key->text);
    if (written.meanings.is_certain)
        written.setting = setting_called(section, written.meanings.names[0]);
    if (written.meanings.is_certain) return;
    written.homes = homes_of(written, section);
    // A section that takes any key may well have one that is known elsewhere.
    if (section.holds == SettingHolds::SettingsAndMore) {
        std::erase_if(written.homes, [&](const ForgeSetting* home) {
            return home->holds != SettingHolds::Platforms && !is_above(*home, written);
        });
    }
    if (!written.homes.empty()) written.meanings = {};
}

}  // namespace

std::vector<const ForgeSetting*> homes_of(const YamlNode::Pair& pair, const ForgeSetting& section) {
    std::vector<const ForgeSetting*> homes;
    const auto consider = [&](const ForgeSetting& other) {
        if (&other != &section && takes_setting(other, pair)) homes.push_back(&other);
    };
    consider(ForgeSetting::top());
    for (const ForgeSetting& other : ForgeSetting::all()) {
        if (other.holds != SettingHolds::Value && other.holds != SettingHolds::Cases)
            consider(other);
    }
    return homes;
}

std::string WrittenSetting::path() const {
    if (parent == nullptr) return key->text;
    return fmt::format("{}.{}", section->path, key->text);
}

bool WrittenSetting::is_sunken_section() const {
    return value->is_null() && std::ranges::any_of(homes, [&](const ForgeSetting* home) {
               return is_above(*home, *this) &&
                      home->child(key->text)->holds != SettingHolds::Value;
           });
}

WrittenSettings::WrittenSettings(const SourceFile& file) {
    const auto& config = file.attached<ForgeConfig>();
    if (config.is_readable) add_mapping(*config.root, ForgeSetting::top(), nullptr);
}

const std::deque<WrittenSetting>& WrittenSettings::of(const FilePtr& file) {
    static const std::deque<WrittenSetting> none;
    return file ? file->attached<WrittenSettings>().all_ : none;
}

const WrittenSetting* WrittenSettings::add_mapping(const YamlNode& mapping,
                                                   const ForgeSetting& section,
                                                   const WrittenSetting* parent) {
    // To override a key that `<<` brings in is no slip.
    const std::vector<YamlNode::Pair> pairs =
        mapping.find("<<") != nullptr ? pairs_that_count(mapping) : mapping.pairs;
    std::vector<WrittenSetting*> added;
    std::unordered_map<std::string_view, const YamlNode*> last_keys;
    for (const YamlNode::Pair& pair : pairs) last_keys[pair.key->text] = pair.key.get();
    std::unordered_map<std::string_view, const WrittenSetting*> last;
    for (const YamlNode::Pair& pair : pairs) {
        if (!seen_keys_.insert(pair.key.get()).second) continue;
        WrittenSetting& written =
            all_.emplace_back(WrittenSetting{pair, &mapping, &section, parent});
        if (!added.empty()) {
            written.previous = added.back();
            added.back()->next = &written;
        }
        added.push_back(&written);
        interpret_key(written);
        // What follows is its content, and is judged once it is back in its place.
        if (written.is_sunken_section()) return &written;
        if (last_keys[pair.key->text] != pair.key.get()) continue;
        last[pair.key->text] = &written;
        add_below(written);
    }
    for (WrittenSetting* written : added) {
        if (last[written->key->text] != written) written->replaced_by = last[written->key->text];
    }
    return added.empty() ? nullptr : added.back();
}

void WrittenSettings::add_below(WrittenSetting& written) {
    const ForgeSetting* setting = written.setting;
    if (setting == nullptr) return;
    for (const YamlNode* value : written.value->as_list()) {
        if (!is_choice(*setting, *value)) written.odd_values.push_back(value);
        const bool holds_settings =
            setting->holds == SettingHolds::Cases
                ? written.value->is_sequence()
                : setting->holds != SettingHolds::Value && written.value->is_mapping();
        if (holds_settings && value->is_mapping())
            written.last_child = add_mapping(*value, *setting, &written);
    }
}

}  // namespace varsolve
