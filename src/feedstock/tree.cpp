#include "feedstock/tree.hpp"

#include <sys/stat.h>

#include "base/error.hpp"
#include "feedstock/repository.hpp"

namespace varsolve {
namespace {

/// A path that cannot be looked at must not pass for one that is absent.
fs::file_status status_or_refusal(const fs::path& path, const std::string& shown) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::status_known(status)) return status;
    throw bad_call(fmt::format("cannot read {}: {}", shown, error.message()));
}

/// Whether `path` is where it says below `root`: no part of it is a link, or leads up or away.
bool is_direct(const fs::path& root, std::string_view path) {
    std::string place = root.string();
    for (const std::string_view part : split(path, '/')) {
        if (is_one_of(part, {"", ".", ".."})) return false;
        place.append("/").append(part);
        struct stat status {};
        if (::lstat(place.c_str(), &status) != 0 || S_ISLNK(status.st_mode)) return false;
    }
    return true;
}

}  // namespace

DiskTree::DiskTree(const fs::path& root) {
    std::error_code error;
    root_ = fs::canonical(root, error);
    if (error || !fs::is_directory(root_)) {
        throw bad_call(fmt::format("{} is not a folder", root.string()),
                       "name a feedstock, or a folder with meta.yaml or recipe.yaml");
    }
}

fs::path DiskTree::locate(const std::string& path) const {
    if (is_direct(root_, path)) return root_ / path;
    std::error_code error;
    fs::path real = fs::weakly_canonical(root_ / path, error);
    if (error) throw bad_call(fmt::format("cannot read {}: {}", path, error.message()));
    if (std::ranges::mismatch(root_, real).in1 != root_.end()) {
        throw bad_call(fmt::format("{} leads outside the feedstock", path),
                       "varsolve follows no path or link out of a feedstock; copy the file in");
    }
    return real;
}

std::optional<fs::path> DiskTree::shared_file(const std::string& path) const {
    std::error_code error;
    if (!fs::is_symlink(root_ / path, error) || fs::exists(root_ / "conda-forge.yml", error))
        return std::nullopt;
    const auto top = checkout_top(root_);
    fs::path real = fs::canonical(root_ / path, error);
    if (!top || error || !is_open_to_recipes(real.lexically_relative(*top))) return std::nullopt;
    return real;
}

FilePtr DiskTree::read(const std::string& path) const {
    if (!fs::exists(status_or_refusal(root_ / path, path))) return nullptr;
    const auto shared = shared_file(path);
    return read_source(shared ? *shared : locate(path), path, Owner::Feedstock);
}

Strings DiskTree::list(const std::string& folder) const {
    Strings names;
    std::error_code error;
    if (!fs::is_directory(status_or_refusal(root_ / folder, folder))) return names;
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
