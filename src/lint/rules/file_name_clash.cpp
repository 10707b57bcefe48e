#include <set>
#include "lint/made_packages.hpp"

namespace varsolve::rules::file_name_clash {

struct Upload {
    const JobPackages* job;
    const OutputPackage* package;
};

/// What a package is built against and needs. Where a noarch package is built does not count, nor
/// does a sibling in host, which often only orders the outputs.
std::map<std::string, const JobRequirement*> content_of(const OutputPackage& package) {
    std::map<std::string, const JobRequirement*> content;
    for (const JobRequirement& each : package.requirements) {
        if (each.section == JobRequirement::Section::Run ||
            (each.section == JobRequirement::Section::Host && package.subdir != "noarch" &&
             !each.pin))
            content[fmt::format("{} {} {}", to_string(each.section), each.spec(),
                                each.pinned_package)] = &each;
    }
    return content;
}

/// A requirement of `one` that `other` does not have in that form, or null. Pins come last.
const JobRequirement* odd_requirement(const OutputPackage& one, const OutputPackage& other) {
    const auto theirs = content_of(other);
    const JobRequirement* odd = nullptr;
    for (const auto& [text, each] : content_of(one)) {
        if (!theirs.contains(text) && (odd == nullptr || odd->pin)) odd = each;
    }
    return odd;
}

/// Those that name the jobs come first.
Strings differing_keys(const Upload& one, const Upload& other) {
    Strings keys;
    // A key that is kept out of the hash is said not to matter, and a marker has no content.
    const OutputPackage& package = *one.package;
    if (package.is_hashed || (package.subdir == "noarch" && !package.takes_run_exports()))
        return keys;
    const bool on_one_platform = one.job->platform == other.job->platform;
    for (const auto& [key, cell] : one.package->variant) {
        const Cell* theirs = other.package->value(key);
        if (on_one_platform && theirs != nullptr && theirs->text != cell.text) keys.push_back(key);
    }
    std::ranges::stable_partition(
        keys, [&](const std::string& key) { return contains(one.job->job->name_keys, key); });
    return keys;
}

void report_keys(Linter& linter, const Upload& first, const Upload& second, const Strings& keys) {
    const OutputPackage& package = *first.package;
    const bool is_written = package.string_span.file != nullptr;
    const Label where{is_written ? package.string_span : package.span, "the same for both"};
    Fault& fault = report_in(
        linter, *second.job, package.name, where,
        fmt::format("builds of {} that differ in {} get one file name, since the build string in "
                    "{} does not tell them apart",
                    package.name, join_few(keys), where.file_name()));
    for (const Upload* each : {&first, &second}) {
        if (const Span value = each->package->value(keys[0])->span; value.file != nullptr)
            fault.add_culprit({value, "built as " + package.file_name()});
    }
    fault.notes = {
        fmt::format("only one can be published; put `{}` or the key in the build string",
                    linter.inputs.is_recipe_yaml() ? "h${{ hash }}" : "h{{ PKG_HASH }}")};
}

/// Whether it has reported the pair.
bool compare(Linter& linter, const Upload& first, const Upload& second) {
    if (const Strings keys = differing_keys(first, second); !keys.empty()) {
        report_keys(linter, first, second, keys);
        return true;
    }
    const JobRequirement* odd = odd_requirement(*first.package, *second.package);
    if (odd == nullptr || odd->pin) {
        if (const JobRequirement* theirs = odd_requirement(*second.package, *first.package))
            odd = theirs;
    }
    if (odd == nullptr) return false;
    const OutputPackage& package = *first.package;
    Fault& fault =
        report_in(linter, *second.job, package.name, {odd->span, "not the same in both"},
                  fmt::format("builds of {} that differ in the {} requirement {} get one file name",
                              package.name, to_string(odd->section), odd->name));
    fault.notes = {fmt::format("{} and {} both upload {}/{}, and only one can be published",
                               first.job->job->name, second.job->job->name, package.subdir,
                               package.file_name()),
                   first.job->platform != second.job->platform
                       ? "require `__unix` or `__win` in run, which goes into the hash"
                       : "let this output use the key that decides the requirement"};
    // Each platform's copy of a noarch sibling serves as well as the others.
    const auto is_noarch_sibling = [&](const OutputPackage& other) {
        return other.identity() == odd->pinned_package && other.subdir == "noarch";
    };
    if (first.job->platform != second.job->platform &&
        (std::ranges::any_of(first.job->packages, is_noarch_sibling) ||
         std::ranges::any_of(second.job->packages, is_noarch_sibling)))
        fault.severity = Severity::Note;
    return true;
}

void check(Linter& linter) {
    std::map<std::string, Upload> uploads;
    std::set<std::string> reported;
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        const Cell* channel = package.value("channel_targets");
        const auto [known, is_first] =
            uploads.try_emplace(fmt::format("{}/{}/{}", channel != nullptr ? channel->text : "",
                                            package.subdir, package.identity()),
                                Upload{&job, &package});
        const std::string subject = fmt::format("{} {}", job.job->platform, package.name);
        // A part of the name that is not known, other than the hash, may tell them apart.
        const bool is_known = std::ranges::count(replace_all(package.build, "h*", ""), '*') == 0;
        if (!is_first && is_known && !reported.contains(subject) &&
            compare(linter, known->second, {&job, &package}))
            reported.insert(subject);
    });
}

extern const Rule rule{.name = "file-name-clash",
                       .severity = Severity::Warning,
                       .summary = "Two builds with different content get one file name.",
                       .page = R"(
Only the first to be uploaded is published. For example, `string: gpu_{{ PKG_BUILDNUM }}` is the same
for CUDA 12.9 and 13.0: put the hash in it. Or a noarch package has another `run` on Windows, and
neither `__win` nor `__unix` to change its hash.

Jobs that build the very same package are left alone. It is a note when they differ only in which
platform's copy of a noarch output they pin.)",
                       .check = check};

}  // namespace varsolve::rules::file_name_clash
