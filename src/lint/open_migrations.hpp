#pragma once

#include "lint/rule.hpp"

namespace varsolve {

/// Looks among the pinning's migrators that the feedstock has not taken, and that set one of
/// `keys`, for those with which the render `is_mended`. It names them in the fault, and makes
/// taking one the repair in place of any other.
void offer_open_migrations(const Linter& linter, Fault& fault, const Strings& keys,
                           const std::function<bool(const Matrix&)>& is_mended);

}  // namespace varsolve
