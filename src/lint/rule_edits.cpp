#include "lint/rule_edits.hpp"

#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "edit/migrator_edits.hpp"
#include "edit/zip_edits.hpp"
#include "feedstock/forge_config.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kSystemVariable = "DEFAULT_LINUX_VERSION";

std::string_view unquoted(std::string_view text) {
    const bool is_quoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// The nearest value that makes the row valid, of those that any file lists for the key on any
/// platform and, for a whole number, its neighbours.
std::optional<std::string> valid_value(const Scene& scene, const JudgedRow& judged,
                                       std::string_view key) {
    Strings choices;
    if (const auto number = parse_integer(judged.row.at(key)->text)) {
        for (int step = 1; step <= 8; ++step) {
            if (*number > step) choices.push_back(std::to_string(*number - step));
            choices.push_back(std::to_string(*number + step));
        }
    }
    for (const Stage& stage : scene.platform.stages) {
        const SourceFile& file = *stage.file->source;
        for (const int definition : definitions_of(file, key)) {
            for (const int line : value_lines({&file, definition})) {
                const std::string content = split_selector(file.line(line)).content;
                if (trim(content).starts_with("- "))
                    add_once(choices, std::string(unquoted(trim(trim(content).substr(1)))));
            }
        }
    }
    const std::string& now = judged.row.at(key)->text;
    std::ranges::stable_sort(choices, std::greater{}, [&](const std::string& choice) {
        return parse_integer(now) ? 0 : std::ranges::mismatch(choice, now).in1 - choice.begin();
    });
    for (const std::string& choice : choices) {
        const Cell cell{choice, judged.row.at(key)->span};
        KeyRow row = judged.row;
        row.find(key)->second = &cell;
        const auto left = judge_row(row, scene.platform.platform, scene.rules);
        if (std::ranges::none_of(left, &Violation::impossible)) return choice;
    }
    return std::nullopt;
}

/// The systems that the selectors of a key's values offer, the pinning's default first.
Strings offered_systems(const Cell& cell) {
    Strings systems;
    for (const int line : value_lines(top_key_of(cell.span).span)) {
        const std::string selector = replace_all(selector_of({cell.span.file, line}), "'", "\"");
        const std::size_t start = selector.find(kSystemVariable);
        if (start == std::string::npos) continue;
        const auto parts = split(std::string_view(selector).substr(start), '"');
        for (std::size_t i = 2; i < parts.size(); i += 2) {
            if (!parts[i].empty() && is_digit(parts[i].back()) && !has_text(parts[i], "-"))
                add_once(systems, std::string(parts[i]));
        }
    }
    return systems;
}

Edits other_systems(const Scene& scene, const Cell& cell, const Strings& platforms) {
    const FilePtr& file = scene.matrix.inputs.forge_config;
    if (!file || !has_text(selector_of(cell.span), kSystemVariable)) return {};
    const YamlNode& settings = forge_settings(file);
    const YamlNode::Pair* block = settings.find_pair("os_version");
    Edits edits;
    for (const std::string& system : offered_systems(cell)) {
        LineEdit added{static_cast<int>(file->lines().size()) + 1, 0, {"os_version:"}};
        std::string indent = "  ";
        if (block != nullptr) {
            added = {block->key->span.line + 1};
            const std::vector<int> lines = value_lines(block->key->span);
            if (!lines.empty()) indent = indent_of(file->line(lines[0]));
        }
        Edit edit{.description = fmt::format("set os_version to {} for {} in {}", system,
                                             join_and(platforms), file->path()),
                  .chooses = true,
                  .keys = {"docker_image", "cdt_name", "c_stdlib_version"}};
        std::map<int, std::string> replaced;
        for (const std::string& name : platforms) {
            const std::string slug = replace_all(name, "-", "_");
            const YamlNode* old = settings["os_version"].find(slug);
            if (old == nullptr) {
                added.inserted.push_back(fmt::format("{}{}: {}", indent, slug, system));
                continue;
            }
            edit.where = {old->span, "", "chooses the system"};
            const auto line = replaced.try_emplace(old->span.line, file->line(old->span.line));
            std::string& text = line.first->second;
            if (const auto at = text.find(old->text, text.find(slug) + slug.size());
                at != text.npos)
                text.replace(at, old->text.size(), system);
        }
        LineEdits lines{added};
        for (const auto& [number, text] : replaced) lines.push_back({number, 1, {text}});
        edit.changes = {edit_lines(*file, std::move(lines))};
        edits.push_back(std::move(edit));
    }
    return edits;
}

Edit replace_cell(const Cell& cell, const std::string& key, const std::string& value) {
    return {.description = fmt::format("set {} to {} at {}", key, value, cell.span.str()),
            .changes = {edit_lines(*cell.span.file, {replace_in_line(cell.span, "", value)})},
            .where = cell.span,
            .chooses = true};
}

/// Restates the pinning's column in the recipe's own config, with one cell changed.
Edit override_cell(const Scene& scene, const Cell& cell, const std::string& key,
                   const std::string& value, const Strings& platforms) {
    const Inputs& inputs = scene.matrix.inputs;
    Strings column;
    for (const Cell& each : scene.platform.stages.front().spec.find(key)->values)
        column.push_back(each.span == cell.span ? value : each.text);
    const FilePtr file = inputs.local_config
                             ? inputs.local_config
                             : SourceFile::make(inputs.recipe_folder() + "conda_build_config.yaml",
                                                "", Owner::Feedstock);
    const std::string selector = selector_for(platforms, scene.matrix);
    const FileChange change = edit_lines(*file, append_values(*file, key, column, selector));
    return {.description = fmt::format("set {} to {} in {}", key, join(column, ", "), file->path()),
            .changes = {{inputs.local_config, change.after}},
            .chooses = true};
}

}  // namespace

Edits validating_edits(const Scene& scene, const JudgedRow& judged, const Violation& violation,
                       const Strings& platforms) {
    Edits edits;
    Edits last_resorts;
    const auto add = [](Edits& list, Edits more) {
        std::ranges::move(more, std::back_inserter(list));
    };
    for (const std::string& key : violation.keys) {
        const auto found = judged.row.find(key);
        if (found == judged.row.end() || found->second->span.file == nullptr) continue;
        const Cell& cell = *found->second;
        add(edits, other_systems(scene, cell, platforms));
        add(last_resorts, migrator_withdrawals(scene.matrix, cell.span, zip_of(scene.spec(), key)));
        const auto value = key != kCudaKey ? valid_value(scene, judged, key) : std::nullopt;
        if (!value) continue;
        if (cell.span.file->owner() != Owner::Pinning) {
            edits.push_back(replace_cell(cell, key, *value));
            continue;
        }
        if (scene.migrator_of(cell) == nullptr)
            edits.push_back(override_cell(scene, cell, key, *value, platforms));
        last_resorts.insert(last_resorts.begin(), replace_cell(cell, key, *value));
    }
    add(edits, std::move(last_resorts));
    return edits;
}

Edits last_supported_edits(const Scene& scene, const JudgedRow& judged,
                           const Violation& violation) {
    const SourceFile& recipe = *scene.matrix.inputs.recipe;
    const auto cuda = judged.row.find(kCudaKey);
    if (scene.matrix.inputs.is_recipe_yaml() || cuda == judged.row.end()) return {};
    const std::string& version = cuda->second->text;
    const std::string literal = parse_integer(version) ? version : '"' + version + '"';
    std::map<int, std::string> names;
    for (const Build* build : judged.builds) {
        for (const Requirement& requirement : build->requirements) {
            if (requirement.section != Requirement::Section::Run &&
                requirement.constraint.empty() && requirement.key() == violation.lower_key)
                names[requirement.span.line] = requirement.name;
        }
    }
    LineEdits lines;
    for (const auto& [number, name] : names) {
        const Span line{&recipe, number};
        const std::string content = split_selector(recipe.line(number)).content;
        if (trim(content) != "- " + name) return {};
        const auto selector = [&](std::string_view relation) {
            return both_selectors(selector_of(line),
                                  fmt::format("{} {} {}", kCudaKey, relation, literal));
        };
        lines.push_back(
            {number,
             1,
             {reselected(line, selector("!=")),
              with_selector(content + " " + violation.last_supported, selector("=="))}});
    }
    if (lines.empty()) return {};
    return {{.description = fmt::format("require {} {} for {} {} in {}", names.begin()->second,
                                        violation.last_supported, kCudaKey, version, recipe.path()),
             .changes = {edit_lines(recipe, std::move(lines))},
             .chooses = true}};
}

}  // namespace varsolve
