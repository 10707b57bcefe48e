#include "edit/proposals.hpp"
#include "lint/migrators.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::migrator_not_in_pinning {

/// The pinning's migrator that this one is, under another name; or null.
const SourceFile* twin_of(const SourceFile& local, const std::string& key, const Pinning& pinning) {
    const std::string& time = local.attached<MigratorHeader>().timestamp->text;
    for (const FilePtr& file : pinning.migrators) {
        if (!has_text(file->text(), time)) continue;
        const YamlNode& root = AsWritten::of(*file).root();
        if (root["migrator_ts"].text == time && root.find(key) != nullptr) return file.get();
    }
    return nullptr;
}

void check_platform(const RenderedPlatform& platform) {
    for (const MigratorChoice& choice : platform.matrix.migrators) {
        if (choice.applied || choice.global) continue;
        const UnmetRequests unmet(platform, choice);
        if (unmet.builds.empty()) continue;
        const FilePtr& local = choice.local;
        Fault& fault = unmet.report(
            platform,
            fmt::format("the pinning has no {}, so a rerender deletes it and", local->name()));
        const SourceFile* twin =
            twin_of(*local, unmet.builds[0].main_key, *platform.inputs.pinning);
        fault.notes = {twin != nullptr
                           ? fmt::format("the pinning's {} has the same migrator_ts", twin->name())
                           : "a migrator of the feedstock's own needs `use_local: true`; if the "
                             "pinning is older than the migrator, update it"};
        fault.edits = [&local, twin](const Strings&) -> Edits {
            if (twin == nullptr) return {use_own_copy(*local)};
            const std::string path = fs::path(local->path()).replace_filename(twin->name());
            return {
                {.description = fmt::format("rename {} to {}", local->path(), path),
                 .changes = {{local, nullptr},
                             {nullptr, SourceFile::make(path, local->bytes(), Owner::Feedstock)}}}};
        };
    }
}

extern const Rule rule{
    .name = "migrator-not-in-pinning",
    .severity = Severity::Warning,
    .summary = "The pinning has neither the migrator nor its value, so a rerender deletes it.",
    .page = R"(
For example, the migrator was written for this one feedstock, or it has been renamed. Add
`use_local: true`, or restore the name. If the pinning is older than the migrator, update it.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::migrator_not_in_pinning
