#pragma once

#include <map>

#include "base/span.hpp"
#include "syntax/template/value.hpp"

namespace varsolve {

/// The values that only a build can know, such as a git tag, for the evaluations on this thread
/// while it lives.
///
/// Each is a mark: a run of digits, so that it passes for a version, a name or a build number, and
/// can be found again in the rendered recipe. An operation on a mark gives another mark. A
/// condition on one is assumed, and the caller repeats its work under every set of assumptions.
class Unknowns {
public:
    struct Source {
        /// As a message names it: "GIT_DESCRIBE_TAG", "git.head_rev()".
        std::string name;
        /// The line that asked for it, or that tested it.
        int line = 0;
        bool is_variable = false;
        /// Whether it comes from a file that should be beside the recipe.
        bool lacks_file = false;

        bool operator==(const Source& other) const { return name == other.name; }
    };

    Unknowns();
    Unknowns(const Unknowns&) = delete;
    ~Unknowns();

    /// Moves to the next set of assumptions; false after the last.
    bool next_case();
    /// The condition that next_case() turned round, or before that the first. Null if there is
    /// none.
    const Source* assumption() const;
    /// What was asked for, each once.
    const std::vector<Source>& sources() const { return sources_; }
    /// Of the first mark in the text, or null.
    const Source* source_in(std::string_view text) const;
    /// The text with a `*` for each mark.
    std::string starred(std::string_view text) const;

    /// The innermost that lives on this thread, or null.
    static Unknowns* current();
    /// The line that is being evaluated.
    static void at_line(int line);
    /// Whether any mark has been made. Until then no operation needs a second look.
    static bool any();
    /// Throws EvalError if no Unknowns lives.
    static Value make(std::string name, bool lacks_file = false);
    /// An environment variable that is not set. A recipe that tests it, or gives it a default, has
    /// provided for that, and then sees `if_tested`.
    static Value unset(std::string name, std::optional<Value> if_tested = {});
    /// Counts such a variable among the sources after all, since the recipe writes it out.
    static void note_written(std::string_view text);
    /// `if_tested` for such a variable, and any other value as it is.
    static Value tested(Value value);
    /// Whether it is a mark, or text with one. Lists and dicts that hold one are not.
    static bool is_marked(const Value& value);
    /// The result of an operation, if a mark is anywhere in its operands.
    static std::optional<Value> result_of(std::string_view operation, const Values& operands);
    /// The value's truth, which for a mark is an assumption.
    static bool holds(const Value& value);

private:
    struct Mark {
        Source source;
        std::optional<Value> if_tested;
    };
    struct Assumption {
        std::string mark;
        bool holds = true;
        Source source;
    };

    Value add(std::string_view meaning, Mark mark);
    /// The place of the first mark at or after `from`.
    std::size_t find(std::string_view text, std::size_t from = 0) const;
    const Source* source_in(const Value& value, int depth) const;

    Unknowns* outer_;
    int line_ = 0;
    std::map<std::string, Mark, std::less<>> marks_;
    std::vector<Source> sources_;
    std::vector<Assumption> assumptions_;
    std::size_t turned_ = 0;
};

/// Throws the Error that says that `what` depends on the source, at its line of the recipe.
[[noreturn]] void stop_at_unknown(const Unknowns::Source& source, const SourceFile& recipe,
                                  std::string_view what = "the matrix");

/// The same for the matrix and at `line`, if the text has a mark.
void require_known(std::string_view text, const Span& line);

}  // namespace varsolve
