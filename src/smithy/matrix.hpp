#pragma once

#include <unordered_map>

#include "base/error.hpp"
#include "feedstock/inputs.hpp"
#include "smithy/jobs/job.hpp"
#include "smithy/recipe/build.hpp"
#include "smithy/variants/live_migrators.hpp"

namespace varsolve {

/// Where in a list the item for each file is.
using FilePlaces = std::unordered_map<const SourceFile*, std::size_t>;

/// One platform's render. After a failure it holds what was done before.
struct PlatformMatrix {
    Platform platform;
    /// What selectors see in os.environ.
    Environment environment;
    /// The spec after the pinning, each local file and each migrator, in the order applied.
    std::vector<Stage> stages;
    /// The last stage's spec.
    std::shared_ptr<const VariantSpace> space;
    RecipeBuilds recipe;
    /// In order of name.
    std::vector<Job> jobs;
    std::optional<Error> failure;
    FilePlaces stage_places;

    /// The builds that one of `jobs` runs.
    std::vector<const Build*> builds_of(const Job& job) const;
    /// The stage of a file; null if the render did not apply it.
    const Stage* stage_of(const SourceFile* file) const;
    /// The migrator that wrote the value, or null.
    const ConfigFile* migrator_of(const Cell& cell) const;
};

/// What conda-smithy makes of a feedstock. It keeps alive the files that its spans point to.
struct Matrix {
    Inputs inputs;
    std::vector<MigratorChoice> migrators;
    /// In order of name.
    std::vector<PlatformMatrix> platforms;
    /// A failure that belongs to no one platform.
    std::optional<Error> failure;
    /// For both copies of each of `migrators`.
    FilePlaces migrator_places;

    /// The highest exit code of any failure; Exit::Fine if there is none.
    Exit exit() const;
    bool failed() const { return exit() != Exit::Fine; }
    /// The failures and warnings, each once, with their platforms and feedstock.
    std::vector<Finding> findings() const;
    /// Every job in order of platform and name; none after a failure.
    std::vector<Job> jobs() const;
    /// On the platforms that did not fail.
    std::size_t job_count() const;
    /// Null if it was not rendered.
    const PlatformMatrix* find(std::string_view platform) const;
    /// The feedstock's migrator that `file` is a copy of, or null.
    const MigratorChoice* choice_of(const SourceFile* file) const;
    /// A note for each of these platforms that conda-forge.yml does not enable.
    std::vector<Finding> not_enabled(const std::vector<Platform>& asked) const;
    /// The file as one platform reads it, applied or not; null if it does not parse there.
    ConfigPtr config_on(const PlatformMatrix& platform, const SourceFile& file) const;
};

/// What conda-smithy's _render_ci_provider will produce, faults included. It reads nothing but
/// `inputs`, and reports a fault of the feedstock in the result instead of throwing. Safe to call
/// from many threads.
Matrix render(const Inputs& inputs);

/// The same up to each platform's `stages` and `space`, for inputs that need have no recipe.
/// It covers `inputs.platforms`, or else the feedstock's.
Matrix render_variants(const Inputs& inputs);

/// The jobs that one platform of `matrix` would have if its files had given `spec`, whose zips must
/// be whole. The result has no stages.
PlatformMatrix render_spec(const Matrix& matrix, const PlatformMatrix& platform, VariantSpec spec);

/// How conda-forge.yml has one platform built.
struct PlatformPlan {
    Platform platform;
    /// Where the job runs: another platform, if it cross-compiles.
    Platform build_platform;
    std::string provider;
    /// The line that chose the provider; none for a default.
    Span span;
    bool keeps_noarch = false;
    /// The variables that a rerender has set by the time it reaches this platform.
    Environment environment;
    /// The platform's name under build_platform, if it is there.
    Span target_span;
};

/// Every platform that the feedstock enables, in order of name, as conda-smithy's
/// _get_platforms_of_provider and _render_ci_provider find them. With `add_requested`, also any
/// other that `inputs.platforms` names.
std::vector<PlatformPlan> plan_platforms(const Inputs& inputs, bool add_requested);

}  // namespace varsolve
