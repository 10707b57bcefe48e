#include "feedstock/search.hpp"

#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "feedstock/git.hpp"
#include "feedstock/locate.hpp"
#include "feedstock/repository.hpp"

namespace varsolve {
namespace {

class RecipeSearch {
public:
    FoundRecipes run(const fs::path& folder) {
        top_ = checkout_top(folder);
        if (top_) add_ignored(folder);
        search(folder, 0);
        std::ranges::sort(found_.folders);
        return std::move(found_);
    }

private:
    static bool has(const fs::path& folder, const char* name) {
        std::error_code ignored;
        return fs::exists(folder / name, ignored);
    }

    /// Who names a folder that git ignores means all of it.
    void add_ignored(const fs::path& folder) {
        if (git_answer(folder, {"check-ignore", "--quiet", "."})) return;
        const std::string paths = git_answer(folder, {"ls-files", "-z", "--others", "--ignored",
                                                      "--exclude-standard", "--directory"})
                                      .value_or("");
        for (const std::string_view path : split(paths, '\0')) {
            if (path.ends_with('/'))
                ignored_.insert((folder / path.substr(0, path.size() - 1)).lexically_normal());
        }
    }

    bool is_left_out(const fs::path& folder) const {
        const std::string name = folder.filename();
        if (name.starts_with('.') && !name.starts_with(".conda")) return true;
        if (is_one_of(name, {"example", "example-v0-deprecated", "example-v1"}) &&
            is_staged_recipe(folder))
            return true;
        return ignored_.contains(folder);
    }

    /// A pull request can commit such a link. One that git does not track is the user's own.
    bool leaves_checkout(const fs::directory_entry& entry) const {
        std::error_code error;
        if (!top_ || !entry.is_symlink(error) ||
            is_open_to_recipes(fs::canonical(entry, error).lexically_relative(*top_)))
            return false;
        const std::string name = ":(literal)" + entry.path().filename().string();
        const fs::path folder = fs::absolute(entry.path()).parent_path();
        return !git_answer(folder, {"ls-files", "--", name}).value_or("").empty();
    }

    /// An environment or an unpacked package has copies of recipes.
    static bool is_installed(const fs::path& folder) {
        return has(folder, "conda-meta") || has(folder, "info/index.json");
    }

    void search(const fs::path& folder, int depth) {
        if (is_staged_recipes(folder)) return search(folder / "recipes", depth + 1);
        // `recipe` is part of the folder above it, unless that has a recipe of its own.
        const bool owns_recipe = depth > 0 && !has(folder, "meta.yaml") &&
                                 !has(folder, "recipe.yaml") && looks_like_feedstock(folder);
        std::error_code error;
        fs::directory_iterator entries(folder, error);
        if (error && depth > 0)
            throw bad_call(fmt::format("cannot list {}: {}", folder.string(), error.message()));
        for (const auto& entry : entries) {
            const fs::path path = entry.path().lexically_normal();
            if (!entry.is_directory(error) || is_left_out(path)) continue;
            if (++folders_ > limits::kSearchedFolders) {
                throw past_limit({}, fmt::format("the search for recipes passes the limit of {} "
                                                 "folders, at {}",
                                                 limits::kSearchedFolders, path.string()));
            }
            const std::size_t before = found_.folders.size();
            const bool is_recipe = looks_like_feedstock(path) && !leaves_checkout(entry);
            if (is_recipe && !(owns_recipe && path.filename() == "recipe"))
                found_.folders.push_back(path);
            if (!entry.is_symlink(error) && !(is_recipe && has(path, "conda-forge.yml")) &&
                !is_installed(path)) {
                if (has(path, ".git")) add_ignored(path);
                search(path, depth + 1);
            }
            if (depth == 0 && found_.folders.size() == before) ++found_.without_recipe;
        }
    }

    FoundRecipes found_;
    std::optional<fs::path> top_;
    std::set<fs::path> ignored_;
    std::size_t folders_ = 0;
};

}  // namespace

FoundRecipes search_for_recipes(const std::string& folder) { return RecipeSearch().run(folder); }

}  // namespace varsolve
