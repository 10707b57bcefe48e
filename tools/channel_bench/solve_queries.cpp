// varsolve's side of scripts/channel-bench: `solve-queries CHANNEL < QUERIES` prints 1 for each
// query that can be installed on linux-64, and 0 for each other.
//
// A query is a line of MatchSpecs between tabs. Among them, `__glibc=2.17` is a virtual package
// that the machine has, and `__cuda` one that it lacks.

#include <iostream>

#include "index/channels.hpp"

namespace {

varsolve::Problem read_query(std::string_view line) {
    varsolve::Problem problem;
    for (const std::string_view field : varsolve::split(line, '\t')) {
        if (field.starts_with("__")) {
            const auto parts = varsolve::split(field, '=');
            auto& version = problem.system[std::string(parts[0])];
            if (parts.size() > 1) version = varsolve::Version::parse(parts[1]);
        } else {
            problem.specs.emplace_back(field);
        }
    }
    return problem;
}

}  // namespace

int main(int argc, char** argv) try {
    varsolve::Channels channels({argv + 1, argv + argc}, {});
    varsolve::PackageIndex& index = channels.conda({"linux", "64"}).index();
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << is_installable(index, read_query(line)) << '\n';
    }
} catch (const varsolve::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
