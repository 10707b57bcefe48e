#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"

namespace varsolve {
namespace {

/// A skip that removes CUDA rows.
struct CudaSkip {
    Span line;
    Cells removed;
    Strings platforms;
};

std::string skip_text(Span line) {
    const std::string_view selector = selector_of(line);
    const bool is_comment = !selector.empty() && line.file->name() == "meta.yaml";
    return std::string(is_comment ? selector : trim(line.file->line(line.line)));
}

/// The numbers in quotes, which in a test of the CUDA key are CUDA versions.
Strings quoted_versions(const std::string& text) {
    Strings versions;
    const std::string uniform = replace_all(text, "'", "\"");
    const auto parts = split(uniform, '"');
    for (std::size_t i = 1; i < parts.size(); i += 2) {
        const std::size_t digit = parts[i].find_first_not_of("<>=!");
        if (digit != std::string_view::npos && is_digit(parts[i][digit]))
            versions.emplace_back(parts[i].substr(digit));
    }
    return versions;
}

/// Of the skips that remove CUDA rows, one that tests the key; a platform's own skip comes last.
std::optional<CudaSkip> find_cuda_skip(const Examination& examination) {
    std::vector<CudaSkip> skips;
    for (const Scene* scene : examination.rendered()) {
        for (const SkippedVariant& skipped : scene->platform.recipe.skipped) {
            const Cell* cuda = scene->platform.space->value(skipped.variant, kCudaKey);
            if (cuda == nullptr || !is_version(cuda->text) || skipped.skip.file == nullptr)
                continue;
            auto skip = std::ranges::find(skips, skipped.skip, &CudaSkip::line);
            if (skip == skips.end()) skip = skips.insert(skip, {skipped.skip});
            if (find_cell(skip->removed, cuda->text) == nullptr) skip->removed.push_back(*cuda);
            add_once(skip->platforms, scene->platform.platform.str());
        }
    }
    if (skips.empty()) return std::nullopt;
    return *std::ranges::max_element(skips, {}, [](const CudaSkip& skip) {
        const std::string text = skip_text(skip.line);
        return std::pair(has_text(text, "cuda"), !quoted_versions(text).empty());
    });
}

/// Puts an offered version in the place of one that no row has.
Edits retarget_skip(const CudaSkip& skip) {
    Edits edits;
    const std::string& offered = skip.removed.back().text;
    for (const std::string& version : quoted_versions(skip_text(skip.line))) {
        if (find_cell(skip.removed, version) != nullptr) continue;
        edits.push_back({.description = fmt::format("write {} for {} in the skip at {}", offered,
                                                    version, skip.line.str()),
                         .changes = {edit_lines(*skip.line.file,
                                                {replace_in_line(skip.line, version, offered)})},
                         .chooses = true});
    }
    return edits;
}

void add_skip(Fault& fault, const CudaSkip& skip) {
    fault.finding.where = {skip.line, skip_text(skip.line), "true for every CUDA row"};
    for (const Cell& cell : skip.removed)
        fault.finding.culprits.emplace_back(cell.span, "", "offered, and skipped");
    fault.edits = [skip](const Strings&) { return retarget_skip(skip); };
}

void report_no_jobs(Examination& examination) {
    const Inputs& inputs = examination.matrix.inputs;
    Fault fault{.finding = {.rule = "no-jobs",
                            .message = "the feedstock has no job on any platform",
                            .where = Span{inputs.recipe.get()}},
                .keys = {std::string(kCudaKey)}};
    Strings skips;
    for (const Scene* scene : examination.rendered()) {
        for (const SkippedVariant& skipped : scene->platform.recipe.skipped) {
            if (skipped.skip.file == nullptr) continue;
            const std::string text = skip_text(skipped.skip);
            if (contains(skips, "`" + text + "`")) continue;
            skips.push_back("`" + text + "`");
            fault.finding.culprits.emplace_back(skipped.skip, text,
                                                "true on " + scene->platform.platform.str());
            for (const Entry* entry : skipped.used) {
                if (find_word(text, entry->key == "python" ? "py" : entry->key) == text.npos)
                    continue;
                fault.finding.notes.push_back(fmt::format("{} is {} there, from {}", entry->key,
                                                          values_in_words(texts(entry->values)),
                                                          entry->span.str()));
            }
        }
    }
    if (skips.empty()) {
        fault.finding.notes = {
            "no platform that conda-forge.yml enables can build it; a noarch "
            "recipe needs one of its noarch_platforms"};
    } else {
        fault.finding.message += ": every variant meets the skip " + join(skips, " or ");
        fault.finding.where = fault.finding.culprits[0];
    }
    if (const auto skip = find_cuda_skip(examination);
        skip && has_text(skip_text(skip->line), "cuda"))
        add_skip(fault, *skip);
    examination.add(std::move(fault));
}

/// The line that asks for the CUDA compiler, however it is spaced.
std::optional<Span> cuda_compiler_line(const SourceFile& recipe) {
    for (int number = 1; number <= std::ssize(recipe.lines()); ++number) {
        const std::string_view line = recipe.line(number);
        if (!has_text(line, "cuda")) continue;
        std::string text = replace_all(line.substr(0, line.find('#')), "'", "\"");
        std::erase(text, ' ');
        if (has_text(text, "compiler(\"cuda\")")) return Span{&recipe, number};
    }
    return std::nullopt;
}

void report_unrecognised_call(Examination& examination, Span line) {
    const auto edits = [line](const Strings&) -> Edits {
        std::string text(line.file->line(line.line));
        const std::size_t start = text.find("compiler");
        text.replace(start, text.find(')', start) + 1 - start, "compiler(\"cuda\")");
        return {{.description = "write compiler(\"cuda\") at " + line.str(),
                 .changes = {edit_lines(*line.file, {{line.line, 1, {text}}})}}};
    };
    examination.add(
        {.finding = {.rule = "no-cuda-jobs",
                     .message = "the recipe has no CUDA job, since conda-smithy sets "
                                "CF_CUDA_ENABLED only for compiler(\"cuda\") with no spaces",
                     .where = line},
         .keys = {std::string(kCudaKey)},
         .edits = edits});
}

void report_no_cuda_jobs(Examination& examination) {
    const auto call = cuda_compiler_line(*examination.matrix.inputs.recipe);
    if (!call) return;
    for (const Scene* scene : examination.rendered()) {
        for (const Job& job : scene->platform.jobs) {
            const Cells* cuda = job.find(kCudaKey);
            if (cuda != nullptr && std::ranges::any_of(texts(*cuda), is_version)) return;
        }
    }
    const auto skip = find_cuda_skip(examination);
    if (!examination.scenes[0].platform.environment.contains("CF_CUDA_ENABLED") && !skip)
        return report_unrecognised_call(examination, *call);
    if (!skip) return;
    const std::string text = skip_text(skip->line);
    Fault fault{.finding = {.rule = "no-cuda-jobs", .platforms = skip->platforms},
                .keys = {std::string(kCudaKey)}};
    // A skip that names no version turns CUDA off on purpose.
    if (quoted_versions(text).empty()) fault.finding.severity = Severity::Note;
    fault.finding.message =
        fmt::format("the recipe has no CUDA job: the skip `{}` in {} removes {} {}", text,
                    file_name(skip->line), kCudaKey, values_in_words(texts(skip->removed)));
    add_skip(fault, *skip);
    examination.add(std::move(fault));
}

}  // namespace

void lint_missing_jobs(Examination& examination) {
    const Matrix& matrix = examination.matrix;
    if (matrix.failed()) return;
    const auto has_jobs = [](const PlatformMatrix& platform) { return !platform.jobs.empty(); };
    if (std::ranges::any_of(matrix.platforms, has_jobs)) {
        report_no_cuda_jobs(examination);
    } else if (matrix.inputs.platforms.empty()) {
        report_no_jobs(examination);
    }
}

}  // namespace varsolve
