#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"
#include "lint/selector_sites.hpp"

namespace varsolve {
namespace {

/// The lines of one key whose selectors read the variant.
struct BlindLines {
    Strings selectors;
    Strings names;
    std::vector<Label> places;
};

bool reads_variant(const Matrix& matrix, const std::string& name) {
    if (is_platform_name(name) || is_one_of(name, {"os", "environ", "build_platform"}))
        return false;
    for (const PlatformMatrix& platform : matrix.platforms) {
        if (platform.environment.contains(name)) return false;
    }
    const bool is_python = name.starts_with("py") && parse_integer(name.substr(2));
    return is_python || is_language_name(name) || is_variant_key(matrix, name);
}

std::string what_is_built(const Examination& examination, const std::string& key) {
    for (const Scene* scene : examination.rendered()) {
        const Entry* entry = scene->spec().find(key);
        if (entry == nullptr || !scene->builds(key)) continue;
        return fmt::format("on {}, {} is {} for every variant, from {}", scene->platform.platform,
                           key, values_in_words(texts(entry->values)), entry->values[0].span.str());
    }
    return {};
}

}  // namespace

void lint_blind_selectors(Examination& examination) {
    for (const SourceFile* file : selected_configs(examination.matrix)) {
        std::map<std::string, BlindLines> keys;
        for (const SelectorSite& site : file->attached<CommentSelectors>().sites) {
            for (const std::string& name : names_in(site.parsed)) {
                if (!reads_variant(examination.matrix, name)) continue;
                for (const Span line : site.lines) {
                    BlindLines& blind = keys[top_key_of(line).text];
                    add_once(blind.selectors, "[" + site.text + "]");
                    add_once(blind.names, name);
                    if (blind.places.size() < 4) blind.places.emplace_back(line, site.text);
                }
            }
        }
        for (const auto& [key, blind] : keys) {
            Finding finding{
                .rule = "selector-cannot-see-variant",
                .severity = examination.uses(key) ? Severity::Error : Severity::Warning,
                .message = fmt::format("{} chooses {} by {}, but its selectors are evaluated once, "
                                       "before {} has the variant's value",
                                       file->name(), key, values_in_words(blind.selectors),
                                       join_and(blind.names)),
                .where = blind.places[0],
                .culprits = blind.places};
            if (std::string built = what_is_built(examination, key); !built.empty())
                finding.notes.push_back(std::move(built));
            finding.notes.emplace_back(
                "put the selector on the requirement in the recipe, or zip the two keys");
            examination.add({.finding = std::move(finding), .keys = {key}});
        }
    }
}

}  // namespace varsolve
