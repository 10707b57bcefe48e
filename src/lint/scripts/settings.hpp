#pragma once

#include "lint/rendered_platform.hpp"
#include "solve/job_rows.hpp"

namespace varsolve {

/// A NAME=VALUE in a build's scripts or their environment: a variable, or a package to install.
struct ScriptSetting {
    std::string name;
    std::string value;
    /// Of the value, or of its line where Jinja has written that.
    Span span;
};

/// Whether the recipe or one of its scripts has any of the words, in lower or in upper case.
bool scripts_mention(const Inputs& inputs, const Strings& words);

/// The settings of `names` that are sure to stand when the build's scripts end. One that may be
/// replaced, or that is under a condition which the row does not settle, is left out.
std::vector<ScriptSetting> script_settings(const Strings& names, const RenderedPlatform& platform,
                                           const Build& build, const Row& row,
                                           const std::string& cuda_key);

}  // namespace varsolve
