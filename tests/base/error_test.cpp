#include "base/error.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

#include "base/text.hpp"
#include "syntax/template/value.hpp"

namespace varsolve::testing {
namespace {

static_assert(std::is_base_of_v<std::exception, Error>);
static_assert(std::is_base_of_v<std::exception, EvalError>);

template <class Thrown>
Error caught(const Thrown& thrown) {
    try {
        throw thrown;
    } catch (const std::exception&) {
        return current_error();
    }
}

TEST_CASE("a bug of varsolve's own says so, and does not pass for input that cannot be evaluated") {
    const Error bug = caught(std::out_of_range("map::at"));
    CHECK(static_cast<int>(bug.exit()) == 4);
    CHECK(bug.finding().rule == "internal-error");
    CHECK(has_text(bug.what(), "varsolve has a bug: map::at"));
    CHECK(static_cast<int>(caught(unsupported({}, "a filter")).exit()) == 3);
    CHECK(caught(std::bad_alloc()).exit() == Exit::BadCall);
}

}  // namespace
}  // namespace varsolve::testing
