#include "lint/migrators.hpp"

namespace varsolve::rules::migrator_timestamp_mismatch {

void check_platform(const RenderedPlatform& platform) {
    for (const MigratorChoice& choice : platform.matrix.migrators) {
        if (choice.applied || !choice.global) continue;
        const UnmetRequests unmet(platform, choice);
        if (unmet.builds.empty()) continue;
        const SourceFile& file = *choice.local;
        const Cell& own = *file.attached<MigratorHeader>().timestamp;
        const auto& theirs = choice.global->attached<MigratorHeader>().timestamp;
        Fault& fault = unmet.report(
            platform,
            fmt::format(
                "migrator_ts of {} is {} here and {} in the pinning, so a rerender deletes it and",
                file.name(), own.text, theirs ? theirs->text : "missing"));
        fault.culprits = {std::exchange(fault.where, {own.span, "counts as finished"})};
        if (!theirs) continue;
        // With the timestamp restored the pinning's copy applies, and it may have retired rows.
        const ConfigPtr open = platform.matrix.config_on(platform.render, *choice.global);
        std::erase_if(fault.wanted, [&](const WantedBuild& wanted) {
            return !open ||
                   ZipTable(*open, {wanted.main_key}).find(wanted.main_key, wanted.cell().text) ==
                       nullptr;
        });
        fault.culprits.emplace_back(theirs->span, "the migration is still open");
        fault.offer({own.span,
                     fmt::format("set migrator_ts to {} in {}", theirs->text, file.path()),
                     {{own.span, theirs->text}}});
    }
}

extern const Rule rule{
    .name = "migrator-timestamp-mismatch",
    .summary = "A migrator's timestamp differs from the pinning's, so a rerender deletes it.",
    .page = R"(
conda-smithy takes such a migration for finished. It happens when someone raises `migrator_ts` to
make a migrator apply later. Restore the timestamp, or add `use_local: true`.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::migrator_timestamp_mismatch
