#pragma once

#include <string>
#include <vector>

#include "spec/parsed.hpp"

namespace varsolve {

/// A conda subdir, such as linux-64.
struct Platform {
    std::string os;
    std::string arch;

    /// Takes "linux-64" and "linux_64" alike.
    static Parsed<Platform> parse(std::string_view text);
    /// Every platform that conda knows, in alphabetical order.
    static const std::vector<Platform>& known();

    /// "linux-64".
    std::string str() const { return os + "-" + arch; }
    /// "linux_64", as conda-forge.yml and job names spell it.
    std::string slug() const { return os + "_" + arch; }
    bool operator==(const Platform&) const = default;
};

}  // namespace varsolve
