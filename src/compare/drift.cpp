#include "compare/drift.hpp"

#include "feedstock/inputs.hpp"
#include "smithy/jobs/job_file.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

bool is_job_file_of(const std::vector<Platform>& platforms, const SourceFile& file) {
    return platforms.empty() || std::ranges::any_of(platforms, [&](const Platform& platform) {
               return file.name().starts_with(platform.slug() + "_");
           });
}

/// Both sides go through the same reader, and only those files that differ as text.
std::vector<JobChange> compare_with_files(const std::vector<FilePtr>& committed,
                                          const Matrix& matrix) {
    std::map<std::string_view, FilePtr> differing;
    for (const FilePtr& file : committed) differing[file->name()] = file;
    std::vector<FilePtr> rendered;
    for (const Job& job : matrix.jobs()) {
        const std::string name = job.name + ".yaml";
        std::string text = job_file_text(job);
        const auto file = differing.find(name);
        if (file != differing.end() && file->second->text() == text) {
            differing.erase(file);
        } else {
            rendered.push_back(SourceFile::make(name, std::move(text)));
        }
    }
    std::vector<Job> before;
    std::vector<Job> after;
    for (const auto& [name, file] : differing) before.push_back(parse_job_file(*file));
    for (const FilePtr& file : rendered) after.push_back(parse_job_file(*file));
    return compare_jobs(before, after, matrix.inputs.root, Renames::Ignore);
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
    std::vector<Finding> findings;
    for (const JobChange& change : drift.changes) {
        Finding& finding = findings.emplace_back(Finding{
            .rule = "needs-rerender",
            .message =
                fmt::format("the job {} is {} by a rerender", change.job, to_string(change.kind)),
            .feedstock = change.feedstock});
        const auto file =
            std::ranges::find(drift.committed, change.job + ".yaml", &SourceFile::name);
        if (file != drift.committed.end()) finding.where = Span{file->get()};
        if (change.kind != JobChange::Kind::Changed) continue;
        const auto& written = AsWritten::of(**file).definitions(change.keys.begin()->first);
        if (!written.empty()) finding.where = written.front()->key->span;
        for (const auto& [key, values] : change.keys) {
            finding.notes.push_back(describe_change(key, values));
        }
    }
    return findings;
}

}  // namespace varsolve
