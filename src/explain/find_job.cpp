#include "explain/find_job.hpp"

namespace varsolve {

const Job& find_job(const Matrix& matrix, std::string_view part) {
    std::string_view name = part.substr(part.rfind('/') + 1);
    if (name.ends_with(".yaml")) name.remove_suffix(std::string_view(".yaml").size());
    std::vector<const Job*> found;
    Strings all;
    Strings matching;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            if (job.name == name) return job;
            all.push_back(job.name);
            // A platform is linux-64 everywhere but in a job's name.
            if (!has_text(replace_all(job.name, "-", "_"), replace_all(name, "-", "_"))) continue;
            found.push_back(&job);
            matching.push_back(job.name);
        }
    }
    if (found.size() == 1) return *found[0];
    if (found.empty()) {
        throw bad_call(fmt::format("no job has `{}` in its name", part),
                       all.empty() ? "there are no jobs" : "the jobs are " + join_few(all));
    }
    throw bad_call(fmt::format("{} jobs have `{}` in their name", found.size(), part),
                   "they are " + join_few(matching));
}

}  // namespace varsolve
