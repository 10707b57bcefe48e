#pragma once

#include "base/disk.hpp"

namespace varsolve {

/// What git prints when it is run in `folder`, with no shell. Throws Error if git is missing or
/// fails.
std::string git_output(const fs::path& folder, Strings arguments);

/// The same without the last newline, for a question that may have no answer.
std::optional<std::string> git_answer(const fs::path& folder, Strings arguments);

/// The last commit that two revisions share. None if the checkout's history does not hold one.
std::optional<std::string> merge_base(const fs::path& folder, const std::string& one,
                                      const std::string& other);

/// Writes the files and folders at `paths`, as a revision has them, below `target`. False if it has
/// none of them.
bool copy_from_revision(const fs::path& folder, const std::string& revision, const Strings& paths,
                        const fs::path& target);

}  // namespace varsolve
