#include "solve/host_needs.hpp"

#include "index/release.hpp"
#include "solve/job_rows.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kGlibcFact = "glibc";
constexpr std::string_view kImageGlibcFact = "image_glibc";

bool names_other_provider(std::string_view pin) {
    const auto release = Release::parse(pin);
    return release && (release->development || release->cuda);
}

std::optional<HostSpec> host_spec(const Requirement& requirement, const Row& row,
                                  std::span<const Lowered* const> lowered) {
    const std::string key = requirement.key();
    std::string pin = requirement.constraint == "x.x" ? "" : requirement.constraint;
    HostSpec host{.where = requirement.span};
    if (const auto cell = row.find(key); pin.empty() && cell != row.end()) {
        pin = cell->second->text;
        if (cell->second->span.file != nullptr) host.where = cell->second->span;
    }
    for (const Lowered* change : lowered) {
        if (change->key != key) continue;
        if (pin != change->to) pin = replace_all(pin, change->from, change->to);
        host.lowered = host.lowered || has_text(pin, change->to);
    }
    const auto completed = completed_pin(pin);
    if ((!pin.empty() && !completed) || names_other_provider(pin)) return std::nullopt;
    auto spec = MatchSpec::parse(requirement.name + " " + completed.value_or(""));
    if (!spec) return std::nullopt;
    host.spec = std::move(*spec);
    host.pinned = completed.has_value();
    return host;
}

}  // namespace

Target HostNeeds::target() const {
    const auto version = [](const std::optional<Fact>& fact) {
        return fact ? std::optional(fact->version) : std::nullopt;
    };
    return {version(cuda), version(glibc), admits_later_cuda};
}

HostNeeds host_needs(const Job& job, const Build& build, const PlatformMatrix& platform,
                     const RuleSet& rules, std::span<const Lowered* const> lowered) {
    const Row row = row_of_build(job, build, *platform.space);
    HostNeeds needs{.cuda = cuda_of_build(row, build, job.platform, rules),
                    .glibc = find_fact(kGlibcFact, row, job.platform, rules, &build)};
    // From 11.2 on the compiler exports its version as a floor. A recipe may pin the toolkit
    // itself.
    const auto compiler = find_fact("nvcc", row, job.platform, rules, &build);
    needs.admits_later_cuda = compiler && needs.cuda &&
                              compiler->version >= *Version::parse("11.2") &&
                              needs.cuda->version == compiler->version;
    // A cross-compiling job installs its host packages in linux-64's image.
    const auto image = find_fact(kImageGlibcFact, row, {"linux", "64"}, rules);
    if (image && needs.glibc && image->version > needs.glibc->version) {
        needs.image_glibc = image->version;
    }
    for (const Requirement& requirement : build.requirements) {
        if (requirement.section != Requirement::Section::Host) continue;
        const auto& builds = platform.recipe.builds;
        if (std::ranges::find(builds, requirement.name, &Build::output) != builds.end()) continue;
        if (auto host = host_spec(requirement, row, lowered))
            needs.specs.push_back(std::move(*host));
    }
    return needs;
}

}  // namespace varsolve
