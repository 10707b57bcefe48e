#pragma once

#include "feedstock/tree.hpp"
#include "rerender/job_list.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// The path of the list that a provider runs the jobs of a build OS from; empty for a provider
/// whose files varsolve does not edit.
std::string list_path(std::string_view provider, std::string_view os);

/// The platform whose slug starts a job's name; an empty one if there is none.
Platform platform_of_job(std::string_view name);

/// A feedstock's CI files, as they stand.
class Workflows {
public:
    Workflows(const Tree& tree, std::vector<PlatformPlan> planned);

    std::vector<JobList> lists;
    /// The other CI files that name jobs: another provider's, or of a shape that is not known.
    std::vector<FilePtr> others;
    const std::vector<PlatformPlan> plans;

    bool empty() const { return lists.empty() && others.empty(); }
    /// Null if conda-forge.yml does not enable it.
    const PlatformPlan* plan_of(const Platform& platform) const;
    /// The OS that runs the entry.
    std::string os_of(const JobList& list, const ListEntry& entry) const;
    /// Whether any entry has the field, which tells how new the conda-smithy was that wrote it.
    bool has_field(std::string_view key) const;
    /// The provider that the next rerender by that conda-smithy gives the platform.
    std::string provider_of(const PlatformPlan& plan) const;
    /// One of `others` that has the whole name; null if there is none.
    const SourceFile* other_naming(std::string_view job) const;

private:
    std::string default_provider(const PlatformPlan& plan) const;
};

}  // namespace varsolve
