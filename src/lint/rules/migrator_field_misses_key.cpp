#include "lint/migrator_fields.hpp"

namespace varsolve::rules::migrator_field_misses_key {

/// Null if the migrator sets the key.
Fault* report_unset(Linter& linter, const YamlNode& key, std::string_view field,
                    std::string_view effect) {
    const SourceFile& file = *key.span.file;
    const AsWritten& written = AsWritten::of(file);
    if (key.text.empty() || !written.definitions(key.text).empty()) return nullptr;
    Fault& fault = linter.report(fmt::format("{} {}", field, key.text), key.span,
                                 fmt::format("{} names {}, which {} does not set, so {}", field,
                                             key.text, file.name(), effect));
    fault.notes = {fmt::format("name a key of the migrator, or give {} its values", key.text)};
    for (const auto& pair : written.root().pairs) {
        if (is_near(pair.key->text, key.text)) fault.add_culprit({pair.key->span, "it sets this"});
    }
    return &fault;
}

void check_ordering(Linter& linter, const YamlNode::Pair& ordering) {
    const std::string& key = ordering.key->text;
    if (Fault* fault = report_unset(linter, *ordering.key, "ordering", "nothing is ranked by it")) {
        fault->severity = Severity::Warning;
        return;
    }
    Strings ranked;
    for (const YamlNode* value : ordering.value->as_list()) ranked.push_back(value->text);
    for (const auto* definition : AsWritten::of(*ordering.key->span.file).definitions(key)) {
        for (const YamlNode* value : definition->value->as_list()) {
            if (ranked.empty() || !value->is_scalar() || contains(ranked, value->text)) continue;
            Fault& fault = linter.report(
                fmt::format("{} {}", key, value->text), ordering.key->span,
                fmt::format("the ordering of {} lacks the migrator's own value {}, so a rerender "
                            "fails wherever the two meet",
                            key, value->text));
            fault.culprits = {{value->span, "not in that ordering"}};
            fault.notes = {"add the value to the ordering, spelled the same"};
        }
    }
}

void check(Linter& linter) {
    for (const FilePtr& file : pinning_migrators_judged(linter)) {
        // Where the render fails in the file, that finding says more.
        if (!AsWritten::of(*file).is_whole() || !linter.failures_in(*file).empty()) continue;
        const YamlNode& fields = migrator_fields(*file);
        for (const YamlNode* key : fields["primary_key"].as_list()) {
            report_unset(linter, *key, "primary_key",
                         fields["operation"].is_null() ? "its zip is merged key by key"
                                                       : "the migrator does nothing");
        }
        for (const YamlNode::Pair& ordering : fields["ordering"].pairs)
            check_ordering(linter, ordering);
    }
}

extern const Rule rule{
    .name = "migrator-field-misses-key",
    .summary = "The primary_key or an ordering of a migrator does not fit the keys that it sets.",
    .page = R"(
With `operation: key_add` and a `primary_key` that the migrator does not set, conda-smithy applies nothing
and says nothing. An `ordering` must hold each value that the migrator gives its key. One for a key
that the migrator does not set is a warning. These are checked in the pinning's migrators.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::migrator_field_misses_key
