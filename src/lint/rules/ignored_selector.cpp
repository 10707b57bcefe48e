#include "edit/proposals.hpp"
#include "lint/selectors.hpp"
#include "lint/skips.hpp"
#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::ignored_selector {

/// The lines on which an `if`, above them or in their Jinja, already decides where they apply.
std::set<int> conditional_lines(const SourceFile& file) {
    std::set<int> lines;
    AsWritten::of(file).root().visit([&](const YamlNode& node) {
        // A skip is a condition itself, unless it is `true`.
        for (const YamlNode* skip : node["skip"].as_list()) {
            if (to_lower(skip->text) != "true") lines.insert(skip->span.line);
        }
        if (node.find("if") == nullptr && !has_text(node.text, " if ")) return;
        for (int line = node.span.line; line <= node.span.last_line(); ++line) lines.insert(line);
    });
    return lines;
}

/// The platforms on which the line counts although its selector would have kept it off.
Strings platforms_reached(const Linter& linter, const SelectorSite& site) {
    if (!reads_known_name(linter, site.parsed)) return {};
    const bool reads_platforms_only = std::ranges::all_of(
        site.names(), [](const Expression* name) { return is_platform_name(name->name); });
    const bool is_on_skip = std::ranges::any_of(site.places, is_skip_line);
    Strings platforms;
    for (const PlatformMatrix& platform : linter.matrix.platforms) {
        // The line may be the skip that has taken the platform's jobs.
        if (platform.jobs.empty() && !platform.failure && !is_on_skip) continue;
        const SelectorNames visible(platform.platform, platform.environment);
        if (!reads_platforms_only || !evaluate_selector(site.text, visible, site.places[0]))
            platforms.push_back(platform.platform.str());
    }
    return platforms;
}

Edits as_conditions(const SourceFile& file, const std::vector<Span>& selectors) {
    const AsWritten& written = AsWritten::of(file);
    TextEdits edits;
    for (const Span& selector : selectors) {
        const std::string bare = reselected(selector, "");
        const std::string indent = indent_of(selector);
        const auto* pair = written.pair_at(selector.line);
        Strings lines;
        if (written.list_at(selector.line) != nullptr) {
            lines = {fmt::format("{}- if: {}", indent, selector.text()),
                     fmt::format("{}  then: {}", indent, trim(bare.substr(indent.size() + 1)))};
        } else if (pair != nullptr && pair->key->text == "skip" &&
                   to_lower(pair->value->text) == "true") {
            lines = {fmt::format("{}skip: {}", indent, selector.text())};
        } else if (pair != nullptr && pair->value->span.line > selector.line &&
                   file.name() == "variants.yaml") {
            lines = {bare};
        } else {
            return {};
        }
        edits.push_back(TextEdit::replace_line(file, selector.line, lines));
    }
    return {{.description = fmt::format("write the selectors in {} as conditions", file.path()),
             .changes = {apply_edits(file, std::move(edits))},
             .narrows = true,
             .undoes_slip = true}};
}

void check_file(Linter& linter, const SourceFile& file) {
    /// The selectors under one top-level key, and those of them that would have changed something.
    struct Block {
        std::vector<Span> all;
        Strings selectors;
        Strings platforms;
        std::vector<Label> places;
    };
    const SelectorSites sites = comment_selectors(file);
    const std::set<int> conditional = sites.empty() ? std::set<int>{} : conditional_lines(file);
    std::map<std::string, Block> blocks;
    for (const SelectorSite* site : sites) {
        const Strings platforms = platforms_reached(linter, *site);
        for (const Span& place : site->places) {
            if (conditional.contains(place.line)) continue;
            Block& block = blocks[top_key_of(place)];
            block.all.push_back(place);
            if (platforms.empty()) continue;
            add_once(block.selectors, "[" + site->text + "]");
            for (const std::string& name : platforms) add_once(block.platforms, name);
            if (block.places.size() < 4)
                block.places.emplace_back(place, "also counts on " + platforms[0]);
        }
    }
    for (const auto& [key, block] : blocks) {
        if (block.selectors.empty()) continue;
        Fault& fault = linter.report(
            key, block.places[0],
            fmt::format("{} under {} {} in {}, and {} nothing", join_few(block.selectors), key,
                        block.selectors.size() > 1 ? "are only comments" : "is only a comment",
                        file.name(), block.selectors.size() > 1 ? "select" : "selects"));
        if (file.name() != "variants.yaml" || !linter.uses(key)) fault.severity = Severity::Warning;
        fault.culprits = block.places;
        fault.platforms = block.platforms;
        fault.notes = {"this format takes `- if: CONDITION` with `then: VALUE`"};
        fault.keys = {key};
        fault.is_slip = true;
        fault.edits = [&file, all = block.all](const Strings&) { return as_conditions(file, all); };
    }
}

void check(Linter& linter) {
    const Inputs& inputs = linter.inputs;
    if (!inputs.recipe || !inputs.is_recipe_yaml()) return;
    check_file(linter, *inputs.recipe);
    if (inputs.variants_yaml) check_file(linter, *inputs.variants_yaml);
}

extern const Rule rule{
    .name = "ignored-selector",
    .summary = "A comment selector in recipe.yaml or variants.yaml selects nothing.",
    .page = R"(
These formats have no comment selectors, so `- 1.12  # [osx]` counts on every platform. It is an
error for a key of `variants.yaml` that the recipe uses, and otherwise a warning.

Write `- if: osx` with `then: 1.12` below it.)",
    .check = check};

}  // namespace varsolve::rules::ignored_selector
