#pragma once

#include "index/problem.hpp"

namespace varsolve {

/// What packages are installed for. A part that is absent admits every build.
struct Target {
    std::optional<Version> cuda;
    std::optional<Version> glibc;
    /// Whether a later CUDA of the same major version may be installed, as it may in the host of a
    /// job whose compiler exports such a range.
    bool admits_later_cuda = false;
    /// A spec that holds if its package is installed; may be empty.
    std::string ceiling;
    /// A package whose builds for the CPU do not count; may be empty.
    std::string cuda_builds_of;
};

/// Why some specs cannot be installed.
struct Obstacle {
    /// Whether it is only that the channels lack the version of some indirect dependency.
    bool is_gap = false;
    /// The specs that it takes, and whether it takes the target's CUDA and its glibc.
    Strings specs;
    bool takes_cuda = false;
    bool takes_glibc = false;
    std::string message;
    Strings reasons;
};

/// A version that installs for a CUDA only because an older build of it is still there.
struct DroppedCuda {
    std::string version;
    std::int64_t working_build = 0;
    std::int64_t newest_build = 0;
};

/// Answers what one platform's index can install for a CUDA and a glibc. It solves each distinct
/// problem once, and serves one thread at a time.
class Feasibility {
public:
    using Gaps = Problem::Gaps;

    explicit Feasibility(PackageIndex& index) : index_(index) {}

    PackageIndex& index() { return index_; }
    /// Each X.Y of which the index has a toolkit package, in order.
    const std::vector<Version>& cuda_versions();
    /// Whether it has toolkit packages, but none for this CUDA.
    bool lacks_cuda(const Version& cuda);
    /// Whether some build of the package depends on a toolkit package.
    bool depends_on_cuda(const std::string& name);

    bool installs(const Strings& specs, const Target& target, Gaps gaps = Gaps::Names);
    /// Null if the specs install together. A name that the index lacks counts as installable.
    const Obstacle* obstacle(const Strings& specs, const Target& target);
    /// The newest version that the spec admits and that installs; null if there is none.
    const Version* newest(const MatchSpec& spec, const Target& target, Gaps gaps = Gaps::Names);
    /// Looks at the newest version that installs.
    std::optional<DroppedCuda> dropped_cuda(const MatchSpec& spec, const Target& target);

    /// How many problems went to the solver, apart from those that explain an obstacle.
    std::size_t solved() const { return outcomes_.size(); }

private:
    Problem problem_for(const Strings& specs, const Target& target, Gaps gaps);
    std::shared_ptr<const Package> cuda_builds(const std::string& name);
    Obstacle explain(const Strings& specs, const Target& target);

    PackageIndex& index_;
    std::optional<std::vector<Version>> cuda_versions_;
    std::map<std::string, std::shared_ptr<const Package>> cuda_builds_;
    /// By Problem::key.
    std::unordered_map<std::string, bool> outcomes_;
    std::unordered_map<std::string, Obstacle> obstacles_;
};

}  // namespace varsolve
