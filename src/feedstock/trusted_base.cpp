#include "feedstock/trusted_base.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "feedstock/git.hpp"
#include "feedstock/pinning.hpp"

namespace varsolve {
namespace {

/// The way from `top` to `path`; none if it is not below. Links below `top` are not followed, since
/// the change may have made them.
std::optional<fs::path> path_below(const fs::path& top, const fs::path& path) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    fs::path head;
    for (const fs::path& part : whole) {
        std::error_code ignored;
        if (!fs::equivalent(head /= part, top, ignored)) continue;
        const fs::path below = whole.lexically_relative(head);
        return below.has_filename() ? below : below.parent_path();
    }
    return std::nullopt;
}

}  // namespace

TrustedBase::TrustedBase(std::string name, fs::path folder)
    : name_(std::move(name)), folder_(std::move(folder)) {
    if (name_ == "none") return;
    // By its spelling alone, since the change could add a folder with the revision's name.
    is_folder_ = name_.starts_with('.') || name_.starts_with('/');
    tree_ = is_folder_ ? std::make_unique<DiskTree>(name_) : git_tree(folder_, name_);
}

TrustedBase::~TrustedBase() {
    std::error_code ignored;
    if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
}

Settings TrustedBase::settings_for(const Tree& tree, const Inputs& inputs) const {
    Settings settings;
    try {
        if (tree_) settings = load_settings(*tree_);
    } catch (Error& error) {
        error.finding().notes.push_back(fmt::format("this is the .varsolve.yaml of {}", name_));
        throw;
    }
    auto change = std::make_shared<Settings::Change>();
    std::vector<FilePtr> files = inputs.migrators;
    append(files, {inputs.recipe, inputs.local_config, inputs.variants_yaml, inputs.forge_config});
    for (const FilePtr& file : files) {
        if (file && has_text(file->text(), "varsolve:"))
            change->before[file->path()] = read(file->path());
    }
    change->before["conda-forge.yml"] = read("conda-forge.yml");
    try {
        change->proposed = std::make_shared<Settings>(load_settings(tree));
        for (const std::string& path : settings.rule_files) {
            const FilePtr before = read(path);
            FilePtr after = tree.read(path);
            if (before && after && before->text() != after->text())
                change->edited_rules.push_back(std::move(after));
        }
    } catch (const Error& error) {
        change->failure = error.finding();
    }
    settings.change = std::move(change);
    return settings;
}

fs::path TrustedBase::name_of_copy(const fs::path& path, const fs::path& copy) const {
    return is_folder_ || copy == path ? copy.string() : fmt::format("{}:{}", name_, path.string());
}

fs::path TrustedBase::copy_of(const fs::path& path) {
    if (!is_folder_) return copy_from_git(path);
    const auto below = path_below(folder_, path);
    return below ? (name_ / *below).lexically_normal() : path;
}

fs::path TrustedBase::copy_from_git(const fs::path& path) {
    const auto top = git_answer(folder_, {"rev-parse", "--show-toplevel"});
    const auto below = top ? path_below(*top, path) : std::nullopt;
    if (!below) return path;
    if (scratch_.empty()) {
        std::string name = fs::temp_directory_path() / "varsolve-base-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) {
            throw bad_call(fmt::format("cannot make {}: {}", name, std::strerror(errno)));
        }
        scratch_ = name;
    }
    const std::string pathspec = ":(literal)" + below->string();
    if (tree_ && copy_from_revision(*top, name_, {below->string()}, scratch_)) {
        if (fs::is_regular_file(scratch_ / *below)) {
            // A pinning that is named by its config has its migrators beside that.
            Strings beside;
            for (const char* part : kMigrationFolders)
                beside.push_back(below->parent_path() / part);
            copy_from_revision(*top, name_, beside, scratch_);
        }
        return scratch_ / *below;
    }
    // What is left is a submodule, or was put there by an earlier step of the workflow.
    const std::string changed = tree_ ? git_output(*top, {"diff-tree", "-r", "--end-of-options",
                                                          name_, "HEAD", "--", pathspec})
                                      : git_output(*top, {"ls-files", "--", pathspec});
    if (changed.empty()) return path;
    throw bad_call(fmt::format("{} comes from the change that is being judged", path.string()),
                   "name a copy that the base has, or one outside the repository");
}

}  // namespace varsolve
