#pragma once

#include "smithy/recipe/pin_call.hpp"

/// The range that a pin which is not exact makes of a version. Nothing for a version whose next one
/// varsolve cannot tell.
namespace varsolve {

/// conda-build's apply_pin_expressions.
std::optional<std::string> meta_yaml_range(const PinCall& call, std::string_view version);
/// conda-build's ensure_valid_spec: a version that stands alone stands for all that start with it.
std::string with_wildcard(std::string constraint);
/// rattler-build's Pin::apply.
std::optional<std::string> recipe_yaml_range(const PinCall& call, std::string_view version);

}  // namespace varsolve
