#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "syntax/template/value.hpp"

namespace varsolve::fuzz {

/// Each target defines this. Any exception that leaves it is a finding.
void run(std::string_view input);

inline void require(bool holds, const char* property) {
    if (holds) return;
    std::fprintf(stderr, "this does not hold: %s\n", property);
    std::abort();
}

/// A variable of each type.
class SampleNames : public Names {
public:
    std::optional<Value> find(std::string_view name) const override {
        if (name == "linux" || name == "win") return name == "linux";
        if (name == "py") return 311;
        if (name == "python") return "3.11.* *_cpython";
        if (name == "items") return Value::list({1, 2.5, "three", Value()});
        if (name == "environ") return Value::dict({{"BUILD_PLATFORM", "linux-64"}});
        if (name != "compiler") return std::nullopt;
        return Value::function([](const Arguments& given) { return given.text(0) + "_linux-64"; });
    }
};

}  // namespace varsolve::fuzz
