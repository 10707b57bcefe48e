#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "syntax/template/value.hpp"

namespace varsolve {

/// A call of pin_subpackage or pin_compatible. Its result needs the other outputs, so the template
/// writes the call itself into the requirement, and it is worked out once all of them are read.
struct PinCall {
    bool is_subpackage = false;
    bool exact = false;
    /// Each is a pattern such as `x.x`, a version, or empty for no bound.
    std::string lower;
    std::string upper;
    /// A glob for the build string.
    std::string build;
    /// The literal lower_bound and upper_bound of meta.yaml's pin_compatible.
    std::string floor;
    std::string ceiling;
    /// What the recipe writes after the call.
    std::string rest;
    /// Whether the template has cut the result up, or put text before it.
    bool is_reworked = false;

    /// From the arguments of the function of that name, in conda-build and in rattler-build.
    static PinCall of_meta_yaml(std::string_view function, const Arguments& given);
    static PinCall of_recipe_yaml(std::string_view function, const Arguments& given);

    /// As a constraint that YAML and a requirement's parser leave alone.
    std::string mark() const;
    /// Nothing if the constraint holds no mark.
    static std::optional<PinCall> read(std::string_view constraint);
};

}  // namespace varsolve
