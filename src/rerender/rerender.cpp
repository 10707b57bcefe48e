#include "rerender/rerender.hpp"

#include "compare/drift.hpp"
#include "compare/finished_migrators.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

Finding lists_finding(const Matrix& matrix, const ListUpdate& lists, std::string_view outcome) {
    return {.rule = "job-names-change",
            .message = fmt::format("{}, because {}", outcome, lists.obstacles[0]),
            .notes = {lists.obstacles.begin() + 1, lists.obstacles.end()},
            .feedstock = matrix.inputs.root};
}

}  // namespace

FilePtr job_file_of(const Job& job, const std::string& folder) {
    // A name is made of the recipe's values, which must not choose the folder.
    if (job.name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
        throw invalid("invalid-job-name", {},
                      fmt::format("the job name {} cannot be a file's name", job.name),
                      "take the slash out of the variant value that the name is made of");
    }
    return SourceFile::make(folder + job.name + ".yaml", job_file_text(job), Owner::Feedstock);
}

Rerender::Rerender(const Matrix& matrix, const Tree& tree, RerenderOptions options) {
    const std::vector<FilePtr> committed = committed_job_files(matrix.inputs, tree);
    std::map<std::string_view, FilePtr> stale;
    for (const FilePtr& file : committed) stale.emplace(file->name(), file);
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            FilePtr file = job_file_of(job, ".ci_support/");
            const auto old = stale.extract(file->name());
            if (!old || old.mapped()->bytes() != file->bytes())
                changes.push_back({old ? old.mapped() : nullptr, std::move(file)});
        }
    }
    written_jobs = changes.size();
    stale_jobs = stale.size();
    for (const auto& [name, file] : stale) changes.push_back({file, nullptr});

    ListUpdate update = update_lists(matrix, tree, committed);
    if (update.obstacles.empty()) {
        for (const FileChange& edit : update.edits) lists.push_back(edit.before->path());
        append(changes, std::move(update.edits));
        uncompared = std::move(update.uncompared);
        std::erase_if(uncompared, [](const auto& each) { return each.file.empty(); });
    } else if (options.force) {
        Finding& left = findings.emplace_back(
            lists_finding(matrix, update, "the job lists are left as they are"));
        left.severity = Severity::Warning;
        left.notes.emplace_back(
            "CI does not match the job files until you rerender with conda-smithy");
    } else {
        Finding refusal = lists_finding(matrix, update, "nothing was written");
        refusal.notes.emplace_back(
            "rerender with conda-smithy, or pass --force to write the job files alone");
        throw Error(Exit::Failed, std::move(refusal));
    }
    if (!options.deletes_finished_migrators) return;
    FinishedMigrators finished = varsolve::finished_migrators(matrix);
    for (const FilePtr& file : finished.over) changes.push_back({file, nullptr});
    finished_migrators = finished.over.size();
    kept_migrators = finished.kept.size();
    append(findings, std::move(finished.kept));
}

}  // namespace varsolve
