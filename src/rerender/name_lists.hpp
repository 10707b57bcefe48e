#pragma once

#include <functional>

#include "base/finding.hpp"

namespace varsolve {

/// The job list of README.md or of pixi.toml, which has the same text for each job but for its
/// name.
struct NameList {
    /// Nothing if the file has no such list, or one of a shape that is not known.
    static std::optional<NameList> of_readme(const FilePtr& file);
    static std::optional<NameList> of_pixi(const FilePtr& file);

    /// The file with the text of these jobs, and every other byte as it is.
    FileChange written(Strings jobs) const;

    FilePtr file;
    Strings names;
    /// Where the jobs' texts start and end in the file's text.
    std::size_t start = 0;
    std::size_t end = 0;
    std::function<std::string(const std::string& job)> text_for;
    /// Jinja's `sort` takes no account of case.
    bool ignores_case = false;
};

}  // namespace varsolve
