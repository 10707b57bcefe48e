#pragma once

#include <functional>
#include "feedstock/inputs.hpp"
#include "smithy/recipe/build.hpp"
#include "smithy/variants/entry.hpp"
#include "spec/platform.hpp"

namespace varsolve {

/// What a recipe is evaluated against.
struct RecipeTarget {
    const Inputs& inputs;
    const Platform& platform;
    const Environment& environment;
    const VariantSpace& space;
    /// Where the job runs, if the recipe is read as that job's build reads it. Pins then leave a
    /// PinCall's mark. Null in a rerender, which takes every build for a native one.
    const Platform* builder = nullptr;
    /// Whether a job's packages get a BuildPlan.
    bool plans_builds = false;

    bool is_job() const { return builder != nullptr; }
    const Platform& build_platform() const { return is_job() ? *builder : platform; }
};

/// Both throw Error where conda-smithy fails, and for what varsolve cannot evaluate.
RecipeBuilds meta_yaml_builds(const RecipeTarget& target);
RecipeBuilds recipe_yaml_builds(const RecipeTarget& target);

/// The variant's value of a key, or null.
using KeyLookup = std::function<const Cell*(const std::string&)>;

/// conda-build's _target and rattler-build's compiler_stdlib_eval. `kind` is "compiler" or
/// "stdlib".
std::string toolchain_package(std::string_view kind, const std::string& language,
                              const Platform& target, const KeyLookup& value_of);

std::string cdt_package(std::string_view spec, const Platform& target, const KeyLookup& value_of);

/// SHLIB_EXT, as conda-build's get_shlib_ext gives it.
inline const char* library_extension(const Platform& target) {
    return target.os == "win" ? ".dll" : target.os == "osx" ? ".dylib" : ".so";
}

}  // namespace varsolve
