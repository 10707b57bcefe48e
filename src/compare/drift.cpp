#include "compare/drift.hpp"

#include "feedstock/inputs.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

bool is_job_file_of(const std::vector<Platform>& platforms, const SourceFile& file) {
    return platforms.empty() || std::ranges::any_of(platforms, [&](const Platform& platform) {
               return file.name().starts_with(platform.slug() + "_");
           });
}

/// The first key that changes, in the committed file; or else the file.
Span place_in_job_file(const SourceFile& file, const JobChange& change) {
    if (change.kind != JobChange::Kind::Changed || change.keys.empty()) return {&file};
    const auto& written = AsWritten::of(file).definitions(change.keys.begin()->first);
    return written.empty() ? Span{&file} : written.front()->key->span;
}

}  // namespace

std::vector<FilePtr> committed_job_files(const Inputs& inputs, const Tree& tree) {
    std::vector<FilePtr> files = load_job_files(tree);
    std::erase_if(files,
                  [&](const FilePtr& file) { return !is_job_file_of(inputs.platforms, *file); });
    return files;
}

Drift find_drift(const Matrix& matrix, const Tree& tree) {
    Drift drift{.findings = matrix.findings(), .exit = matrix.exit()};
    if (matrix.failed()) return drift;
    try {
        drift.committed = committed_job_files(matrix.inputs, tree);
        drift.changes = compare_with_files(drift.committed, matrix);
    } catch (Error& error) {
        error.finding().feedstock = matrix.inputs.root;
        throw;
    }
    if (!drift.changes.empty()) drift.exit = Exit::Failed;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied) continue;
        drift.findings.push_back(
            {.rule = "finished-migrator",
             .severity = Severity::Note,
             .message = fmt::format("a rerender deletes {}: the pinning has no such migration open",
                                    choice.local->name()),
             .where = Span{choice.local.get()},
             .feedstock = matrix.inputs.root});
    }
    return drift;
}

std::vector<Finding> drift_findings(const Drift& drift) {
    std::map<std::string_view, const SourceFile*> files;
    for (const FilePtr& file : drift.committed) files[file->name()] = file.get();
    std::vector<Finding> findings;
    for (const JobChange& change : drift.changes) {
        const bool is_renamed = !change.renamed_from.empty();
        const std::string& name = is_renamed ? change.renamed_from : change.job;
        const std::string fate =
            is_renamed ? "renamed to " + change.job : std::string(to_string(change.kind));
        Finding& finding = findings.emplace_back(
            Finding{.rule = "needs-rerender",
                    .message = fmt::format("the job {} is {} by a rerender", name, fate),
                    .feedstock = change.feedstock});
        if (const auto file = files.find(name + ".yaml"); file != files.end())
            finding.where = place_in_job_file(*file->second, change);
        for (const ChangeCause& cause : change.causes) {
            if (cause.where.file != nullptr) finding.add_culprit(cause.where);
            add_once(finding.notes, cause.message);
        }
    }
    return findings;
}

}  // namespace varsolve
