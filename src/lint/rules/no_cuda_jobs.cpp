#include "lint/deciding_lines.hpp"
#include "lint/open_migrations.hpp"
#include "lint/recipe_words.hpp"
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

bool has_cuda_job(const PlatformMatrix& platform) {
    return std::ranges::any_of(platform.jobs, [](const Job& job) {
        return job.find(kCudaKey) != nullptr &&
               std::ranges::any_of(texts(*job.find(kCudaKey)), is_version);
    });
}

/// A variable of the environment that the call hangs on, and that no rerender sets.
std::optional<Span> unset_variable(const Linter& linter, Span call) {
    for (const int number : deciding_lines(*call.file, call.line)) {
        const auto words = words_in(call.file->line(number));
        for (std::size_t i = 0; i + 1 < words.size(); ++i) {
            if (!is_one_of(words[i], {"env", "environ", "getenv"})) continue;
            const std::size_t at = i + (is_one_of(words[i + 1], {"get", "exists"}) ? 2 : 1);
            if (at < words.size() && has_text("\"'", {words[at].data() - 1, 1}) &&
                words[at] != "CF_CUDA_ENABLED" &&
                !linter.matrix.platforms[0].environment.contains(words[at]))
                return Span::of(*call.file, number, words[at]);
        }
    }
    return std::nullopt;
}

void check(Linter& linter) {
    if (linter.matrix.failed() || linter.matrix.job_count() == 0 ||
        std::ranges::any_of(linter.matrix.platforms, has_cuda_job))
        return;
    const auto call = cuda_compiler_call(*linter.inputs.recipe);
    if (!call) return;
    const auto skip = CudaSkip::find(linter);
    // Outside a feedstock the CUDA compiler needs no key of the pinning's.
    if (linter.inputs.is_bare() && !skip) return;
    const auto variable = unset_variable(linter, *call);
    if (variable && !linter.inputs.is_bare() &&
        !(skip && has_text(skip->condition.text(), kCudaKey))) {
        Fault& fault = linter.report(
            "the variable", {*variable, "not set in a rerender"},
            fmt::format("the recipe has no CUDA job: its CUDA compiler hangs on the environment "
                        "variable {}",
                        variable->text()));
        fault.severity = Severity::Warning;
        fault.culprits = {{*call, "never asked for"}};
        fault.notes = {fmt::format("test {} instead, which the pinning varies", kCudaKey)};
    } else if (skip) {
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
        if (fault.severity == Severity::Note) return;
        offer_open_migrations(linter, fault, fault.keys, [](const Matrix& taken) {
            return std::ranges::any_of(taken.platforms, has_cuda_job);
        });
    } else if (!linter.matrix.platforms[0].environment.contains("CF_CUDA_ENABLED")) {
        Fault& fault = linter.report("the call of the compiler", *call,
                                     "the recipe has no CUDA job, since conda-smithy sets "
                                     "CF_CUDA_ENABLED only for compiler(\"cuda\") with no spaces");
        fault.keys = {std::string(kCudaKey)};
        fault.offer(
            {*call, "write compiler(\"cuda\") at " + call->str(), {{*call, "compiler(\"cuda\")"}}});
    }
}

extern const Rule rule{.name = "no-cuda-jobs",
                       .summary = "The recipe asks for the CUDA compiler, and gets no CUDA job.",
                       .page = R"(
For example, a skip keeps only `"11.8"`, which the pinning has dropped: name a version that is
offered. It is a note when the skip names no version, and so turns CUDA off on purpose. It is a
warning when the compiler hangs on an environment variable that no rerender sets.

conda-smithy also offers no CUDA unless the recipe has `compiler("cuda")` with no spaces in it.)",
                       .check = check};

}  // namespace varsolve::rules::no_cuda_jobs
