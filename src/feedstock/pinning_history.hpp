#pragma once

#include "feedstock/git_repository.hpp"
#include "feedstock/inputs.hpp"

namespace varsolve {

/// The commits of a pinning that is kept in git, up to the one that its name stands for.
class PinningHistory {
public:
    /// `name` is REPO@REV, REPO@DATE, or a repository or a place in a checkout, which stands for
    /// HEAD. None for a plain folder. Throws Error if a revision is named and cannot be found.
    static std::optional<PinningHistory> of(const std::string& name);

    /// Whether the name stands for the commit `tip`, and not for files on disk.
    bool is_revision() const { return is_revision_; }
    const GitCommit& tip() const { return tip_; }
    GitRepository& repository() const { return *repository_; }
    /// Where in the repository a pinning's files can be.
    Strings paths() const;

    /// Messages call it `location`. Throws Error if the commit has no pinning.
    std::shared_ptr<const Pinning> at(const std::string& commit, const std::string& location) const;
    /// Whether any commit up to the tip has the migrator with this file name.
    bool has_had(const std::string& migrator) const;

private:
    PinningHistory() = default;

    std::shared_ptr<GitRepository> repository_;
    /// Where the config may be, in the order in which it is looked for.
    Strings configs_;
    GitCommit tip_;
    bool is_revision_ = false;
};

/// load_pinning for a name that the user typed, which may also be REPO@REV, REPO@DATE or a bare
/// repository.
std::shared_ptr<const Pinning> load_named_pinning(const std::string& name);

/// The commit's date, if the name is one of those three.
std::optional<Moment> date_of_revision(const std::string& name);

}  // namespace varsolve
