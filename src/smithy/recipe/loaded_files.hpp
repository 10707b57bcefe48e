#pragma once

#include "feedstock/inputs.hpp"
#include "syntax/template/value.hpp"

namespace varsolve {

/// conda-build's load_file_regex, load_file_data, load_str_data and their like, and rattler-build's
/// load_from_file. None for any other name. A file that the repository does not hold gives an
/// unknown value in a bare recipe, and stops the render of a feedstock.
std::optional<Value> meta_yaml_loader(std::string_view name, const Inputs& inputs);
Value load_from_file(const Inputs& inputs);

}  // namespace varsolve
