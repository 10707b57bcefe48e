#pragma once

#include <optional>

#include "base/disk.hpp"

namespace varsolve::testing {

/// The root of the checkout.
fs::path checkout();
/// The built varsolve program.
fs::path program();
/// `part` of ../shared. If it is absent, says that the test is skipped and returns nothing.
std::optional<fs::path> shared(const std::string& part);

}  // namespace varsolve::testing
