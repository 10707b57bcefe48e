#include "lint/rule.hpp"

namespace varsolve::rules::misspelled_platform {

/// The platform that a name was meant to be. Empty for a right name, and for one that resembles
/// none: conda may have gained a platform.
std::string platform_meant_by(const std::string& name) {
    std::string meant;
    for (const Platform& platform : Platform::known()) {
        const std::string slug = platform.slug();
        if (slug == name) return {};
        if (is_near(name, slug)) meant = slug;
    }
    return meant;
}

/// Null if the name is not misspelled.
Fault* check_name(Linter& linter, const ForgeConfig::Setting& name, std::string_view effect) {
    const std::string meant = platform_meant_by(name.text);
    if (meant.empty()) return nullptr;
    Fault& fault = linter.report(name.text, name.span,
                                 fmt::format("`{}` is no platform, {}", name.text, effect));
    fault.notes = {fmt::format("did you mean {}?", meant)};
    fault.is_always_shown = true;
    return &fault;
}

void check(Linter& linter) {
    Strings made_up;
    for (const auto& [target, builder] : linter.inputs.forge().build_platforms) {
        if (Fault* fault = check_name(linter, target, "so its jobs cannot be built"))
            fault->platforms = {made_up.emplace_back(Platform::parse(target.text)->str())};
        check_name(linter, builder, "so nothing builds " + target.text);
    }
    for (const auto& provider : linter.inputs.forge().providers) {
        if (Fault* fault = check_name(linter, provider.platform, "so this provider is ignored"))
            fault->severity = Severity::Warning;
    }
    // What shows only on a platform that the slip has made up goes away with the slip.
    std::erase_if(linter.faults, [&](const Fault& fault) {
        return linter.matrix.exit() <= Exit::Failed && !fault.is_always_shown &&
               !fault.platforms.empty() &&
               std::ranges::all_of(fault.platforms,
                                   [&](const auto& name) { return contains(made_up, name); });
    });
}

extern const Rule rule{
    .name = "misspelled-platform",
    .summary = "A platform's name in conda-forge.yml is one slip away from a real one.",
    .page = R"(
For example, `linux_arch64` stands for `linux_aarch64`. Under `build_platform` it is an error: the
real platform gets no jobs, and the faults that show only on the made-up one are left out. Under
`provider` it is a warning, since the line does nothing. Correct the name.)",
    .check = check};

}  // namespace varsolve::rules::misspelled_platform
