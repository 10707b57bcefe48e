#pragma once

#include "feedstock/forge_schema.hpp"

namespace varsolve {

/// What the words of conda-forge.yml mean to conda-smithy, and what those that mean nothing may
/// have been meant as.

struct Meanings {
    Strings names;
    /// False if there are several, or the word is a loose way to say the one.
    bool is_certain = false;
};

bool is_platform_slug(std::string_view name);

/// Whether the value under `provider` is one of the usual ways to write "none".
bool switches_off(std::string_view service);

/// Null unless conda-smithy knows the key there.
const ForgeSetting* setting_called(const ForgeSetting& section, std::string_view key);
Meanings meanings_of_key(const ForgeSetting& section, std::string_view key);

/// Whether a single value, or an item of a list, is among the setting's choices.
bool is_choice(const ForgeSetting& setting, const YamlNode& value);
Meanings meanings_of_value(const ForgeSetting& setting, std::string_view value);

}  // namespace varsolve
