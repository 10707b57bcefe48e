#include "feedstock/repository.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {

bool is_open_to_recipes(const fs::path& from_top) {
    return !from_top.empty() &&
           std::none_of(from_top.begin(), from_top.end(), [](const auto& part) {
               return part == ".." || to_lower(part.string()) == ".git";
           });
}

std::optional<fs::path> checkout_top(const fs::path& folder) {
    std::error_code error;
    for (fs::path real = fs::canonical(folder, error); real.has_relative_path();
         real = real.parent_path()) {
        if (fs::exists(real / ".git", error)) return real;
    }
    return std::nullopt;
}

Repository::Repository(fs::path top, fs::path start, std::string revision)
    : top_(std::move(top)), start_(std::move(start)), revision_(std::move(revision)) {}

FilePtr Repository::read(const std::string& path) const { return read_at(start_ / path, path); }

FilePtr Repository::read_from_current_folder(const std::string& path) const {
    std::error_code error;
    const fs::path current = fs::current_path(error);
    return error ? nullptr : read_at(current / path, "./" + path);
}

FilePtr Repository::read_at(const fs::path& place, const std::string& shown) const {
    const fs::path path = place.lexically_normal().lexically_relative(top_);
    if (!is_open_to_recipes(path) || has_text(path.native(), {"\0", 1})) return nullptr;
    const std::lock_guard lock(mutex_);
    if (const auto known = files_.find(path); known != files_.end()) return known->second;
    check_limit(files_.size(), limits::kFeedstockFiles, "files that a recipe reads", {});
    FilePtr file;
    if (revision_.empty()) {
        std::error_code error;
        const fs::path real = fs::canonical(top_ / path, error);
        if (is_open_to_recipes(real.lexically_relative(top_)) && fs::is_regular_file(real, error))
            file = read_source(real, shown);
    } else {
        if (!tree_) tree_ = git_tree(top_, revision_);
        if (const FilePtr stored = tree_->read(path))
            file = SourceFile::make(shown, stored->bytes());
    }
    if (file) {
        check_limit(bytes_ += file->bytes().size(), limits::kFeedstockBytes,
                    "bytes in the files that a recipe reads", {file.get()});
    }
    return files_[path] = file;
}

}  // namespace varsolve
