#include "feedstock/tree.hpp"

#include "base/error.hpp"

namespace varsolve {

DiskTree::DiskTree(const fs::path& root) {
    std::error_code error;
    root_ = fs::canonical(root, error);
    if (error || !fs::is_directory(root_)) {
        throw bad_call(fmt::format("{} is not a folder", root.string()),
                       "name a feedstock, or a folder with meta.yaml or recipe.yaml");
    }
}

fs::path DiskTree::locate(const std::string& path) const {
    std::error_code error;
    fs::path real = fs::weakly_canonical(root_ / path, error);
    if (error) throw bad_call(fmt::format("cannot read {}: {}", path, error.message()));
    if (std::ranges::mismatch(root_, real).in1 != root_.end()) {
        throw bad_call(fmt::format("{} leads outside the feedstock", path),
                       "varsolve follows no path or link out of a feedstock; copy the file in");
    }
    return real;
}

FilePtr DiskTree::read(const std::string& path) const {
    std::error_code error;
    if (!fs::exists(root_ / path, error)) return nullptr;
    return read_source(locate(path), path, Owner::Feedstock);
}

Strings DiskTree::list(const std::string& folder) const {
    Strings names;
    std::error_code error;
    if (!fs::is_directory(root_ / folder, error)) return names;
    for (const auto& entry : fs::directory_iterator(locate(folder), error)) {
        // A linked folder is listed as a file, so that a walk cannot go round in circles.
        const bool is_folder = !entry.is_symlink(error) && entry.is_directory(error);
        names.push_back(entry.path().filename().string() + (is_folder ? "/" : ""));
    }
    if (error) throw bad_call(fmt::format("cannot list {}: {}", folder, error.message()));
    std::ranges::sort(names);
    return names;
}

}  // namespace varsolve
