#pragma once

#include <functional>

#include "smithy/variants/entry.hpp"
#include "spec/platform.hpp"

/// What compiler(), stdlib() and cdt() of conda-build's jinja_context stand for, in both formats.
namespace varsolve {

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
