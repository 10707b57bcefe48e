#include <set>

#include "lint/made_packages.hpp"
#include "lint/skips.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::output_never_built {

/// One entry under `outputs`, from its first line up to the line after its last.
struct Output {
    int start = 0;
    int end = 0;
    std::string_view name;
};

std::vector<Output> outputs_of(const SourceFile& recipe) {
    const int past_end = static_cast<int>(recipe.lines().size()) + 1;
    std::vector<Output> outputs;
    for (const OutlineLine& line : Outline::of(recipe).lines()) {
        const bool starts = line.is_item && line.path() == "outputs";
        const bool is_open = !outputs.empty() && outputs.back().end == past_end;
        if (is_open && (starts || line.parent == nullptr)) outputs.back().end = line.number;
        if (starts) outputs.push_back({line.number, past_end, {}});
        if (line.key == "name" && !outputs.empty() && outputs.back().end == past_end &&
            outputs.back().name.empty())
            outputs.back().name = line.value;
    }
    return outputs;
}

void check(Linter& linter) {
    const SourceFile* recipe = linter.inputs.recipe.get();
    if (recipe == nullptr || linter.matrix.failed() || !linter.inputs.platforms.empty()) return;
    std::set<int> built;
    std::set<int> skips;
    for (const JobPackages& job : linter.shared<MadePackages>().jobs) {
        if (job.failure) return;
        for (const OutputPackage& package : job.packages) built.insert(package.span.line);
        for (const Span& skip : job.skips) skips.insert(skip.line);
    }
    if (built.empty() || skips.empty()) return;
    for (const Output& output : outputs_of(*recipe)) {
        const auto first = skips.lower_bound(output.start);
        const auto last = skips.lower_bound(output.end);
        if (first == last || built.lower_bound(output.start) != built.lower_bound(output.end))
            continue;
        Fault& fault =
            linter.report(output.name, {skip_condition({recipe, *first}), "skipped here"},
                          fmt::format("the output {} is skipped in every job", output.name));
        for (auto line = std::next(first); line != last; ++line)
            fault.add_culprit({skip_condition({recipe, *line}), "and here"});
        fault.notes = {"if it should be built, correct the skip or enable its platform"};
        fault.is_advice = true;
    }
}

extern const Rule rule{.name = "output-never-built",
                       .severity = Severity::Note,
                       .summary = "Every job skips one of the outputs.",
                       .page = R"(
For example, an output has `skip: true  # [not linux or not win]`, which holds everywhere. The other
outputs are built, so every job is green. It is a note, since a recipe may keep an output for a
platform or a variant that is switched off.

Correct the skip. The entries of a list under `skip:` in `recipe.yaml` are joined by `or`.)",
                       .check = check};

}  // namespace varsolve::rules::output_never_built
