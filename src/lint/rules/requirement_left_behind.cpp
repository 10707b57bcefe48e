#include "lint/deciding_lines.hpp"
#include "lint/made_packages.hpp"
#include "lint/recipe_words.hpp"

namespace varsolve::rules::requirement_left_behind {

/// The builds of one output on one platform, by the major version of their CUDA.
struct Siblings {
    const JobPackages* job = nullptr;
    std::map<std::int64_t, std::vector<const OutputPackage*>> by_major;
};

std::map<std::string_view, const JobRequirement*> host_of(
    const std::vector<const OutputPackage*>& builds) {
    std::map<std::string_view, const JobRequirement*> host;
    for (const OutputPackage* package : builds) {
        for (const JobRequirement& each : package->requirements) {
            if (each.section == JobRequirement::Section::Host) host.emplace(each.name, &each);
        }
    }
    return host;
}

/// The line that tests for the older CUDA. None if a test names the newer one, as `<13` does.
std::optional<Span> test_for(const JobRequirement& each, std::int64_t older, std::int64_t newer) {
    std::optional<Span> found;
    for (const int number : deciding_lines(*each.span.file, each.span.line)) {
        std::string_view line = each.span.file->line(number);
        if (number == each.span.line) line = line.substr(std::min(line.find('#'), line.size()));
        const auto words = words_in(line);
        if (contains(words, std::to_string(newer))) return std::nullopt;
        if (!found && contains(words, std::to_string(older)))
            found = Span::of(*each.span.file, number, trim(line));
    }
    return found;
}

void check_output(Linter& linter, const Siblings& siblings) {
    if (siblings.by_major.size() < 2) return;
    const auto& [newer, new_builds] = *siblings.by_major.rbegin();
    const auto& [older, old_builds] = *std::next(siblings.by_major.rbegin());
    const auto before = host_of(old_builds);
    const auto after = host_of(new_builds);
    // A recipe that gives the newer CUDA something of its own was written with it in mind.
    if (std::ranges::any_of(after, [&](const auto& pair) { return !before.contains(pair.first); }))
        return;
    Strings names;
    std::vector<Span> tests;
    for (const auto& [name, each] : before) {
        const auto test = after.contains(name) ? std::nullopt : test_for(*each, older, newer);
        if (!test) continue;
        names.emplace_back(name);
        add_once(tests, *test);
    }
    if (names.empty()) return;
    const OutputPackage& package = *new_builds[0];
    Fault& fault = report_in(
        linter, *siblings.job, package.name, {tests[0], fmt::format("false for CUDA {}", newer)},
        fmt::format("a test for CUDA {} keeps {} out of the host of {} for CUDA {}", older,
                    join_and(names), package.name, newer));
    for (std::size_t i = 1; i < tests.size(); ++i) fault.add_culprit({tests[i], "and this"});
    if (const Span value = package.value(kCudaKey)->span; value.file != nullptr)
        fault.add_culprit({value, "the newer CUDA"});
    fault.notes = {fmt::format(
        "test `{} != \"None\"` instead; if CUDA {} does not need them, name {} in the test",
        kCudaKey, newer, newer)};
}

void check(Linter& linter) {
    std::map<std::pair<std::string, std::string>, Siblings> outputs;
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        const Cell* cuda = package.value(kCudaKey);
        const auto major =
            cuda != nullptr ? parse_integer(split(cuda->text, '.')[0]) : std::nullopt;
        if (!major) return;
        Siblings& siblings = outputs[{job.job->platform.str(), package.name}];
        siblings.job = &job;
        siblings.by_major[*major].push_back(&package);
    });
    for (const auto& [name, siblings] : outputs) check_output(linter, siblings);
}

extern const Rule rule{
    .name = "requirement-left-behind",
    .severity = Severity::Warning,
    .summary = "A test for one CUDA keeps a library out of the jobs for the next.",
    .page = R"(
For example, `libcurand-dev` is under `# [cuda_compiler_version.startswith("12")]`, and a migrator adds
CUDA 13.0. The new jobs lack what their siblings have, and nothing takes its place.

Test `cuda_compiler_version != "None"`. If it is meant, say so with a test that names the newer
version, such as `match(cuda_compiler_version, ">=12,<13")`.)",
    .check = check};

}  // namespace varsolve::rules::requirement_left_behind
