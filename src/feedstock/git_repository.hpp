#pragma once

#include "feedstock/dates.hpp"
#include "feedstock/tree.hpp"

namespace varsolve {

struct GitCommit {
    std::string id;
    /// When it was committed.
    Moment date = 0;
    std::string subject;
    Strings parents;
};

/// A file as a commit lists it.
struct GitBlob {
    std::string id;
    std::size_t size = 0;
    bool is_link = false;
};
/// By path.
using GitBlobs = std::map<std::string, GitBlob>;

/// A bare repository, or one folder of a checkout, to be read. Paths start at that folder. Git runs
/// no hook, filter or diff program for it. Not for several threads.
class GitRepository {
public:
    /// A pinning's may be bare, and nothing is fetched into it. A feedstock's may not, since a pull
    /// request can commit a folder that looks like a bare repository.
    explicit GitRepository(fs::path folder, Owner owner = Owner::Feedstock);
    static bool is_bare(const fs::path& folder);
    const fs::path& folder() const { return folder_; }

    /// These are git_output and git_answer.
    std::string output(Strings arguments) const;
    std::optional<std::string> answer(Strings arguments) const;

    bool is_shallow() const;
    /// None if there is no such commit, or no repository.
    std::optional<GitCommit> find(const std::string& revision) const;
    /// Newest first, along first parents. `selection` holds rev-list's options and revisions.
    /// With `paths`, only the commits that change one of them.
    std::vector<GitCommit> commits(Strings selection, const Strings& paths = {}) const;
    /// The lines that each such commit adds and removes, trimmed, with `+` or `-` before them.
    std::map<std::string, Strings> changed_lines(Strings selection, const Strings& paths) const;

    /// Every file of a revision.
    GitBlobs blobs(const std::string& revision) const;
    /// Reads these in one run of git, so that `content` and `file` need none.
    void read_ahead(const std::vector<GitBlob>& wanted);
    const std::string& content(const GitBlob& blob);
    /// Revisions that have the same file get the same object, and so share its parses.
    FilePtr file(const GitBlob& blob, const std::string& shown);

private:
    fs::path folder_;
    Owner owner_;
    bool is_bare_;
    std::map<std::string, std::string> contents_;
    std::map<std::pair<std::string, std::string>, FilePtr> files_;
};

/// The repository's folder as it was at a revision. Throws Error if git does not know that.
std::unique_ptr<Tree> git_tree(std::shared_ptr<GitRepository> repository,
                               const std::string& revision);

}  // namespace varsolve
