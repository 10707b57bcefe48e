#include "cli/job_files.hpp"

#include <set>

#include "cli/output.hpp"
#include "compare/drift.hpp"
#include "compare/finished_migrators.hpp"
#include "feedstock/inputs.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

/// The writes that put each job's file into `folder`.
std::vector<DiskWrite> job_file_writes(const fs::path& folder, const std::vector<Job>& jobs) {
    std::vector<DiskWrite> writes;
    for (const Job& job : jobs) {
        // A name is made of the recipe's values, which must not choose the folder.
        if (job.name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
            throw invalid("invalid-job-name", {},
                          fmt::format("the job name {} cannot be a file's name", job.name),
                          "take the slash out of the variant value that the name is made of");
        }
        writes.push_back({folder / (job.name + ".yaml"), job_file_text(job)});
    }
    return writes;
}

/// The text of the CI files in which conda-smithy names the jobs.
std::string workflow_text(const Tree& tree) {
    Strings paths{".travis.yml", ".drone.yml", ".appveyor.yml", "azure-pipelines.yml"};
    for (const char* folder :
         {".azure-pipelines", ".github/workflows", ".circleci", ".woodpecker"}) {
        for (const std::string& name : tree.list(folder)) {
            if (name.ends_with(".yml")) paths.push_back(fmt::format("{}/{}", folder, name));
        }
    }
    std::string text;
    for (const std::string& path : paths) {
        if (const FilePtr file = tree.read(path)) text += file->text();
    }
    return text;
}

/// A job file may go if no workflow names it. A new one may come if a workflow names it already, or
/// if the feedstock was never rendered.
void refuse_new_names(const Matrix& matrix, const Tree& tree, const std::set<std::string>& added,
                      const std::set<std::string>& stale) {
    if (added.empty() && stale.empty()) return;
    const std::string workflows = workflow_text(tree);
    const auto is_named = [&](const std::string& file) {
        return has_text(workflows, fs::path(file).stem().string());
    };
    const bool never_rendered = load_job_files(tree).empty() && !has_text(workflows, "CONFIG");
    if (std::ranges::none_of(stale, is_named) &&
        (never_rendered || std::ranges::all_of(added, is_named))) {
        return;
    }
    Error error = invalid(
        "job-names-change", {},
        fmt::format("nothing was written, because job names change ({} new, {} gone) and the CI "
                    "workflows name the jobs",
                    added.size(), stale.size()),
        "`varsolve check` lists them; rerender with conda-smithy, which also writes the workflows, "
        "or pass --force");
    error.finding().feedstock = matrix.inputs.root;
    throw error;
}

}  // namespace

void write_job_files(const fs::path& folder, const std::vector<Job>& jobs) {
    const std::vector<DiskWrite> writes = job_file_writes(folder, jobs);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw bad_call(fmt::format("cannot make {}: {}", folder.string(), error.message()));
    write_atomically(writes);

    std::set<fs::path> others;
    for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".yaml") others.insert(entry.path().filename());
    }
    for (const DiskWrite& write : writes) others.erase(write.path.filename());
    if (others.empty()) return;
    write_remark(printable(fmt::format("{} also holds {} that this run did not write",
                                       folder.string(), counted(others.size(), "YAML file"))) +
                 "\n");
}

std::string rerender(const Matrix& matrix, const DiskTree& tree, bool force,
                     std::vector<Finding>& findings) {
    const fs::path folder = tree.locate(".ci_support");
    std::map<std::string, FilePtr> committed;
    for (const FilePtr& file : committed_job_files(matrix.inputs, tree)) {
        committed.emplace(file->name(), file);
    }
    std::vector<DiskWrite> writes;
    std::set<std::string> added;
    for (DiskWrite& write : job_file_writes(folder, matrix.jobs())) {
        const auto old = committed.extract(write.path.filename());
        if (!old) added.insert(write.path.filename());
        if (!old || old.mapped()->bytes() != write.bytes) writes.push_back(std::move(write));
    }
    const std::size_t written = writes.size();
    std::set<std::string> stale;
    for (const auto& [name, file] : committed) {
        stale.insert(name);
        writes.push_back({folder / name});
    }
    if (!force) refuse_new_names(matrix, tree, added, stale);
    const FinishedMigrators finished = finished_migrators(matrix);
    for (const FilePtr& file : finished.over) {
        writes.push_back({tree.locate(".ci_support/migrations") / file->name()});
    }
    write_atomically(writes);
    append(findings, finished.kept);

    Strings deleted;
    if (!stale.empty()) deleted.push_back(counted(stale.size(), "stale job file"));
    if (!finished.over.empty())
        deleted.push_back(counted(finished.over.size(), "finished migrator"));
    if (writes.empty() && finished.kept.empty()) return ".ci_support is up to date";
    Strings done{writes.empty() ? "no job file changes" : "wrote " + counted(written, "job file")};
    if (!deleted.empty()) done.push_back("deleted " + join_and(deleted));
    if (!finished.kept.empty()) {
        done.push_back(fmt::format("kept {} that may still be open",
                                   counted(finished.kept.size(), "migrator")));
    }
    return join(done, "; ");
}

}  // namespace varsolve
