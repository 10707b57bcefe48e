#include "base/near_names.hpp"
#include "lint/known_keys.hpp"
#include "lint/rule.hpp"
#include "lint/section_keys.hpp"
#include "lint/selectors.hpp"
#include "lint/unheard_keys.hpp"

namespace varsolve::rules::misspelled_key {

void offer_key(Fault& fault, const Strings& meant) {
    fault.where.remark = fmt::format("did you mean {}?", join(meant, " or "));
    fault.offer({fault.where,
                 fmt::format("write {} in {}", meant[0], fault.where.file->path()),
                 {{fault.where, meant[0]}},
                 meant.size() == 1});
}

void check_variant_key(Linter& linter, const UnheardKey& unheard) {
    const auto& [written, span, values, meant, platforms] = unheard;
    const std::string& key = meant[0];
    Fault& fault = linter.report(
        written, span,
        fmt::format("the key {} in {} matches nothing, so {} does not get {}", written,
                    span.file_name(), key, values.empty() ? "zipped" : join_few(values)));
    if (!same_but_for_punctuation(written, key)) fault.severity = Severity::Warning;
    for (const RenderedPlatform& platform : linter.platforms) {
        const Entry* real = platform.spec().find(key);
        if (real == nullptr || !fault.notes.empty()) continue;
        fault.notes = {fmt::format("{} stays at {}, from {}", key, join_few(texts(real->values)),
                                   real->span.str())};
    }
    fault.keys = {key, written};
    fault.platforms = platforms;
    offer_key(fault, meant);
}

void check_sections(Linter& linter, const SourceFile& file, const std::vector<SectionKey>& keys) {
    std::map<std::string_view, NearNames> sections;
    for (const SectionKey& each : keys) sections[each.section].add(each.key);
    for (const OutlineLine& line : Outline::of(file).lines()) {
        const auto section = line.key.empty() ? std::nullopt : section_of(line);
        const auto known = section ? sections.find(*section) : sections.end();
        if (known == sections.end() || known->second.has(std::string(line.key))) continue;
        const Strings meant = known->second.near(line.key, 3);
        if (meant.empty()) continue;
        offer_key(linter.report(line.key, Span::of(file, line.number, line.key),
                                fmt::format("the key {} in {} matches nothing, so it is not read",
                                            line.key, file.name())),
                  meant);
    }
}

/// In a rerender, Jinja gives an empty text for a name that nothing defines.
void check_template_names(Linter& linter, const SourceFile& recipe) {
    const KnownKeys& known = linter.shared<KnownKeys>();
    const Strings& read = template_names(recipe);
    for (const OutlineLine& line : Outline::of(recipe).lines()) {
        const std::size_t open = line.content.find("{{");
        if (open == std::string_view::npos) continue;
        const std::string_view inner =
            trim(line.content.substr(open + 2, line.content.find("}}") - open - 2));
        const std::string name(inner);
        if (!std::ranges::binary_search(read, name) || name == to_upper(name) || known.has(name) ||
            is_platform_name(name) || is_language_name(name) || is_set_by_jinja(recipe, name))
            continue;
        const Strings meant = known.near(name, 3);
        if (meant.empty()) continue;
        Fault& fault =
            linter.report(name, Span::of(recipe, line.number, inner),
                          fmt::format("{} reads {}, which nothing defines", recipe.name(), name));
        fault.severity = Severity::Warning;
        offer_key(fault, meant);
    }
}

void check(Linter& linter) {
    if (linter.inputs.recipe && !linter.inputs.is_recipe_yaml() && linter.inputs.pinning)
        check_template_names(linter, *linter.inputs.recipe);
    for (const UnheardKey& unheard : linter.shared<UnheardKeys>().keys) {
        if (!unheard.meant.empty()) check_variant_key(linter, unheard);
    }
    for (const auto& [file, keys] : sectioned_files(linter.inputs))
        check_sections(linter, *file, keys);
}

extern const Rule rule{.name = "misspelled-key",
                       .summary = "A key matches nothing, and is very like one that is read.",
                       .page = R"(
Its value is never used, as with `libjpegturbo` for `libjpeg_turbo` in a config, `skpi` or `{{ mip }}` in the recipe
or `use_locale` in a migrator. For a variant key it is an error when only case or punctuation
differs, and a warning for a slip of one letter. Correct the key.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::misspelled_key
