#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"
#include "lint/selector_sites.hpp"
#include "smithy/variants/selector_names.hpp"

namespace varsolve {
namespace {

/// Whether an `if` above the line, or in it, already decides where it applies.
bool is_under_condition(Span line) {
    const std::string_view own = line.file->line(line.line);
    if (has_text(own, "if:") || has_text(own, " if ")) return true;
    std::size_t depth = indent_of(own).size() + (trim_left(own).starts_with('-') ? 1 : 0);
    while (--line.line > 0 && depth > 0) {
        const std::string_view text = line.file->line(line.line);
        if (trim(text).empty() || indent_of(text).size() >= depth) continue;
        if (trim_left(text).starts_with("- if:")) return true;
        if (!trim_left(text).starts_with("- ")) depth = indent_of(text).size();
    }
    return false;
}

/// The platforms on which the line counts although its selector would have kept it off.
Strings platforms_reached(const Examination& examination, const SelectorSite& site) {
    const Strings names = names_in(site.parsed);
    const auto is_known = [&](const std::string& name) {
        return is_platform_name(name) || is_language_name(name) ||
               is_variant_key(examination.matrix, name);
    };
    Strings platforms;
    if (std::ranges::none_of(names, is_known)) return platforms;
    for (const Scene& scene : examination.scenes) {
        const PlatformMatrix& platform = scene.platform;
        if (platform.jobs.empty() && !platform.failure) continue;
        const SelectorNames visible(platform.platform, platform.environment);
        if (!std::ranges::all_of(names, is_platform_name) ||
            !evaluate_selector(site.text, visible, site.lines[0]))
            platforms.push_back(platform.platform.str());
    }
    return platforms;
}

Edits as_conditions(const SourceFile& file, const std::vector<Span>& lines) {
    LineEdits edits;
    for (const Span line : lines) {
        const std::string bare = reselected(line, "");
        const std::string_view indent = indent_of(bare);
        const std::string_view item = trim_left(bare);
        const std::string selector(selector_of(line));
        if (item.starts_with("- ")) {
            edits.push_back({line.line,
                             1,
                             {fmt::format("{}- if: {}", indent, selector),
                              fmt::format("{}  then: {}", indent, trim_left(item.substr(1)))}});
        } else if (to_lower(item) == "skip: true") {
            edits.push_back({line.line, 1, {fmt::format("{}skip: {}", indent, selector)}});
        } else if (item.ends_with(':') && file.name() == "variants.yaml") {
            edits.push_back({line.line, 1, {bare}});
        } else {
            return {};
        }
    }
    return {{.description = fmt::format("write the selectors in {} as conditions", file.path()),
             .changes = {edit_lines(file, std::move(edits))},
             .narrows = true}};
}

void report_comments(Examination& examination, const SourceFile& file) {
    struct Block {
        std::vector<Span> lines;
        Strings selectors;
        Finding finding;
    };
    std::map<std::string, Block> blocks;
    for (const SelectorSite& site : file.attached<CommentSelectors>().sites) {
        const Strings platforms = platforms_reached(examination, site);
        for (const Span line : site.lines) {
            if (is_under_condition(line)) continue;
            Block& block = blocks[top_key_of(line).text];
            block.lines.push_back(line);
            if (platforms.empty()) continue;
            add_once(block.selectors, "[" + site.text + "]");
            for (const std::string& name : platforms) add_once(block.finding.platforms, name);
            if (block.finding.culprits.size() < 4)
                block.finding.culprits.emplace_back(line, site.text,
                                                    "also counts on " + platforms[0]);
        }
    }
    for (auto& [key, block] : blocks) {
        if (block.selectors.empty()) continue;
        Finding& finding = block.finding;
        finding.rule = "ignored-selector";
        if (file.name() != "variants.yaml" || !examination.uses(key))
            finding.severity = Severity::Warning;
        finding.message = fmt::format("{} under {} is only a comment in {}, and selects nothing",
                                      values_in_words(block.selectors), key, file.name());
        finding.where = finding.culprits[0];
        finding.notes = {"this format takes `- if: CONDITION` with `then: VALUE`"};
        examination.add({.finding = std::move(finding),
                         .keys = {key},
                         .edits = [&file, lines = block.lines](const Strings&) {
                             return as_conditions(file, lines);
                         }});
    }
}

}  // namespace

void lint_ignored_selectors(Examination& examination) {
    const Inputs& inputs = examination.matrix.inputs;
    if (inputs.is_recipe_yaml()) {
        report_comments(examination, *inputs.recipe);
        if (inputs.variants_yaml) report_comments(examination, *inputs.variants_yaml);
    } else if (inputs.variants_yaml) {
        examination.add({{.rule = "ignored-config",
                          .severity = Severity::Warning,
                          .message = "variants.yaml is not read beside meta.yaml",
                          .where = Span{inputs.variants_yaml.get(), 1},
                          .notes = {"move its keys to conda_build_config.yaml"}}});
    }
}

}  // namespace varsolve
