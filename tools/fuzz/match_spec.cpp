#include "spec/match_spec.hpp"

#include "base/text.hpp"
#include "fuzz.hpp"

/// Takes a spec, and on a last line a version to try on it.
void varsolve::fuzz::run(std::string_view input) {
    const std::size_t last_line = input.rfind('\n');
    const auto spec = MatchSpec::parse(input.substr(0, last_line));
    if (!spec) return;
    const auto again = MatchSpec::parse(spec->str());
    require(again && again->name() == spec->name(), "a spec's text parses to it");
    require(spec->matches_build("h1_0", 0) == again->matches_build("h1_0", 0), "builds agree");
    if (const auto version = Version::parse(input.substr(last_line + 1))) {
        require(spec->matches_version(*version) == again->matches_version(*version),
                "versions agree");
    }
}
