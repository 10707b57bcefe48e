#pragma once

#include <map>
#include <optional>

#include "smithy/recipe/pin_call.hpp"
#include "smithy/variants/entry.hpp"

namespace varsolve {

/// A requirement as one job has it, with its pin applied.
struct JobRequirement {
    /// `Other` holds run constraints and run exports.
    enum class Section { Build, Host, Run, Test, Other };
    static constexpr std::pair<Section, std::string_view> kSections[] = {{Section::Build, "build"},
                                                                         {Section::Host, "host"},
                                                                         {Section::Run, "run"},
                                                                         {Section::Test, "test"}};

    Section section = Section::Run;
    std::string name;
    std::string constraint;
    /// Where the recipe asks for it.
    Span span;
    /// The variant key that gives the constraint; empty if none does.
    std::string key;
    /// That key's value, or the output that pin_subpackage names.
    Span pinned_by;
    /// For compiler() and stdlib(): the key that names the package, such as c_compiler.
    std::string toolchain;
    std::optional<PinCall> pin;
    /// For an exact pin_subpackage: the OutputPackage::identity() of what it names.
    std::string pinned_package;
    /// For such a pin that could name several builds: the keys in which they differ.
    Strings undecided_keys;
    /// Why the constraint is not final; empty if it is.
    std::string open;
    /// In `Other`: kRunConstraints, or a kind of run export such as "weak". In `Test`: "build" for
    /// what is installed for the build platform.
    std::string_view list;
    /// In `Test`: which of the package's test environments it is for.
    std::size_t test = 0;
    /// The package whose run exports have added it; empty if the recipe has it.
    std::string exporter;
    /// Of `CHANNEL::NAME`.
    std::string channel;

    static constexpr std::string_view kRunConstraints = "run_constraints";
    static constexpr std::string_view kExportKinds[] = {"weak", "strong", "noarch",
                                                        "weak_constrains", "strong_constrains"};

    /// A requirement as the recipe's template has written it.
    static JobRequirement parse(Section section, std::string_view text, Span span);
    std::string spec() const;
    /// Whether the recipe spells the constraint out.
    bool is_literal() const { return !constraint.empty() && key.empty() && !pin; }
};

using JobRequirements = std::vector<JobRequirement>;

struct BuildPlan;

/// One file that a job uploads.
struct OutputPackage {
    std::string name;
    std::string version;
    /// The build string, with a `*` for each part that is not known.
    std::string build;
    /// Why `build` has a `*`; empty if it has none.
    std::string open;
    /// Seven digits; empty if it is not known, or if conda-build gives the package none.
    std::string hash;
    /// The JSON that is hashed, without what run exports may add.
    std::string hash_input;
    /// Whether the build string holds the hash.
    bool is_hashed = true;
    /// The job's platform, or "noarch".
    std::string subdir;
    /// Of its name, and of its `build: string:` if it has one.
    Span span;
    Span string_span;
    /// The keys that it uses.
    std::map<std::string, Cell, std::less<>> variant;
    /// Run exports add to `host` and `run` when the package is built.
    JobRequirements requirements;
    /// Null unless its environments are to be solved.
    std::shared_ptr<const BuildPlan> plan;

    /// "NAME-VERSION-BUILD".
    std::string file_name() const;
    /// The same for two packages of one subdir just when they get one file name.
    std::string identity() const;
    /// Whether packages of other recipes may add to its `run`.
    bool takes_run_exports() const;
    /// Null if it does not use the key.
    const Cell* value(std::string_view key) const;
    /// The first of that name in the section, or null.
    const JobRequirement* find(JobRequirement::Section section, std::string_view wanted) const;
};

using OutputPackages = std::vector<OutputPackage>;

/// "build", "host", "run" or "test".
std::string_view to_string(JobRequirement::Section section);

/// The same, or "run_constraints", or a kind of export as in "run_exports/weak".
std::string list_of(const JobRequirement& requirement);

}  // namespace varsolve
