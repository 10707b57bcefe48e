#include "feedstock/inputs.hpp"

#include "base/error.hpp"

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
