#include "lint/made_packages.hpp"
#include "spec/match_spec.hpp"

namespace varsolve::rules::bound_excludes_variant {

/// Whether the requirement admits some release of the series that a key's value names. True where
/// either cannot be read.
bool admits(const JobRequirement& each, std::string_view value) {
    const auto series = leading_version(value);
    const auto spec = MatchSpec::parse(each.spec());
    if (!series || !spec || !is_digit(value[0])) return true;
    // A range that meets the series holds one of its ends, or starts at a version that it names.
    Strings probes{series->str(), series->str() + ".0.0.1", series->str() + ".9999"};
    std::string bounds = each.constraint;
    std::ranges::replace_if(
        bounds,
        [](char c) {
            return has_text("<>=!~,|*()", {&c, 1});
        },
        ' ');
    for (std::string_view bound : split_words(bounds)) {
        if (bound.ends_with('.')) bound.remove_suffix(1);
        append(probes, {std::string(bound), fmt::format("{}.0.0.1", bound)});
    }
    return std::ranges::any_of(probes, [&](const std::string& text) {
        const auto version = Version::parse(text);
        return version && version->starts_with(*series) && spec->matches_version(*version);
    });
}

/// Whether the package is numbered like CUDA: one of the toolkit's own, or one whose bound fits
/// the CUDA of another job and is no mere lower bound.
bool follows_cuda(const JobPackages& job, const JobRequirement& each) {
    if (is_one_of(each.name, {"cuda", "cuda-version", "cuda-toolkit", "cudatoolkit", "cuda-nvcc",
                              "cuda-compiler", "cuda-runtime", "cuda-cudart", "cuda-cudart-dev",
                              "cuda-libraries", "cuda-libraries-dev"}))
        return true;
    if (!each.name.starts_with("cuda-") || admits(each, "1") || admits(each, "9999")) return false;
    return std::ranges::any_of(job.platform->jobs, [&](const Job& sibling) {
        const Cells* versions = sibling.find(kCudaKey);
        return versions != nullptr && std::ranges::any_of(*versions, [&](const Cell& cell) {
                   return is_version(cell.text) && admits(each, cell.text);
               });
    });
}

/// The key whose value the requirement must admit; empty if there is none.
std::string governing_key(const JobPackages& job, const OutputPackage& package,
                          const JobRequirement& each) {
    using Section = JobRequirement::Section;
    if (package.value(kCudaKey) != nullptr && follows_cuda(job, each)) return std::string(kCudaKey);
    const Section built_in = each.section == Section::Build ? Section::Build : Section::Host;
    for (const JobRequirement& other : package.requirements) {
        if (other.section == built_in && other.name == each.name &&
            other.key == key_of_package(each.name))
            return other.key;
    }
    return {};
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements) {
            if (!each.is_literal() || each.section > JobRequirement::Section::Run) continue;
            const std::string key = governing_key(job, package, each);
            const Cell* value = package.value(key);
            if (value == nullptr || admits(each, value->text)) continue;
            Fault& fault = report_in(
                linter, job, fmt::format("{} {}", to_string(each.section), each.name), each.span,
                fmt::format("the {} requirement `{}` excludes the job's own {} {}",
                            to_string(each.section), each.spec(), key, first_word(value->text)));
            if (value->span.file != nullptr) fault.culprits = {{value->span, "the job's value"}};
            fault.parts = {value->text};
            fault.notes = {fmt::format("let the bound follow {}, or skip that job", key)};
        }
    });
}

extern const Rule rule{.name = "bound-excludes-variant",
                       .severity = Severity::Warning,
                       .summary = "A bound in the recipe excludes the version that the job is for.",
                       .page = R"(
For example, `cuda-toolkit >=12.9,<13` fits today's job, and a migrator adds one for CUDA 13.0. Or
`run` has `python >=3.11`, and a job builds for 3.10. Such a job fails to solve, or builds something
else than its name says.

Write the bound from the key, as in `cuda-toolkit {{ cuda_compiler_version }}.*`, or skip the job.)",
                       .check = check};

}  // namespace varsolve::rules::bound_excludes_variant
