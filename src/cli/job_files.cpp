#include "cli/job_files.hpp"

#include <set>

#include "cli/output.hpp"
#include "rerender/rerender.hpp"

namespace varsolve {

void write_job_files(const fs::path& folder, const std::vector<Job>& jobs) {
    std::vector<DiskWrite> writes;
    for (const Job& job : jobs) {
        const FilePtr file = job_file_of(job);
        writes.push_back({folder / file->path(), file->bytes()});
    }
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

void write_changes(const DiskTree& tree, const std::vector<FileChange>& changes) {
    std::vector<DiskWrite> writes;
    for (const auto& [before, after] : changes) {
        const std::string& path = (after ? after : before)->path();
        if (after) {
            writes.push_back({tree.locate(path), after->bytes()});
        } else {
            // A link is deleted, not what it leads to.
            const fs::path own(path);
            writes.push_back({tree.locate(own.parent_path()) / own.filename(), std::nullopt});
        }
    }
    write_atomically(writes);
}

}  // namespace varsolve
