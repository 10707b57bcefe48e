#pragma once

#include <span>

#include "syntax/yaml/node.hpp"

namespace varsolve {

/// One setting that conda-forge.yml can have, and what conda-smithy needs it to be. conda-smithy
/// only warns where a file breaks its published schema, so these are the needs of its code.
struct ForgeSetting {
    /// The forms of a value, once PyYAML has read it.
    enum Form : unsigned {
        kEmpty = 1U << 0,
        kFlag = 1U << 1,
        kNumber = 1U << 2,
        kText = 1U << 3,
        kListOfTexts = 1U << 4,
        /// A list of mappings that each have a `value`, as under workflow_settings.
        kListOfCases = 1U << 5,
        kOtherList = 1U << 6,
        kMapping = 1U << 7,
    };
    /// Which rerenders read the setting.
    enum class Reader { All, WithWorkflowSettings, Linux, OwnPlatform, WindowsJobs, AzureJobs };
    enum class Holds {
        Value,
        /// The settings of the table that are below it, and no others.
        Settings,
        /// Those, and others that conda-smithy hands on.
        SettingsAndMore,
        /// An entry for each platform.
        Platforms,
        Cases,
    };

    /// The keys from the top, with dots between them. `*` stands for a platform or a case.
    std::string_view path;
    /// The forms that a rerender does not fail on.
    unsigned takes = 0;
    Holds holds = Holds::Value;
    /// The values that mean something, with spaces between them; empty if any may.
    std::string_view choices;
    Reader reader = Reader::All;

    std::string_view name() const { return path.substr(path.rfind('.') + 1); }
    /// Whether it can change which job files there are, or what they hold.
    bool shapes_jobs() const;

    /// The setting that holds all the others. Its path is empty.
    static const ForgeSetting& top();
    /// The settings one level below this one.
    std::vector<const ForgeSetting*> children() const;
    /// The setting that a key directly below this one stands for; null if there is none.
    const ForgeSetting* child(std::string_view key) const;
    static std::span<const ForgeSetting> all();
    /// An empty list has the form of every list.
    static unsigned form_of(const YamlNode& value);
};

/// As `choices`, this stands for the name of any platform.
inline constexpr std::string_view kPlatformChoices = "<platform>";
inline constexpr std::string_view kProviderChoices =
    "default native emulated azure github_actions circle travis appveyor drone woodpecker";
inline constexpr std::string_view kFlagChoices = "true false";

}  // namespace varsolve
