#pragma once

#include "index/problem.hpp"
#include "index/run_exports.hpp"
#include "smithy/packages/build_plan.hpp"

/// What a build tool makes of a package's requirements once an environment is solved.
namespace varsolve {

/// Whether the package takes any run exports from one of this name.
bool takes_exports_from(const OutputPackage& package, const std::string& exporter);

/// Adds the exports that the package does not ignore, each with its kind as its `list`. `asked` is
/// the requirement that brought the exporter in.
void add_exports(JobRequirements& exported, const OutputPackage& package,
                 const JobRequirement& asked, const Record& exporter, const RunExports& exports);

/// Whether the package's own settings leave out this export.
bool ignores(const OutputPackage& package, const JobRequirement& exported);

/// Gives the package's run requirements and constraints what its build and host export:
/// conda-build's add_upstream_pins, and rattler-build's resolve_dependencies. `is_noarch` tells
/// which kinds count.
void apply_exports(OutputPackage& package, const JobRequirements& from_build,
                   const JobRequirements& from_host, bool is_noarch);

/// Works out a pin_compatible against the installed build, which may be null. Throws Error where
/// the build tool fails, and for what varsolve cannot tell.
void pin_to_installed(JobRequirement& requirement, const Record* installed, const BuildPlan& plan);

/// conda-build's get_pin_from_build and _simplify_to_exact_constraints, and then its build string.
void finalize_meta_package(OutputPackage& package, const Installation& host);

}  // namespace varsolve
