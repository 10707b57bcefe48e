#include "cli/job_files.hpp"

#include <fmt/core.h>

#include <set>

#include "cli/output.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {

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

}  // namespace varsolve
