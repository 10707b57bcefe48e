#pragma once

#include <mutex>

#include "feedstock/tree.hpp"

namespace varsolve {

/// The top of the git checkout that holds `folder`, with links resolved. None outside a checkout.
std::optional<fs::path> checkout_top(const fs::path& folder);

/// Whether a path stays in the checkout, and out of .git, whose config can hold a token.
bool is_open_to_recipes(const fs::path& from_top);

/// The files that a recipe may ask for by name. Each is read once, when it is first asked for, so
/// every render of the recipe sees the same. Threads may share it.
class Repository {
public:
    /// The files below `top`, as `revision` has them, or on disk if that is empty. Relative paths
    /// start at `start`, which is inside it.
    Repository(fs::path top, fs::path start, std::string revision);

    /// Null if the file is absent, if the path or a link leads out of the repository, and for git's
    /// own files. Messages name the file by `path`. Throws Error for one that is past a limit.
    FilePtr read(const std::string& path) const;
    /// The same from the current folder.
    FilePtr read_from_current_folder(const std::string& path) const;

private:
    FilePtr read_at(const fs::path& place, const std::string& shown) const;

    fs::path top_;
    fs::path start_;
    std::string revision_;
    mutable std::mutex mutex_;
    mutable std::unique_ptr<Tree> tree_;
    mutable std::map<fs::path, FilePtr> files_;
    mutable std::size_t bytes_ = 0;
};

}  // namespace varsolve
