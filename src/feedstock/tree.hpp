#pragma once

#include "base/disk.hpp"

namespace varsolve {

/// A folder of files: on disk or in a git revision. Paths are relative, with slashes.
class Tree {
public:
    virtual ~Tree() = default;
    /// Null if there is no such file.
    virtual FilePtr read(const std::string& path) const = 0;
    /// The names in a folder ("" is the root), sorted, each folder's with a last slash.
    virtual Strings list(const std::string& folder) const = 0;
    /// Where it is on disk, and the git revision that it shows. That is empty for the files on
    /// disk.
    virtual fs::path folder() const { return "."; }
    virtual std::string revision() const { return {}; }
};

/// A feedstock on disk. It refuses a path or a link that leads outside the root.
class DiskTree : public Tree {
public:
    explicit DiskTree(const fs::path& root);
    FilePtr read(const std::string& path) const override;
    Strings list(const std::string& folder) const override;
    fs::path folder() const override { return root_; }
    /// Where `path` is on disk, with links resolved. It need not exist.
    fs::path locate(const std::string& path) const;

private:
    /// Where a link of a bare recipe leads, if that is elsewhere in its checkout.
    std::optional<fs::path> shared_file(const std::string& path) const;

    fs::path root_;
};

/// A folder of a git checkout, as it was at a revision. It runs git, and never a shell.
/// Throws Error if git is missing or does not know the revision.
std::unique_ptr<Tree> git_tree(fs::path folder, const std::string& revision);

}  // namespace varsolve
