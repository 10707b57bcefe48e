#include "lint/forge/meanings.hpp"

#include "base/near_names.hpp"
#include "spec/platform.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kLongestWord = 64;

/// Other names for parts of the right ones, in lower case and without punctuation.
constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
    {"windows", "win"},
    {"macosx", "osx"},
    {"macos", "osx"},
    {"mac", "osx"},
    {"darwin", "osx"},
    {"x8664", "64"},
    {"amd64", "64"},
    {"x64", "64"},
    {"arm64", "aarch64"},
    {"aarch64", "arm64"},
    {"osxarch64", "osxarm64"},
    {"osxarm", "osxarm64"},
    {"centos", "cos"},
    {"almalinux", "alma"},
    {"rockylinux", "rocky"},
    {"circleci", "circle"},
    {"travisci", "travis"},
    {"droneci", "drone"},
    {"woodpeckerci", "woodpecker"},
    {"azurepipelines", "azure"},
    {"azuredevops", "azure"},
    {"gha", "githubactions"},
    {"ghactions", "githubactions"},
    {"github", "githubactions"},
    {"emulation", "emulated"},
    {"emulate", "emulated"},
    {"rattler", "rattlerbuild"}};

std::string bare_word(std::string_view word) {
    std::string bare = to_lower(word.substr(0, word.find('#')));
    std::erase_if(bare, [](char c) { return !is_letter(c) && !is_digit(c); });
    return bare;
}

/// The word with one digit left out, put in, or swapped with its neighbour.
Strings with_digit_slips_undone(const std::string& word) {
    Strings words;
    for (std::size_t at = 0; at <= word.size(); ++at) {
        for (char digit = '0'; digit <= '9'; ++digit) words.emplace_back(word).insert(at, 1, digit);
        if (at == word.size()) break;
        if (is_digit(word[at])) words.emplace_back(word).erase(at, 1);
        if (at + 1 == word.size()) continue;
        std::string& swapped = words.emplace_back(word);
        std::swap(swapped[at], swapped[at + 1]);
    }
    return words;
}

Strings spelled_as(const Strings& words, const Strings& names) {
    Strings found;
    for (const std::string& name : names) {
        if (contains(words, bare_word(name))) found.push_back(name);
    }
    return found;
}

/// The nearest kind of likeness that any of the names has decides.
Meanings meanings_among(const Strings& names, std::string_view word, std::size_t shortest) {
    if (word.size() > kLongestWord) return {};
    const std::string bare = bare_word(word);
    Strings found = spelled_as({bare}, names);
    if (found.empty()) {
        Strings renamed;
        for (const auto& [other, right] : kOtherNames) {
            if (has_text(bare, other)) renamed.push_back(replace_all(bare, other, right));
        }
        for (std::size_t i = renamed.size(); i-- > 0;) {
            for (const auto& [other, right] : kOtherNames) {
                if (has_text(renamed[i], other))
                    renamed.push_back(replace_all(renamed[i], other, right));
            }
        }
        found = spelled_as(renamed, names);
    }
    if (found.empty()) {
        NearNames near;
        for (const std::string& name : names) near.add(name);
        found = near.near(bare, shortest);
    }
    const bool is_certain = found.size() == 1;
    return {std::move(found), is_certain};
}

Meanings platforms_meant_by(std::string_view word, bool takes_systems) {
    constexpr std::size_t kShortest = 3;
    Strings names = takes_systems ? Strings{"linux", "osx", "win"} : Strings{};
    for (const Platform& platform : Platform::known()) names.push_back(platform.slug());
    Meanings meant = meanings_among(names, word, kShortest);
    if (!meant.names.empty() || word.size() > kLongestWord) return meant;
    const std::string bare = bare_word(word);
    meant.names = spelled_as(with_digit_slips_undone(bare), names);
    meant.is_certain = meant.names.size() == 1;
    if (!meant.names.empty()) return meant;
    // Half of a name: `linux`, `aarch64`, `linux_ppc`.
    for (const char* name : {"linux_64", "linux_aarch64", "linux_ppc64le", "osx_64", "osx_arm64",
                             "win_64", "win_arm64"}) {
        const std::string whole = bare_word(name);
        if (bare.size() >= kShortest && (whole.starts_with(bare) || whole.ends_with(bare)))
            meant.names.emplace_back(name);
    }
    return meant;
}

}  // namespace

bool is_platform_slug(std::string_view name) {
    return std::ranges::any_of(Platform::known(),
                               [&](const Platform& platform) { return platform.slug() == name; });
}

bool switches_off(std::string_view service) {
    return is_one_of(bare_word(service), {"", "none", "null", "false", "no", "off", "0", "disable",
                                          "disabled", "skip"});
}

const ForgeSetting* setting_called(const ForgeSetting& section, std::string_view key) {
    if (section.holds != ForgeSetting::Holds::Platforms) return section.child(key);
    const bool is_system = section.path == "provider" && is_one_of(key, {"linux", "osx", "win"});
    return is_system || is_platform_slug(key) ? section.child(key) : nullptr;
}

Meanings meanings_of_key(const ForgeSetting& section, std::string_view key) {
    constexpr std::size_t kShortest = 4;
    if (section.holds == ForgeSetting::Holds::Platforms)
        return platforms_meant_by(key, section.path == "provider");
    Strings names;
    for (const ForgeSetting* setting : section.children()) names.emplace_back(setting->name());
    return meanings_among(names, key, kShortest);
}

bool is_choice(const ForgeSetting& setting, const YamlNode& value) {
    if (setting.choices.empty() || !value.is_scalar()) return true;
    if (setting.choices == kPlatformChoices) return is_platform_slug(value.text);
    if (setting.choices == kProviderChoices && switches_off(value.text)) return true;
    if (setting.choices.starts_with(kFlagChoices) &&
        is_one_of(to_lower(value.text), {"true", "false", "yes", "no", "on", "off", "0", "1"}))
        return true;
    return !value.truthy() || (value.text == "None" && !setting.shapes_jobs()) ||
           contains(split_words(setting.choices), value.text);
}

Meanings meanings_of_value(const ForgeSetting& setting, std::string_view value) {
    constexpr std::size_t kShortest = 4;
    if (setting.choices == kPlatformChoices) return platforms_meant_by(value, false);
    Strings names;
    for (const std::string_view choice : split_words(setting.choices)) names.emplace_back(choice);
    if (setting.choices == kProviderChoices) {
        if (is_one_of(bare_word(value), {"true", "yes", "on", "1", "enable", "enabled"}))
            return {{"default"}};
        names.emplace_back("None");
    }
    return meanings_among(names, value, kShortest);
}

}  // namespace varsolve
