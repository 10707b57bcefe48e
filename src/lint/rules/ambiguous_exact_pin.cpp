#include "lint/made_packages.hpp"

namespace varsolve::rules::ambiguous_exact_pin {

/// How an output comes to use the keys: by the package that a key pins, or else by its name.
std::string way_to_use(const JobPackages& job, const JobRequirement& pin) {
    Strings packages;
    Strings others = pin.undecided_keys;
    for (const OutputPackage& pinned : job.packages) {
        if (pinned.name != pin.name) continue;
        for (const JobRequirement& each : pinned.requirements) {
            if (each.key == key_of_package(each.name) && std::erase(others, each.key) > 0)
                packages.push_back(each.name);
        }
    }
    Strings ways;
    if (!packages.empty())
        ways.push_back(fmt::format("require {} in its host", join_few(packages)));
    if (!others.empty())
        ways.push_back(fmt::format("name {} under its `build: force_use_keys:`", join_few(others)));
    return join(ways, " and ");
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements) {
            if (each.undecided_keys.empty() || each.section != JobRequirement::Section::Run)
                continue;
            const std::string keys = join_few(each.undecided_keys);
            Fault& fault = report_in(
                linter, job, package.name + " " + each.name, {each.span, "names only one build"},
                fmt::format("{} in {} pins {} exactly, which is built for several values of {}",
                            package.name, each.span.file_name(), each.name, keys));
            fault.notes = {fmt::format("{} is built once, for one of them; {} to get one for each",
                                       package.name, way_to_use(job, each))};
        }
    });
}

extern const Rule rule{
    .name = "ambiguous-exact-pin",
    .severity = Severity::Warning,
    .summary = "An output pins another exactly, and that one has several builds.",
    .page = R"(
For example, a library is built for two versions of `hdf5`, and a metapackage has
`pin_subpackage("libfoo", exact=True)` and does not use `hdf5`. conda-build makes one metapackage, which
installs with only one of the two.

Require the key's package in the metapackage's `host`, name the key under its
`build: force_use_keys:`, or pin a range.)",
    .check = check};

}  // namespace varsolve::rules::ambiguous_exact_pin
