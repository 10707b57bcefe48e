#pragma once

#include <doctest/doctest.h>
#include <optional>

#include "base/disk.hpp"

namespace varsolve::testing {

/// The root of the checkout.
fs::path checkout();
/// The built varsolve program.
fs::path program();
/// For a test that reads ../shared: `TEST_CASE("..." * needs_shared())`. Where that folder is
/// absent the test is skipped, and the run says so.
doctest::skip needs_shared();
/// `part` of ../shared.
fs::path shared(const std::string& part);

}  // namespace varsolve::testing
