#pragma once

#include "base/source_file.hpp"
#include "base/text.hpp"

/// conda-build decides which keys a recipe uses by patterns in its text, not by evaluating it.
/// These functions give the names that those patterns would take for keys.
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

/// The variables that a .sh or .bat file reads.
struct ScriptMentions {
    explicit ScriptMentions(const SourceFile& script);

    Strings names;
};

}  // namespace varsolve
