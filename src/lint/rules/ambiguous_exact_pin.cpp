#include "lint/made_packages.hpp"

namespace varsolve::rules::ambiguous_exact_pin {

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
            fault.notes = {fmt::format(
                "{0} is built once, for one of them; require {1} in its host to get one for each",
                package.name, replace_all(keys, "_", "-"))};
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

Require the key's package in the metapackage's `host`, or pin a range.)",
    .check = check};

}  // namespace varsolve::rules::ambiguous_exact_pin
