#include <array>

#include "lint/migrator_fields.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve::rules::migrator_unknown_field {

/// Read by conda-smithy's variant_algebra and set_migration_fns.
constexpr std::array<std::string_view, 6> kOfSmithy{
    "additional_zip_keys", "migration_number", "operation", "ordering", "primary_key", "use_local"};

/// Read by the bot's migration_factory and MigrationYaml. It writes `kind` and `build_number` into
/// its own migrators too.
constexpr std::array<std::string_view, 22> kOfBot{"allowlist_file",
                                                  "automerge",
                                                  "build_number",
                                                  "bump_number",
                                                  "check_solvable",
                                                  "commit_message",
                                                  "conda_forge_yml_patches",
                                                  "exclude",
                                                  "exclude_pinned_pkgs",
                                                  "force_pr_after_solver_attempts",
                                                  "ignored_deps_per_node",
                                                  "include_build",
                                                  "include_noarch",
                                                  "kind",
                                                  "longterm",
                                                  "max_solver_attempts",
                                                  "override_cbc_keys",
                                                  "paused",
                                                  "platform_allowlist",
                                                  "pr_limit",
                                                  "top_level",
                                                  "wait_for_migrators"};

template <class Fields>
std::string_view meant_among(const Fields& fields, std::string_view name) {
    const auto found = std::ranges::find_if(fields, [&](std::string_view field) {
        return is_near(name, field) || (name.size() > 7 && field.starts_with(name));
    });
    return found != fields.end() ? *found : "";
}

void report_slip(Linter& linter, const YamlNode& key, std::string_view meant) {
    Fault& fault = linter.report(key.text, key.span,
                                 fmt::format("nothing reads the field {} of {}; it looks like {}",
                                             key.text, key.span.file->name(), meant));
    fault.severity = linter.inputs.recipe ? Severity::Warning : Severity::Error;
    fault.notes = {fmt::format("write {}", meant)};
    if (!linter.inputs.recipe) return;
    fault.offer({key.span,
                 fmt::format("write {} for {} in {}", meant, key.text, key.span.file->path()),
                 {{key.span, std::string(meant)}}});
}

void check_top_level(Linter& linter, const SourceFile& file) {
    for (const auto& [key, value] : AsWritten::of(file).root().pairs) {
        const std::string& name = key->text;
        if (name != "__migrator" && value->is_mapping() && is_near(name, "__migrator")) {
            report_slip(linter, *key, "__migrator");
        } else if (contains(kOfSmithy, name) || contains(kOfBot, name)) {
            Fault& fault =
                linter.report(name, key->span,
                              fmt::format("{} is at the top level of {}, where it counts as a pin",
                                          name, file.name()));
            fault.severity = Severity::Error;
            fault.notes = {"indent it under __migrator"};
        }
    }
}

void check_repeats(Linter& linter, const SourceFile& file) {
    std::map<std::pair<std::string, std::string_view>, Span> seen;
    for (const auto& [key, value] : migrator_fields(file).pairs) {
        const auto [first, is_new] =
            seen.try_emplace({key->text, selector_of(key->span)}, key->span);
        if (is_new) continue;
        Fault& fault = linter.report(
            key->text + " again", key->span,
            fmt::format("{} has the field {} twice, and the last counts", file.name(), key->text));
        fault.culprits = {{first->second, "this one does not count"}};
        fault.notes = {"delete one of them"};
    }
}

void check(Linter& linter) {
    // The bot reads only the pinning's copy.
    const bool is_pinning = !linter.inputs.recipe;
    for (const FilePtr& file : migrators_judged(linter)) {
        if (is_pinning) {
            check_top_level(linter, *file);
            check_repeats(linter, *file);
        }
        for (const auto& [key, value] : migrator_fields(*file).pairs) {
            const std::string& name = key->text;
            if (contains(kOfSmithy, name) || contains(kOfBot, name) || name == "migrator_ts")
                continue;
            std::string_view meant = meant_among(kOfSmithy, name);
            if (meant.empty() && is_pinning) meant = meant_among(kOfBot, name);
            if (!meant.empty()) {
                report_slip(linter, *key, meant);
            } else if (is_pinning) {
                linter
                    .report(name, key->span,
                            fmt::format("{} in {} is no field that varsolve knows conda-smithy or "
                                        "the bot to read",
                                        name, file->name()))
                    .notes = {"a pin goes at the top level, outside __migrator"};
            }
        }
    }
}

extern const Rule rule{
    .name = "migrator-unknown-field",
    .severity = Severity::Warning,
    .summary = "A field of a migrator is misspelled, misplaced, repeated or unknown.",
    .page = R"(
conda-smithy and the bot pass over a field that they do not know, so with `pasued: true` the
migration starts. In the pinning, a near miss of a known field is an error, and so is a field outside
`__migrator`. Any other name is a warning, since the bot may have learnt it lately. In a feedstock
only near misses of conda-smithy's fields count, such as `use_local` and `primary_key`.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::migrator_unknown_field
