#include "lint/migrator_fields.hpp"

namespace varsolve::rules::migrator_timestamp_missing {

void check(Linter& linter) {
    for (const FilePtr& file : pinning_migrators_judged(linter)) {
        const AsWritten& written = AsWritten::of(*file);
        if (!written.is_whole() || !written.root()["migrator_ts"].is_null()) continue;
        Fault& fault = linter.report(
            "migrator_ts", Span{file.get(), 1},
            fmt::format("{} has no migrator_ts, so a feedstock that takes it keeps it for ever",
                        file->name()));
        fault.notes = {"add `migrator_ts:` at the top level, with what `date +%s` prints"};
        if (const auto* inner = migrator_fields(*file).find_pair("migrator_ts"))
            fault.where = {inner->key->span, "it does not count under __migrator"};
        for (const auto& pair : written.root().pairs) {
            if (is_near(pair.key->text, "migrator_ts")) fault.where = pair.key->span;
        }
    }
}

extern const Rule rule{.name = "migrator-timestamp-missing",
                       .summary = "A migrator of the pinning has no migrator_ts.",
                       .page = R"(
conda-smithy knows a migration by its file name and `migrator_ts`. Without the timestamp it always applies
the feedstock's copy, before every other migrator, and never deletes it. Add the present time in
seconds since 1970. A feedstock's own migrator may do without.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::migrator_timestamp_missing
