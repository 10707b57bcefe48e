#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// Adds what the build tool reads from outside the recipe's folder: the repository's files, and for
/// a bare recipe conda-build's other configs or the pixi workspace. `tree` is what `inputs` were
/// loaded from, and the pinning and the options must be set.
void add_surroundings(Inputs& inputs, const Tree& tree);

}  // namespace varsolve
