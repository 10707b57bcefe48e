#include "feedstock/inputs.hpp"

#include "base/error.hpp"
#include "feedstock/pixi.hpp"

namespace varsolve {
namespace {

void swap_file(FilePtr& slot, const FileChange& change) {
    if (slot && slot == change.before) slot = change.after;
}

void swap_file(std::vector<FilePtr>& files, const FileChange& change) {
    for (FilePtr& file : files) swap_file(file, change);
    std::erase(files, nullptr);
}

}  // namespace

std::string Inputs::recipe_folder() const {
    return recipe->path().substr(0, recipe->path().size() - recipe->name().size());
}

bool Inputs::is_for_rattler_build() const {
    // conda-forge's pinning is written for a rerender, which merges as conda-build does.
    return is_bare() && recipe && is_recipe_yaml() && (!pinning || pixi);
}

std::vector<FilePtr> Inputs::variant_files() const {
    std::vector<FilePtr> files = earlier_configs;
    const bool v1 = recipe && is_recipe_yaml();
    // rattler-build reads one file beside the recipe, and pixi only variants.yaml.
    if (!is_for_rattler_build() || (!variants_yaml && !pixi)) files.push_back(local_config);
    if (v1) files.push_back(variants_yaml);
    if (pixi) {
        append(files, pixi->variant_files);
        files.push_back(pixi->manifest);
    }
    append(files, extra_configs);
    std::erase(files, nullptr);
    return files;
}

Inputs Inputs::with(const std::vector<FileChange>& changes) const {
    Inputs result = *this;
    for (const FileChange& change : changes) {
        if (!change.before) {
            if (change.after->path() == recipe_folder() + "conda_build_config.yaml") {
                result.local_config = change.after;
            } else {
                result.migrators.push_back(change.after);
                std::ranges::sort(result.migrators, {}, &SourceFile::path);
            }
        } else if (change.before->owner() == Owner::Pinning) {
            auto edited = std::make_shared<Pinning>(*result.pinning);
            swap_file(edited->config, change);
            swap_file(edited->migrators, change);
            result.pinning = std::move(edited);
        } else {
            for (FilePtr* slot : {&result.forge_config, &result.recipe, &result.local_config,
                                  &result.variants_yaml}) {
                swap_file(*slot, change);
            }
            swap_file(result.migrators, change);
            swap_file(result.extra_configs, change);
        }
    }
    return result;
}

const Profile* profile_option(const std::string& text) {
    if (const Profile* profile = Profile::find(text)) return profile;
    throw bad_call(fmt::format("varsolve does not emulate conda-smithy {}", text),
                   "--emulate takes " + Profile::choices());
}

Platform platform_option(const std::string& text) {
    const auto platform = Platform::parse(to_lower(trim(text)));
    if (platform && contains(Platform::known(), *platform)) return *platform;
    throw bad_call(fmt::format("`{}` is not a platform: {}", text,
                               platform ? "conda has no such subdir" : platform.reason()),
                   "name a conda subdir, such as linux-64, osx-arm64 or win-64");
}

}  // namespace varsolve
