#include "lint/made_packages.hpp"

namespace varsolve::rules::bound_drops_pin {

void check_requirement(Linter& linter, const JobPackages& job, const OutputPackage& package,
                       const JobRequirement& each) {
    if (each.section != JobRequirement::Section::Host || !each.is_literal()) return;
    const std::string key = key_of_package(each.name);
    const RenderedPlatform& platform = *linter.find(job.job->platform);
    const Entry* pin = platform.spec().find(key);
    if (pin == nullptr || pin->span.file == nullptr || package.value(key) != nullptr ||
        package.subdir == "noarch" || has_text(each.span.whole_line().text(), "{{") ||
        std::ranges::count(job.packages, each.name, &OutputPackage::name) > 0)
        return;
    Strings values;
    for (const Cell& cell : pin->values) add_once(values, std::string(first_word(cell.text)));
    Fault& fault = report_in(linter, job, key, {each.span, "not a bare name"},
                             fmt::format("`{}` in {} switches off the pin {} {}", each.spec(),
                                         each.span.file_name(), key, join_few(values)));
    fault.culprits = {{pin->values[0].span, "not applied"}};
    fault.notes = {fmt::format("to have both, list a bare `{}` beside it", each.name)};
    // Where another output takes the key, the author knows the difference.
    if (!platform.builds(key) && (platform.is_local(pin->values[0]) || key == "python"))
        fault.severity = Severity::Warning;
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements)
            check_requirement(linter, job, package, each);
    });
}

extern const Rule rule{.name = "bound-drops-pin",
                       .severity = Severity::Note,
                       .summary = "A bound on a host requirement switches its pin off.",
                       .page = R"(
Only a bare name takes a pin. With `hdf5 >=1.10` alone, the job builds against the newest `hdf5`, and
not the pinning's. Many recipes mean that. It is a warning when the pin is in the recipe's own config,
or is `python`, so that a package which is not noarch is built for just one.

List the bare name too, on a line of its own.)",
                       .check = check};

}  // namespace varsolve::rules::bound_drops_pin
