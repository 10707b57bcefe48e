#include "lint/deciding_lines.hpp"
#include "lint/made_packages.hpp"
#include "lint/recipe_words.hpp"

namespace varsolve::rules::requirement_left_behind {

using Section = JobRequirement::Section;
using Builds = std::vector<const OutputPackage*>;
/// By section and name. A compiler goes by its key, since its package changes with the CUDA.
using Needs = std::map<std::pair<Section, std::string_view>, const JobRequirement*>;

/// The builds of one output on one platform.
struct Siblings {
    const JobPackages* job = nullptr;
    std::map<std::int64_t, Builds> by_major;
    Builds without_cuda;
};

Needs needs_of(const Builds& builds) {
    Needs needs;
    for (const OutputPackage* package : builds) {
        for (const JobRequirement& each : package->requirements) {
            const std::string& name = each.toolchain.empty() ? each.name : each.toolchain;
            if (each.section <= Section::Run && each.span.file != nullptr)
                needs.emplace(Needs::key_type(each.section, name), &each);
        }
    }
    return needs;
}

/// The first of the tests around the requirement that names this CUDA.
std::optional<Span> test_for(const JobRequirement& each, std::int64_t major) {
    for (const int number : deciding_lines(*each.span.file, each.span.line)) {
        std::string_view line = each.span.file->line(number);
        if (number == each.span.line) line = line.substr(std::min(line.find('#'), line.size()));
        if (contains(words_in(line), std::to_string(major)))
            return Span::of(*each.span.file, number, trim(line));
    }
    return std::nullopt;
}

/// CUDA 12 split the toolkit into one package for each library.
bool has_ended(const JobRequirement& each, std::int64_t major) {
    return major >= 12 && is_one_of(each.name, {"cudatoolkit", "cudatoolkit-dev"});
}

/// A tool that is no part of CUDA, such as clang, often works with only some of its versions.
bool is_other_tool(const JobRequirement& each) {
    constexpr std::string_view kStarts[] = {"cuda",  "cudnn",  "cutensor", "libcu",
                                            "libnv", "libnpp", "nccl"};
    const auto is_start = [&](std::string_view start) { return each.name.starts_with(start); };
    return each.section == Section::Build && each.toolchain != "cuda_compiler" &&
           std::ranges::none_of(kStarts, is_start);
}

/// Whether a test gives the newer CUDA something of its own, so that the recipe was written with it
/// in mind. An `else` that was written for the CPU or for an earlier CUDA does not.
bool provides_for(const Siblings& siblings, std::int64_t older, std::int64_t newer) {
    Builds others = siblings.without_cuda;
    for (const auto& [major, builds] : siblings.by_major) {
        if (major != newer) append(others, builds);
    }
    const Needs before = needs_of(siblings.by_major.at(older));
    const Needs elsewhere = needs_of(others);
    return std::ranges::any_of(needs_of(siblings.by_major.at(newer)), [&](const auto& pair) {
        const auto& [need, each] = pair;
        return !before.contains(need) &&
               (test_for(*each, newer) ||
                (test_for(*each, older) && !elsewhere.contains(need) && !has_ended(*each, newer)));
    });
}

void check_output(Linter& linter, const Siblings& siblings) {
    if (siblings.by_major.size() < 2) return;
    const auto& [newer, new_builds] = *siblings.by_major.rbegin();
    const auto& [older, old_builds] = *std::next(siblings.by_major.rbegin());
    const Needs after = needs_of(new_builds);
    const bool is_provided_for = provides_for(siblings, older, newer);
    Strings names;
    Strings sections;
    std::vector<Span> tests;
    for (const auto& [need, each] : needs_of(old_builds)) {
        const bool is_compiler = each->toolchain == "cuda_compiler";
        if (after.contains(need) || is_other_tool(*each) || has_ended(*each, newer) ||
            (is_provided_for && !is_compiler))
            continue;
        const auto test = test_for(*each, older);
        // A test that names the newer CUDA, as `<13` does, means it.
        if (!test || test_for(*each, newer)) continue;
        add_once(names, is_compiler ? "the CUDA compiler" : each->name);
        add_once(sections, to_string(each->section));
        add_once(tests, *test);
    }
    if (names.empty()) return;
    const OutputPackage& package = *new_builds[0];
    Fault& fault = report_in(
        linter, *siblings.job, package.name, {tests[0], fmt::format("false for CUDA {}", newer)},
        fmt::format("a test for CUDA {} keeps {} out of the {} requirements of {} for CUDA {}",
                    older, join_and(names), join_and(sections), package.name, newer));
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
        if (cuda == nullptr) return;
        Siblings& siblings = outputs[{job.job->platform.str(), package.name}];
        siblings.job = &job;
        const auto major = parse_integer(split(cuda->text, '.')[0]);
        (major ? siblings.by_major[*major] : siblings.without_cuda).push_back(&package);
    });
    for (const auto& [name, siblings] : outputs) check_output(linter, siblings);
}

extern const Rule rule{
    .name = "requirement-left-behind",
    .severity = Severity::Warning,
    .summary = "A test for one CUDA keeps a requirement out of the jobs for the next.",
    .page = R"(
For example, `libcurand-dev` is under `# [cuda_compiler_version.startswith("12")]`, and a migrator adds
CUDA 13.0. The new jobs lack what their siblings have, and nothing takes its place. That goes for
`host` and `run`, and in `build` for `compiler("cuda")` and CUDA's own packages. An `else` is no
replacement if it gives what the CPU build or an earlier CUDA gets, such as `cudatoolkit`.

Test `cuda_compiler_version != "None"`. If it is meant, say so with a test that names the newer
version, such as `match(cuda_compiler_version, ">=12,<13")`.)",
    .check = check};

}  // namespace varsolve::rules::requirement_left_behind
