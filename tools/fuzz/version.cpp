#include "spec/version.hpp"

#include "base/text.hpp"
#include "fuzz.hpp"

/// Takes three versions with spaces between.
void varsolve::fuzz::run(std::string_view input) {
    std::vector<Version> versions;
    for (const std::string_view word : split(input, ' ')) {
        const auto version = Version::parse(word);
        if (!version || versions.size() == 3) continue;
        require(Version::parse(version->str()) == version, "a version's text parses to it");
        require(version->starts_with(*version), "a version starts with itself");
        require(version->truncated(2).size() <= version->size(), "cutting adds no part");
        versions.push_back(*version);
    }
    for (const Version& a : versions) {
        for (const Version& b : versions) {
            require((a < b) == (b > a), "the order is antisymmetric");
            for (const Version& c : versions) {
                require(!(a <= b && b <= c) || a <= c, "the order is transitive");
            }
        }
    }
}
