#pragma once

#include "base/source_file.hpp"

/// conda-build's find_used_variables_in_text finds the keys that a recipe uses by patterns, not by
/// evaluating it. These functions give the names that those patterns would take for keys.
namespace varsolve {

struct LineMentions {
    Strings names;
    /// Conditions of `{% if %}`, which mention every key that is any part of their text.
    Strings conditions;
    /// `cdt()` mentions every key that starts with cdt_.
    bool calls_cdt = false;

    bool empty() const { return names.empty() && conditions.empty() && !calls_cdt; }
};

/// From a line as written, whether or not its selector holds.
LineMentions selector_mentions(std::string_view line);
/// From a line that its selector kept.
LineMentions content_mentions(std::string_view line);

/// The variables that a .sh or .bat file reads: conda-build's find_used_variables_in_shell_script
/// and find_used_variables_in_batch_script.
struct ScriptMentions {
    explicit ScriptMentions(const SourceFile& script);

    Strings names;
};

}  // namespace varsolve
