#pragma once

#include <map>
#include <memory>

#include "feedstock/forge_config.hpp"
#include "feedstock/profile.hpp"
#include "feedstock/tree.hpp"

namespace varsolve {

/// conda-forge's global pinning. A fleet shares one.
struct Pinning {
    /// The folder or file that it was read from.
    std::string location;
    FilePtr config;
    /// Without a migrations folder, conda-smithy's set_migration_fns applies every migrator.
    bool has_migrations = false;
    std::vector<FilePtr> migrators;
};

class Repository;
struct PixiWorkspace;

using Environment = std::map<std::string, std::string, std::less<>>;

/// All that a render reads. Copies are cheap, and share the files and their parses.
struct Inputs {
    /// The feedstock's folder as the user named it. The paths of its files start there.
    std::string root;
    /// conda-forge.yml; none in a bare recipe folder.
    FilePtr forge_config;
    /// meta.yaml or recipe.yaml.
    FilePtr recipe;
    /// The recipe's conda_build_config.yaml, if any.
    FilePtr local_config;
    /// The recipe's variants.yaml, if any.
    FilePtr variants_yaml;
    /// Scripts and other files that the recipe can name, by their path from the recipe's folder.
    std::map<std::string, FilePtr, std::less<>> recipe_files;
    /// The names of the recipe's run_test files.
    Strings test_scripts;
    /// .ci_support/migrations, in order of name.
    std::vector<FilePtr> migrators;
    /// Variant files given with -m, which apply after the recipe's own.
    std::vector<FilePtr> extra_configs;
    /// Variant files given with -e, which take the place of those that conda-build finds.
    std::vector<FilePtr> exclusive_configs;
    /// add_surroundings sets these three. The configs apply before a bare recipe's own.
    std::vector<FilePtr> earlier_configs;
    std::shared_ptr<const PixiWorkspace> pixi;
    std::shared_ptr<const Repository> repository;
    /// Whether it is a recipe of staged-recipes, read as the feedstock that it will become.
    bool is_staged = false;
    /// The committed job files. Only lint reads these and the next, and add_files_for_lint adds
    /// them.
    std::vector<FilePtr> job_files;
    /// Files that nothing reads, though they are named like a config or written like a migrator.
    std::vector<FilePtr> stray_files;
    /// May be absent for a bare recipe.
    std::shared_ptr<const Pinning> pinning;

    /// The conda-smithy release to agree with.
    const Profile* profile = &Profile::newest();
    /// The platforms to render; empty for all that the feedstock enables.
    std::vector<Platform> platforms;
    /// Variables that the user passed. A recipe sees these and those that a rerender sets.
    Environment environment;

    const ForgeConfig& forge() const { return ForgeConfig::of(forge_config); }
    bool is_bare() const { return !forge_config; }
    bool is_recipe_yaml() const { return recipe->name() == "recipe.yaml"; }
    /// Whether the variant files are merged by rattler-build's rules, and not by conda-build's.
    bool is_for_rattler_build() const;
    /// The variant files that apply after the pinning, in order. A pixi manifest is one of them.
    std::vector<FilePtr> variant_files() const;
    /// The recipe's folder from the root, with a last slash; empty if it is the root.
    std::string recipe_folder() const;
    /// These inputs after the changes, which may also touch the pinning.
    Inputs with(const std::vector<FileChange>& changes) const;
};

/// These read what a caller typed, and throw an Error that says what would be right.
const Profile* profile_option(const std::string& text);
Platform platform_option(const std::string& text);

enum class LoadAs {
    /// A feedstock if it has a conda-forge.yml, and else a bare recipe.
    Found,
    /// A recipe of staged-recipes, as `conda smithy init` would make a feedstock of it.
    Staged,
    /// Such a recipe by itself, without the conda-forge.yml that may be beside it.
    Bare,
};

/// Reads a feedstock or a bare recipe folder. The caller adds the pinning and the options.
Inputs load_feedstock(const Tree& tree, std::string root, LoadAs load_as = LoadAs::Found);

/// The job files in .ci_support, in order of name.
std::vector<FilePtr> load_job_files(const Tree& tree);

}  // namespace varsolve
