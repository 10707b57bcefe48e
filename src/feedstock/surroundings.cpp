#include "feedstock/surroundings.hpp"

#include "feedstock/pixi.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

constexpr const char* kConfigName = "conda_build_config.yaml";

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code ignored;
    return fs::equivalent(one, other, ignored);
}

/// The file that `conda_build: config_file` names in the user's .condarc, or else the one at home.
fs::path user_config_path() {
    const fs::path home = environment_variable("HOME").value_or("/");
    std::string named = std::string("~/") + kConfigName;
    for (const fs::path& condarc :
         {home / ".config/conda/.condarc", home / ".conda/.condarc", home / ".condarc",
          fs::path(environment_variable("CONDARC").value_or(""))}) {
        std::error_code ignored;
        if (!fs::is_regular_file(condarc, ignored)) continue;
        const FilePtr file = read_source(condarc);
        if (!has_text(file->text(), "config_file")) continue;
        const YamlPtr root = parse_yaml(*file);
        for (const char* section : {"conda_build", "conda-build"}) {
            if (const YamlNode& path = (*root)[section]["config_file"]; path.truthy())
                named = path.text;
        }
    }
    return named.starts_with("~/") ? home / named.substr(2) : fs::path(named);
}

/// conda-build's find_config_files, up to the recipe's own.
std::vector<FilePtr> configs_before_own(const Inputs& inputs, const fs::path& recipe_folder,
                                        const std::string& revision) {
    const auto is_read_anyway = [&](const fs::path& path) {
        return is_same_file(path, recipe_folder / kConfigName) ||
               (inputs.pinning && is_same_file(path, inputs.pinning->config->path()));
    };
    std::vector<FilePtr> files;
    if (!inputs.exclusive_configs.empty()) {
        for (const FilePtr& file : inputs.exclusive_configs) {
            if (!is_read_anyway(file->path())) files.push_back(file);
        }
        return files;
    }
    if (inputs.is_recipe_yaml()) return files;
    std::error_code ignored;
    if (const fs::path user = user_config_path(); fs::is_regular_file(user, ignored) &&
                                                  !is_read_anyway(user) &&
                                                  !is_same_file(user, kConfigName))
        files.push_back(read_source(user));
    const fs::path current = fs::current_path(ignored);
    if (is_same_file(current, recipe_folder) || is_read_anyway(kConfigName)) return files;
    // In a checkout the file may come from a pull request, and so must not lead out of it.
    const auto top = checkout_top(current);
    const bool is_stored = !revision.empty() && top == checkout_top(recipe_folder);
    const Repository around(top.value_or("/"), current, is_stored ? revision : "");
    if (FilePtr file = around.read_from_current_folder(kConfigName)) {
        files.push_back(std::move(file));
    } else if (!is_stored && fs::is_regular_file(kConfigName, ignored)) {
        throw bad_call(fmt::format("./{} leads outside the repository", kConfigName),
                       "pass it with -e if you mean it");
    }
    return files;
}

/// conda-build lets CONDA_PY and its like beat every file. Null if none of them is set.
FilePtr config_of_variables(const Environment& environment) {
    std::string text;
    for (const auto& [variable, key] : {std::pair("CONDA_PY", "python"),
                                        {"CONDA_NPY", "numpy"},
                                        {"CONDA_PERL", "perl"},
                                        {"CONDA_LUA", "lua"},
                                        {"CONDA_R", "r_base"}}) {
        const auto found = environment.find(variable);
        if (found == environment.end() || found->second.empty()) continue;
        std::string version = found->second;
        if (version.find_first_not_of("0123456789.") != version.npos)
            throw bad_call(fmt::format("{} must be a version, not `{}`", variable, version));
        if (is_one_of(key, {"python", "numpy"}) && !has_text(version, ".")) version.insert(1, ".");
        text += fmt::format("{}:\n  - '{}'\n", key, version);
    }
    return text.empty() ? nullptr : SourceFile::make("--env", std::move(text), Owner::Pinning);
}

/// Without git, a pixi manifest marks the top of a project.
fs::path project_top(const fs::path& root) {
    if (const auto top = checkout_top(root)) return *top;
    std::error_code ignored;
    fs::path top = root;
    for (fs::path above = root; above.has_relative_path(); above = above.parent_path()) {
        if (fs::exists(above / "pixi.toml", ignored) ||
            fs::exists(above / "pyproject.toml", ignored))
            top = above;
    }
    return top;
}

}  // namespace

void add_surroundings(Inputs& inputs, const Tree& tree) {
    const fs::path root = fs::weakly_canonical(tree.folder());
    const fs::path top = inputs.is_bare() ? project_top(root) : root;
    inputs.repository = std::make_shared<Repository>(top, root, tree.revision());
    if (!inputs.is_bare()) return;
    const fs::path recipe_folder = root / inputs.recipe_folder();
    inputs.earlier_configs = configs_before_own(inputs, recipe_folder, tree.revision());
    if (!inputs.is_recipe_yaml()) {
        if (FilePtr file = config_of_variables(inputs.environment))
            inputs.extra_configs.push_back(std::move(file));
        return;
    }
    const fs::path below = recipe_folder / "recipe.yaml";
    const auto levels =
        std::distance(below.begin(), below.end()) - 1 - std::distance(top.begin(), top.end());
    inputs.pixi = find_pixi_workspace(*inputs.repository, inputs.recipe_folder(), levels);
}

}  // namespace varsolve
