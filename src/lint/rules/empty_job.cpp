#include <set>

#include "lint/deciding_lines.hpp"
#include "lint/made_packages.hpp"
#include "lint/recipe_words.hpp"
#include "lint/skips.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::empty_job {

bool is_platform_name(std::string_view word) {
    return is_one_of(word, {"unix", "x86", "x86_64", "linux64", "win64"}) ||
           std::ranges::any_of(Platform::known(), [&](const Platform& platform) {
               return word == platform.os || word == platform.arch;
           });
}

/// Whether the skip names the job's own platform, or tests nothing but platforms by name.
bool picks_by_name(Span skip, const Platform& platform) {
    const std::string text = replace_all(skip.text(), "'", "\"");
    const auto parts = split(text, '"');
    bool has_other_names = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i % 2 == 1) {
            if (parts[i] == platform.str() && !trim(parts[i - 1]).ends_with("!=")) return true;
            continue;
        }
        std::string_view previous;
        for (const std::string_view word : words_in(parts[i])) {
            if (word == platform.arch && !is_digit(word[0]) && previous != "not") return true;
            has_other_names = has_other_names ||
                              !(is_platform_name(word) ||
                                is_one_of(word, {"and", "or", "not", "in", "target_platform"}));
            previous = word;
        }
    }
    return !has_other_names;
}

bool tests_build_platform(const SourceFile& recipe, int number) {
    return std::ranges::any_of(deciding_lines(recipe, number), [&](int each) {
        return has_word(recipe.line(each), "build_platform");
    });
}

/// The line by which a cross build requires a package that the recipe itself makes. A new version
/// then has to be built and uploaded natively first.
std::optional<Span> needs_native_build(const Linter& linter) {
    const SourceFile& recipe = *linter.inputs.recipe;
    std::set<std::string_view> names;
    linter.shared<MadePackages>().visit([&](const JobPackages&, const OutputPackage& package) {
        names.insert(package.name);
        if (const OutlineLine* line = Outline::of(recipe).at(package.span.line))
            names.insert(line->value);
    });
    for (const OutlineLine& line : Outline::of(recipe).lines()) {
        const auto is_required = [&](std::string_view name) {
            return !name.empty() && line.value.starts_with(name) &&
                   (line.value.size() == name.size() ||
                    has_text(" =<>", line.value.substr(name.size(), 1)));
        };
        if (std::ranges::any_of(names, is_required) &&
            line.path().ends_with("requirements/build") &&
            tests_build_platform(recipe, line.number))
            return Span::of(recipe, line.number, line.value);
    }
    return std::nullopt;
}

void check_job(Linter& linter, const JobPackages& job) {
    std::vector<Span> skips;
    Strings texts;
    for (const Span& skip : job.skips) {
        if (skip.file == nullptr) continue;
        add_once(skips, skip_condition(skip));
        add_once(texts, skip_condition(skip).text());
    }
    const auto is_by_name = [&](Span skip) { return picks_by_name(skip, job.job->platform); };
    const auto is_for_cross = [&](Span skip) {
        return tests_build_platform(*skip.file, skip.line);
    };
    const bool is_named = !skips.empty() && std::ranges::all_of(skips, is_by_name);
    const auto native = !is_named && !skips.empty() && std::ranges::all_of(skips, is_for_cross)
                            ? needs_native_build(linter)
                            : std::nullopt;

    std::string message = "a job builds nothing";
    if (is_named) message += ", as the recipe skips its platform by name";
    if (native) message += " until the native package is out";
    if (texts.size() == 1) message += fmt::format(": the skip `{}` holds there", texts[0]);
    if (texts.size() > 1) message += fmt::format(": {} skips hold there", skips.size());
    const Label where = skips.empty() ? Label{Span{linter.inputs.recipe.get()}}
                                      : Label{skips[0], "true with the job's own file"};
    Fault& fault = report_in(linter, job, join(texts, ", "), where, std::move(message));
    for (std::size_t i = 1; i < skips.size(); ++i) fault.add_culprit({skips[i], "and this"});
    if (native) fault.add_culprit({*native, "a cross build needs this"});
    fault.notes = {"the first such job is " + job.job->name};
    if (is_named || native) fault.severity = Severity::Note;
}

void check(Linter& linter) {
    for (const JobPackages& job : linter.shared<MadePackages>().jobs) {
        if (!job.failure && job.packages.empty()) check_job(linter, job);
    }
}

extern const Rule rule{.name = "empty-job",
                       .severity = Severity::Warning,
                       .summary = "A job starts, skips every package, and is green.",
                       .page = R"(
A rerender and a job can read one skip differently. For example, a rerender takes every build for a
native one, so `skip: true  # [build_platform != target_platform]` keeps the job that then skips
itself. In `recipe.yaml`, a platform whose outputs are all skipped one by one still gets a job.

It is a note where the recipe shows that it means this job: each skip picks the platform by its name,
or cross builds are skipped and require the recipe's own package, which must first be built natively.

Skip by the platform's name at the top level, or take the platform out of `conda-forge.yml`.)",
                       .check = check};

}  // namespace varsolve::rules::empty_job
