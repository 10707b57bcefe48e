#include "lint/made_packages.hpp"
#include "lint/open_migrations.hpp"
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

/// Whether it is a CUDA library that has the toolkit's major version, with a minor of its own.
/// cuFFT, cuRAND, cuSOLVER, cuSPARSE and cuFile have majors of their own too.
bool shares_cuda_major(std::string_view name) {
    for (const std::string_view suffix : {"-dev", "-static"}) {
        if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
    }
    return is_one_of(name, {"libcublas", "libnpp", "libnvfatbin", "libnvjitlink", "libnvjpeg",
                            "libnvptxcompiler", "libnvvm"});
}

/// Whether the requirement can be met in a job where the key has this value.
bool fits(const JobRequirement& each, std::string_view key, std::string_view value) {
    const bool is_by_major = key == kCudaKey && shares_cuda_major(each.name);
    return admits(each, is_by_major ? value.substr(0, value.find('.')) : value);
}

bool fits_a_job(const Matrix& matrix, const JobRequirement& each, const std::string& key) {
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            const Cells* values = job.find(key);
            const auto is_fit = [&](const Cell& cell) {
                return cell.text != "None" && fits(each, key, cell.text);
            };
            if (values != nullptr && std::ranges::any_of(*values, is_fit)) return true;
        }
    }
    return false;
}

/// The key whose value the requirement must admit; empty if there is none.
std::string governing_key(const JobPackages& job, const OutputPackage& package,
                          const JobRequirement& each) {
    using Section = JobRequirement::Section;
    if (package.value(kCudaKey) != nullptr &&
        (shares_cuda_major(each.name) || follows_cuda(job, each)))
        return std::string(kCudaKey);
    const Section built_in = each.section == Section::Build ? Section::Build : Section::Host;
    for (const JobRequirement& other : package.requirements) {
        if (other.section == built_in && other.name == each.name &&
            other.key == key_of_package(each.name))
            return other.key;
    }
    return {};
}

/// The open migrations that bring a value which the bound admits, where no job has one.
Fault offers_for(const Linter& linter, const JobRequirement& each, const std::string& key) {
    Fault offers;
    const auto is_mended = [&](const Matrix& matrix) { return fits_a_job(matrix, each, key); };
    if (!is_mended(linter.matrix)) offer_open_migrations(linter, offers, {key}, is_mended);
    return offers;
}

void check(Linter& linter) {
    std::map<std::string, Fault> offers;
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements) {
            if (!each.is_literal() || each.section > JobRequirement::Section::Run) continue;
            const std::string key = governing_key(job, package, each);
            const Cell* value = package.value(key);
            if (value == nullptr || fits(each, key, value->text)) continue;
            Fault& fault = report_in(
                linter, job, fmt::format("{} {}", to_string(each.section), each.name), each.span,
                fmt::format("the {} requirement `{}` excludes the job's own {} {}",
                            to_string(each.section), each.spec(), key, first_word(value->text)));
            if (value->span.file != nullptr) fault.culprits = {{value->span, "the job's value"}};
            fault.parts = {value->text};
            fault.notes = {fmt::format("let the bound follow {}, or skip that job", key)};
            const auto [offered, is_new] = offers.try_emplace(each.spec());
            if (is_new) offered->second = offers_for(linter, each, key);
            append(fault.culprits, offered->second.culprits);
            append(fault.notes, offered->second.notes);
            fault.edits = offered->second.edits;
        }
    });
}

extern const Rule rule{.name = "bound-excludes-variant",
                       .severity = Severity::Warning,
                       .summary = "A bound in the recipe excludes the version that the job is for.",
                       .page = R"(
For example, `cuda-toolkit >=12.9,<13` fits today's job, and a migrator adds one for CUDA 13.0. Or
`run` has `python >=3.11`, and a job builds for 3.10. Such a job fails to solve, or builds something
else than its name says. Of the CUDA libraries, those count that have the toolkit's major version, such
as `libcublas` and `libnpp`, but not `libcufft` or `libcurand`.

Write the bound from the key, as in `cuda-toolkit {{ cuda_compiler_version }}.*`, or skip the job.
If no job fits the bound and an open migration brings a value that does, the finding names it.)",
                       .check = check};

}  // namespace varsolve::rules::bound_excludes_variant
