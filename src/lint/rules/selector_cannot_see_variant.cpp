#include "lint/selectors.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::selector_cannot_see_variant {

/// The lines of one key whose selectors read the variant.
struct BlindLines {
    Strings selectors;
    Strings names;
    std::vector<Label> places;
};

bool reads_variant(const Linter& linter, const std::string& name) {
    if (is_platform_name(name) || is_one_of(name, {"os", "environ", "build_platform"}))
        return false;
    for (const PlatformMatrix& platform : linter.matrix.platforms) {
        if (platform.environment.contains(name)) return false;
    }
    const bool is_python = name.starts_with("py") && parse_integer(name.substr(2));
    return is_python || is_language_name(name) || is_variant_key(linter, name);
}

Strings what_is_built(const Linter& linter, const std::string& key) {
    for (const RenderedPlatform& platform : linter.platforms) {
        const Entry* entry = platform.spec().find(key);
        if (entry == nullptr || !platform.builds(key)) continue;
        return {fmt::format("on {}, {} is {} for every variant, from {}", platform.name(), key,
                            join_few(texts(entry->values)), entry->values[0].span.str())};
    }
    return {};
}

void check(Linter& linter) {
    for (const SourceFile* file : selected_configs(linter.matrix)) {
        std::map<std::string, BlindLines> keys;
        for (const SelectorSite* site : comment_selectors(*file)) {
            for (const Expression* name : site->names()) {
                if (!reads_variant(linter, name->name)) continue;
                for (const Span& place : site->places) {
                    BlindLines& blind = keys[top_key_of(place)];
                    add_once(blind.selectors, "[" + site->text + "]");
                    add_once(blind.names, name->name);
                    if (blind.places.size() < 4) blind.places.emplace_back(place);
                }
            }
        }
        for (const auto& [key, blind] : keys) {
            Fault& fault = linter.report(
                key, blind.places[0],
                fmt::format("{} chooses {} by {}, but its selectors are evaluated once, before {} "
                            "has the variant's value",
                            file->name(), key, join_few(blind.selectors), join_and(blind.names)));
            if (!linter.uses(key)) fault.severity = Severity::Warning;
            fault.culprits = blind.places;
            fault.notes = what_is_built(linter, key);
            fault.notes.emplace_back(
                "put the selector on the requirement in the recipe, or zip the two keys");
            fault.keys = {key};
        }
    }
}

extern const Rule rule{
    .name = "selector-cannot-see-variant",
    .summary = "A selector in a config tests a variant key, which has no value there yet.",
    .page = R"(
A config's selectors are evaluated once, before there are any variants. So `- 1.10  # [py==38]` in
`conda_build_config.yaml` counts for every Python or for none. It is a warning if the recipe does
not use the key.

Put the selector on the requirement in the recipe, or zip the two keys.)",
    .check = check};

}  // namespace varsolve::rules::selector_cannot_see_variant
