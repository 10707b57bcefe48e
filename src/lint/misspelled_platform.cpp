#include "lint/misspelled_platform.hpp"

#include <fmt/core.h>

#include "base/spelling.hpp"
#include "feedstock/forge_config.hpp"

namespace varsolve {
namespace {

/// The platform that a name was meant to be. Empty for a right name, and for one that resembles
/// none: conda may have gained a platform.
std::string platform_meant_by(const std::string& name) {
    std::string meant;
    for (const Platform& platform : Platform::known()) {
        const std::string slug = platform.slug();
        if (slug == name) return {};
        if (same_but_for_punctuation(name, slug) || one_slip_apart(name, slug)) meant = slug;
    }
    return meant;
}

}  // namespace

std::vector<Finding> misspelled_platforms(const Inputs& inputs) {
    std::vector<Finding> findings;
    const auto check = [&](const YamlNode& name, Severity severity, std::string_view effect) {
        const std::string meant = platform_meant_by(name.text);
        if (meant.empty()) return false;
        findings.push_back({.rule = "misspelled-platform",
                            .severity = severity,
                            .message = fmt::format("`{}` is no platform, {}", name.text, effect),
                            .where = name.span,
                            .notes = {fmt::format("did you mean {}?", meant)}});
        return true;
    };
    const YamlNode& settings = forge_settings(inputs.forge_config);
    for (const auto& [target, builder] : settings["build_platform"].pairs) {
        const auto made_up = Platform::parse(target->text);
        if (check(*target, Severity::Error, "so its jobs cannot be built") && made_up)
            findings.back().platforms = {made_up->str()};
        check(*builder, Severity::Error, fmt::format("so nothing builds {}", target->text));
    }
    for (const auto& pair : settings["provider"].pairs)
        check(*pair.key, Severity::Warning, "so this provider is ignored");
    return findings;
}

}  // namespace varsolve
