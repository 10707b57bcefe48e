#include "support/paths.hpp"

#include <cstdio>
#include <ostream>

namespace varsolve::testing {

fs::path checkout() { return VARSOLVE_CHECKOUT; }

fs::path program() { return VARSOLVE_PROGRAM; }

doctest::skip needs_shared() {
    static const bool is_absent = [] {
        if (fs::exists(shared(""))) return false;
        std::puts("skipped: the tests that need ../shared, which is absent");
        return true;
    }();
    return doctest::skip(is_absent);
}

fs::path shared(const std::string& part) { return checkout().parent_path() / "shared" / part; }

}  // namespace varsolve::testing
