#pragma once

#include "base/span.hpp"

namespace varsolve {

enum class Severity { Note, Warning, Error };

std::string_view to_string(Severity severity);
std::optional<Severity> parse_severity(std::string_view text);

/// A span that a finding shows. Unlike a plain one it keeps its file alive.
struct Label : Span {
    Label() = default;
    Label(Span span, std::string said = {});

    /// What to say beside the underline.
    std::string remark;
    FilePtr owned_file;
};

/// One file's part in a repair. No `before` creates the file, and no `after` deletes it.
struct FileChange {
    FilePtr before;
    FilePtr after;
};

/// A repair that rendering has verified.
struct Fix {
    std::string description;
    /// What the verifying render showed.
    std::string proof;
    /// A unified diff of `changes`.
    std::string diff;
    /// "safe": nothing but the fault changes. "unsafe": it gives up or chooses something.
    std::string safety;
    Owner target = Owner::Feedstock;
    std::vector<FileChange> changes;
};

/// An edit that may be the repair, and that --fix never applies.
struct Suggestion {
    std::string description;
    std::string diff;
};

/// The one diagnostic type: lint results, render failures and wrong calls alike.
struct Finding {
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    Label where;
    std::vector<Label> culprits;
    /// Further sentences: context, and what to do.
    std::vector<std::string> notes;
    /// The feedstock's folder as the user named it.
    std::string feedstock;
    std::vector<std::string> platforms;
    std::optional<Fix> fix;
    /// What it is about: a key, a value, a selector or a file. It stays the same when lines move,
    /// and when the numbers in the message change. Left empty, it is the text at `where`.
    std::string subject;
    /// The values that it costs, if it names several. One more of them is a new fault too.
    Strings parts;
    std::vector<Suggestion> suggestions;

    /// The rule and the subject. Findings of two renders that agree in it are the same fault.
    std::string identity() const;
    /// Whether one report can stand for both: the same fault, at the same line, in the same words.
    bool reads_like(const Finding& other) const;
    /// Whether `where` or a culprit is on this line.
    bool shows(Span line) const;
    /// Adds a culprit, unless one is on its line already.
    void add_culprit(Label culprit);
};

/// Appends `finding`, or adds its platforms to one that reads like it.
void merge_finding(std::vector<Finding>& findings, Finding finding);

}  // namespace varsolve
