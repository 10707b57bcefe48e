#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source_file.hpp"

namespace varsolve {

enum class Severity { Note, Warning, Error };

std::string_view to_string(Severity severity);
std::optional<Severity> parse_severity(std::string_view text);

/// A place to show. Unlike an Span it keeps its file alive. Line 0 stands for the whole file.
struct Label {
    Label() = default;
    Label(Span span, std::string marked = {}, std::string remark = {});

    FilePtr file;
    int line = 0;
    /// The text to underline in that line; all of it when this is empty or not found.
    std::string mark;
    /// What to say beside the underline.
    std::string label;

    Span origin() const { return {file.get(), line}; }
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
    /// "safe": every intended row is built. "unsafe": it gives up or chooses something.
    std::string safety;
    Owner target = Owner::Feedstock;
    std::vector<FileChange> changes;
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
};

/// Appends `finding`, or adds its platforms to one that says the same about the same line.
void merge_finding(std::vector<Finding>& findings, Finding finding);

}  // namespace varsolve
