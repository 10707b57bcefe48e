#pragma once

#include <vector>

#include "base/finding.hpp"
#include "feedstock/inputs.hpp"

namespace varsolve {

/// Names in conda-forge.yml that are one slip away from a platform. Where the slip makes up a
/// platform with jobs of its own, the finding is an error and lists that platform.
std::vector<Finding> misspelled_platforms(const Inputs& inputs);

}  // namespace varsolve
