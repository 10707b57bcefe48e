#include "lint/skips.hpp"

namespace varsolve::rules::no_cuda_jobs {

/// The first call of the CUDA compiler, however it is spaced.
std::optional<Span> cuda_compiler_call(const SourceFile& recipe) {
    for (int number = 1; number <= std::ssize(recipe.lines()); ++number) {
        const std::string_view line = recipe.line(number).substr(0, recipe.line(number).find('#'));
        for (std::size_t at = 0; (at = line.find("compiler", at)) != line.npos; ++at) {
            const std::string_view call = line.substr(at, line.substr(at).find(')') + 1);
            if (is_one_of(replace_all(call, " ", ""), {"compiler(\"cuda\")", "compiler('cuda')"}))
                return Span::of(recipe, number, call);
        }
    }
    return std::nullopt;
}

bool has_cuda_job(const RenderedPlatform& platform) {
    return std::ranges::any_of(platform.render.jobs, [](const Job& job) {
        return job.find(kCudaKey) != nullptr &&
               std::ranges::any_of(texts(*job.find(kCudaKey)), is_version);
    });
}

void check(Linter& linter) {
    if (linter.matrix.failed() || linter.matrix.job_count() == 0 ||
        std::ranges::any_of(linter.platforms, has_cuda_job))
        return;
    const auto call = cuda_compiler_call(*linter.inputs.recipe);
    if (!call) return;
    if (const auto skip = CudaSkip::find(linter)) {
        Fault& fault = linter.report(
            "the skip", skip->condition,
            fmt::format("the recipe has no CUDA job: the skip `{}` in {} removes {} {}",
                        skip->condition.text(), skip->condition.file_name(), kCudaKey,
                        join_few(texts(skip->removed))));
        // A skip that names no version turns CUDA off on purpose.
        if (skip->versions().empty()) fault.severity = Severity::Note;
        fault.platforms = skip->platforms;
        fault.keys = {std::string(kCudaKey)};
        skip->blame(fault);
    } else if (!linter.matrix.platforms[0].environment.contains("CF_CUDA_ENABLED")) {
        Fault& fault = linter.report("the call of the compiler", *call,
                                     "the recipe has no CUDA job, since conda-smithy sets "
                                     "CF_CUDA_ENABLED only for compiler(\"cuda\") with no spaces");
        fault.keys = {std::string(kCudaKey)};
        fault.edits = [span = *call](const Strings&) -> Edits {
            return {{.description = "write compiler(\"cuda\") at " + span.str(),
                     .changes = {apply_edits(*span.file, {{span, "compiler(\"cuda\")"}})}}};
        };
    }
}

extern const Rule rule{.name = "no-cuda-jobs",
                       .summary = "The recipe asks for the CUDA compiler, and gets no CUDA job.",
                       .page = R"(
For example, a skip keeps only `"11.8"`, which the pinning has dropped: name a version that is
offered. It is a note when the skip names no version, and so turns CUDA off on purpose.

conda-smithy also offers no CUDA unless the recipe has `compiler("cuda")` with no spaces in it.)",
                       .check = check};

}  // namespace varsolve::rules::no_cuda_jobs
