#pragma once

#include <set>

#include "smithy/matrix.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// Jobs to hold a repair's matrix against. A job is known again by its platform and by the values
/// that a maintainer would name it by: its CUDA, Python and MPI, and what else tells it from its
/// fellows. It is the same job with another image or a newer pin.
class JobSet {
public:
    /// Keeps the jobs that no compatibility rule rejects.
    JobSet(const std::vector<const Job*>& jobs, const RuleSet& rules);

    bool empty() const { return jobs_.empty(); }
    /// Those that the matrix does not build.
    std::vector<const Job*> missing_in(const Matrix& matrix) const;
    /// How many values of a job are on one side only. With `keys`, only theirs count.
    std::size_t distance_to(const Matrix& matrix, const Strings& keys = {}) const;

private:
    /// Several if the job loops over a naming key.
    Strings names_of(const Job& job) const;
    void add_values(std::set<std::string>& values, const Job& job, const Strings& keys) const;

    std::vector<const Job*> jobs_;
    /// By platform.
    std::map<std::string, Strings> naming_keys_;
};

}  // namespace varsolve
