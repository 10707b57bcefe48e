#pragma once

#include "base/finding.hpp"

namespace varsolve {

inline constexpr std::string_view kGithubActions = "github_actions";
inline constexpr std::string_view kAzure = "azure";

/// One `key: value` of an entry.
struct ListField {
    std::string key;
    /// One for a scalar.
    Strings values;
    /// As it is written, from its key on.
    std::string text;
};

/// What a workflow says of one job.
struct ListEntry {
    std::string name;
    std::vector<ListField> fields;
    /// Where it is in the file; 0 for a new one.
    int line = 0;

    const ListField* find(std::string_view key) const;
    /// The first value; empty if the entry lacks the key.
    std::string value(std::string_view key) const;
};

/// The matrix of the GitHub workflow, or of the Azure pipeline for one OS.
struct JobList {
    /// Nothing unless the file has a list in the shape that conda-smithy writes. `os` is empty for
    /// GitHub.
    static std::optional<JobList> read(const FilePtr& file, std::string os);

    FilePtr file;
    std::string os;
    std::vector<ListEntry> entries;
    /// Azure's, if the file has one.
    std::optional<std::int64_t> max_parallel;

    std::string_view provider() const { return os.empty() ? kGithubActions : kAzure; }
    /// The file with these entries and this `max_parallel`, and every other byte as it is.
    FileChange written() const;

private:
    int first_line_ = 0;
    int last_line_ = 0;
    int max_parallel_line_ = 0;
    /// The columns of `matrix:`, of an entry and of a field, from 0.
    std::size_t matrix_indent_ = 0;
    std::size_t entry_indent_ = 0;
    std::size_t field_indent_ = 0;
};

}  // namespace varsolve
