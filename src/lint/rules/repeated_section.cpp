#include "lint/rule.hpp"
#include "lint/section_keys.hpp"

namespace varsolve::rules::repeated_section {

void check(Linter& linter) {
    if (!linter.inputs.recipe || linter.inputs.is_recipe_yaml()) return;
    const SourceFile& file = *linter.inputs.recipe;
    // The last line with each key in each block. An item starts a block of its own.
    std::map<const OutlineLine*, std::map<std::string_view, const OutlineLine*>> blocks;
    for (const OutlineLine& line : Outline::of(file).lines()) {
        auto& seen = blocks[line.parent];
        if (line.is_item) seen.clear();
        if (line.is_in_branch || !section_of(line) ||
            !is_one_of(line.key, {"build", "requirements", "outputs", "host", "run", "skip"}))
            continue;
        const OutlineLine* earlier = std::exchange(seen[line.key], &line);
        if (earlier == nullptr) continue;
        const bool is_selected = !selector_of({&file, line.number}).empty();
        // Each selector has its own skip, and may have its own section.
        if (line.key == "skip"
                ? is_selected || to_lower(line.value) != "false" || earlier->value == line.value
                : is_selected)
            continue;
        linter
            .report(
                line.path() + "/" + std::string(line.key),
                {Span::of(file, line.number, line.key), "replaces the earlier one"},
                fmt::format("{} has `{}` twice, and only the last counts", file.name(), line.key))
            .culprits = {{Span::of(file, earlier->number, earlier->key), "never read"}};
    }
}

extern const Rule rule{.name = "repeated-section",
                       .severity = Severity::Warning,
                       .summary = "meta.yaml has a section twice, and only the last counts.",
                       .page = R"(
For example, a second `build:` takes the skips of the first away, and so does a `skip: false` below
them. Merge the two.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::repeated_section
