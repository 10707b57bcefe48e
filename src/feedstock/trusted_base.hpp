#pragma once

#include "feedstock/inputs.hpp"
#include "feedstock/settings.hpp"

namespace varsolve {

/// The version of a feedstock that a change is judged by. The settings come from it, and so does
/// whatever they name inside the repository, so that the change cannot switch off its own check.
class TrustedBase {
public:
    /// `name` is a folder that starts with a dot or a slash, a revision of the checkout that
    /// `folder` is in, or "none" for a base with no files. Throws Error if it is none of these.
    TrustedBase(std::string name, fs::path folder);
    TrustedBase(const TrustedBase&) = delete;
    ~TrustedBase();

    /// What messages call the copy of `path`: "REV:PATH" if it was taken out of git.
    fs::path name_of_copy(const fs::path& path, const fs::path& copy) const;
    /// A file of the feedstock as the base has it; null if it has none.
    FilePtr read(const std::string& path) const { return tree_ ? tree_->read(path) : nullptr; }

    /// The base's settings, with what the change in `tree` would make of them.
    Settings settings_for(const Tree& tree, const Inputs& inputs) const;

    /// Where the base's copy of a pinning or a local channel is. That is `path` itself if the
    /// change has no say in it. A copy that is taken out of git goes when this does.
    /// Throws Error if only the change has it.
    fs::path copy_of(const fs::path& path);

private:
    fs::path copy_from_git(const fs::path& path);

    std::string name_;
    fs::path folder_;
    bool is_folder_ = false;
    std::unique_ptr<Tree> tree_;
    fs::path scratch_;
};

}  // namespace varsolve
