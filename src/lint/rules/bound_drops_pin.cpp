#include "lint/deciding_lines.hpp"
#include "lint/made_packages.hpp"
#include "spec/version.hpp"

namespace varsolve::rules::bound_drops_pin {

/// Whether the constraint names one version or one series, as `3.10.*` does.
bool names_one_version(const JobRequirement& each) {
    const std::string_view version = first_word(each.constraint);
    return version != "*" && version.find_first_of("<>!~|,") == std::string_view::npos;
}

/// Whether the requirement takes the key's value, or is written for it.
bool follows_key(const OutputPackage& package, const JobRequirement& each, const std::string& key) {
    const Cell* value = package.value(key);
    if (value == nullptr) return false;
    if (each.key == key || each.constraint.empty()) return true;
    const auto series = leading_version(value->text);
    if (series && names_one_version(each) && has_text(each.constraint, series->str())) return true;
    if (each.span.file == nullptr) return false;
    return std::ranges::any_of(deciding_lines(*each.span.file, each.span.line), [&](int number) {
        std::string_view line = each.span.file->line(number);
        if (number == each.span.line)
            line.remove_prefix(std::min(line.find_first_of("{["), line.size()));
        return has_word(line, key);
    });
}

/// Whether the pin would rule out nothing that the requirement admits.
bool adds_nothing(const Strings& pin, const JobRequirement& each) {
    if (pin.size() != 1) return false;
    const auto series = leading_version(pin[0]);
    const auto asked = leading_version(replace_all(each.constraint, "=", ""));
    return pin[0] == "*" ||
           (names_one_version(each) && series && asked && asked->starts_with(*series));
}

void check_requirement(Linter& linter, const JobPackages& job, const OutputPackage& package,
                       const JobRequirement& each) {
    if (each.section != JobRequirement::Section::Host || each.constraint.empty() || each.pin)
        return;
    const std::string key = key_of_package(each.name);
    const RenderedPlatform& platform = *linter.find(job.job->platform);
    const Entry* pin = platform.spec().find(key);
    if (pin == nullptr || pin->span.file == nullptr || package.subdir == "noarch" ||
        std::ranges::count(job.packages, each.name, &OutputPackage::name) > 0)
        return;
    const auto is_pinned = [&](const JobRequirement& other) {
        if (other.section != each.section || other.name != each.name) return false;
        // Another key can stand in for the pin, as python_min does for an abi3 package.
        return follows_key(package, other, key) || (!other.key.empty() && names_one_version(other));
    };
    if (std::ranges::any_of(package.requirements, is_pinned)) return;
    Strings values;
    for (const Cell& cell : pin->values) add_once(values, std::string(first_word(cell.text)));
    if (adds_nothing(values, each)) return;
    Fault& fault = report_in(linter, job, key, {each.span, "not a bare name"},
                             fmt::format("`{}` in {} switches off the pin {} {}", each.spec(),
                                         each.span.file_name(), key, join_few(values)));
    fault.culprits = {{pin->values[0].span, "not applied"}};
    fault.notes = {fmt::format("to have both, list a bare `{}` beside it", each.name)};
    const bool is_built_for_each = package.value(key) != nullptr;
    if (is_built_for_each && values.size() > 1)
        fault.notes.push_back(fmt::format(
            "the package is built for each value of {}, and no build is held to its own", key));
    // A version that the recipe works out for itself is a pin of its own.
    const bool is_own_pin =
        names_one_version(each) && has_text(each.span.whole_line().text(), "{{");
    if (is_own_pin && (values.size() == 1 || key == "python")) return;
    // Where only another output takes the key, the author knows the difference.
    if ((is_built_for_each || !platform.builds(key)) &&
        (platform.is_local(pin->values[0]) || key == "python"))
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
or is `python`, so that a package which is not noarch is built for just one. A bare `python` in `run`
gives a job for each Python, and pins none of them.

A bound that Jinja writes counts like any other, unless it is made from the key itself, or is one
version from another key, as `python {{ python_min }}.*` is. A version inside the pin, such as
`hdf5 1.14.6` for 1.14, is left alone.

List the bare name too, on a line of its own.)",
                       .check = check};

}  // namespace varsolve::rules::bound_drops_pin
