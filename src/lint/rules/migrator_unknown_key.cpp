#include "lint/rule.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::migrator_unknown_key {

void check_platform(const RenderedPlatform& platform) {
    const auto& pinning = platform.inputs.pinning;
    const auto is_selected = [](const Cell& cell) { return !selector_of(cell.span).empty(); };
    for (const Entry* entry : pinning ? platform.new_keys() : KeySet{}) {
        const ConfigFile* migrator = platform.render.migrator_of({"", entry->span});
        if (migrator == nullptr || migrator->migrator.operation || !platform.builds(entry->key) ||
            !selector_of(entry->span).empty() || std::ranges::any_of(entry->values, is_selected) ||
            !has_word(pinning->config->text(), entry->key))
            continue;
        const auto& elsewhere = AsWritten::of(*pinning->config).definitions(entry->key);
        if (elsewhere.empty()) continue;
        Fault& fault = platform.report(
            entry->key, {entry->span, "no selector"},
            fmt::format("{} sets {} to {} on a platform where the pinning has no such key",
                        entry->span.file_name(), entry->key, join_few(texts(entry->values))));
        fault.severity = entry->values.size() > 1 ? Severity::Warning : Severity::Note;
        fault.culprits = {{elsewhere[0]->key->span, "defined for other platforms only"}};
        fault.notes = {"give the migrator's lines the pinning's selectors"};
        fault.keys = {entry->key};
    }
}

extern const Rule rule{.name = "migrator-unknown-key",
                       .summary = "A migrator sets a key that the pinning lacks on this platform.",
                       .page = R"(
For example, it sets `cdt_name` with no `# [linux]`. conda-smithy fails if the key is the migrator's
`primary_key`. Otherwise it is a warning for several values, which multiply the jobs, and a note for
one. Give the migrator's lines the selectors that the pinning has.)",
                       .check_platform = check_platform};

}  // namespace varsolve::rules::migrator_unknown_key
