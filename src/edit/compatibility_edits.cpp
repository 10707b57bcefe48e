
#include "edit/proposals.hpp"
#include "solve/facts.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kSystemVariable = "DEFAULT_LINUX_VERSION";

/// "a and b", with parentheses where they are needed. `left` may be empty.
std::string both_selectors(std::string_view left, const std::string& right) {
    if (left.empty()) return right;
    return has_text(left, " or ") ? fmt::format("({}) and {}", left, right)
                                  : fmt::format("{} and {}", left, right);
}

/// The nearest value that makes the row valid, of those that any file lists for the key on any
/// platform and, for a whole number, its neighbours.
std::optional<std::string> valid_value(const PlatformMatrix& platform, const RuleSet& rules,
                                       const Row& row, std::string_view key) {
    const std::string& now = row.text(key);
    Strings choices;
    if (const auto number = parse_integer(now)) {
        for (int step = 1; step <= 8; ++step) {
            if (*number > step) choices.push_back(std::to_string(*number - step));
            choices.push_back(std::to_string(*number + step));
        }
    }
    for (const Stage& stage : platform.stages) {
        for (const auto* definition : AsWritten::of(*stage.file->source).definitions(key)) {
            for (const YamlPtr& item : definition->value->items) {
                if (item->is_scalar()) add_once(choices, item->text);
            }
        }
    }

    std::ranges::stable_sort(choices, std::greater{}, [&](const std::string& choice) {
        return parse_integer(now) ? 0 : std::ranges::mismatch(choice, now).in1 - choice.begin();
    });
    for (const std::string& choice : choices) {
        const Cell cell{choice, row.at(key)->span};
        Row changed = row;
        changed.at(key) = &cell;
        const auto left = judge_row(changed, platform.platform, rules);
        if (std::ranges::none_of(left, &Violation::impossible)) return choice;
    }
    return std::nullopt;
}

/// The systems that the selectors of a key's values offer, the pinning's default first.
Strings offered_systems(const Cell& cell) {
    Strings systems;
    for (const int line :
         value_lines(AsWritten::of(*cell.span.file).definition_at(cell.span.line)->key->span)) {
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

Edits other_systems(const Inputs& inputs, const Cell& cell, const Strings& platforms) {
    if (inputs.is_bare() || !has_text(selector_of(cell.span), kSystemVariable)) return {};
    const SourceFile& file = *inputs.forge_config;
    const auto* block = AsWritten::of(file).root().find_pair("os_version");
    const bool has_lines = block != nullptr && block->value->is_mapping();
    Edits edits;
    for (const std::string& system : offered_systems(cell)) {
        Edit edit{.description = fmt::format("set os_version to {} for {} in {}", system,
                                             join_and(platforms), file.path()),
                  .chooses = true,
                  .keys = {"docker_image", "cdt_name", "c_stdlib_version"}};
        TextEdits changes;
        Strings added = block != nullptr ? Strings{} : Strings{"os_version:"};
        for (const std::string& name : platforms) {
            const std::string slug = replace_all(name, "-", "_");
            if (const auto old = inputs.forge().os_versions.find(slug);
                old != inputs.forge().os_versions.end()) {
                edit.where = {old->second.span, "chooses the system"};
                changes.push_back({old->second.span, system});
            } else {
                added.push_back(fmt::format(
                    "{}{}: {}", has_lines ? indent_of(block->value->span) : "  ", slug, system));
            }
        }
        const int above =
            block != nullptr ? block->key->span.line : static_cast<int>(file.lines().size());
        changes.push_back(TextEdit::insert_lines(file, above + 1, added));
        edit.changes = {apply_edits(file, std::move(changes))};
        edits.push_back(std::move(edit));
    }
    return edits;
}

Edit replace_cell(const Cell& cell, const std::string& key, const std::string& value) {
    return {.description = fmt::format("set {} to {} at {}", key, value, cell.span.str()),
            .changes = {apply_edits(*cell.span.file, {{cell.span, value}})},
            .where = cell.span,
            .chooses = true};
}

/// Restates the pinning's column in the recipe's own config, with one cell changed.
Edit override_cell(const Matrix& matrix, const Cell& cell, const std::string& key,
                   const std::string& value, const Strings& platforms) {
    const Inputs& inputs = matrix.inputs;
    Strings column;
    for (const Cell& each : matrix.find(platforms.front())->stages.front().spec.find(key)->values)
        column.push_back(each.span == cell.span ? value : each.text);
    const FilePtr file = inputs.local_config
                             ? inputs.local_config
                             : SourceFile::make(inputs.recipe_folder() + "conda_build_config.yaml",
                                                "", Owner::Feedstock);
    const std::string selector = selector_for(platforms, matrix);
    const FileChange change = apply_edits(*file, append_values(*file, key, column, selector));
    return {.description = fmt::format("set {} to {} in {}", key, join(column, ", "), file->path()),
            .changes = {{inputs.local_config, change.after}},
            .chooses = true};
}

Edits pin_for_one_cuda(const Inputs& inputs, const Verdict& verdict, const Violation& violation) {
    const SourceFile& recipe = *inputs.recipe;
    const auto cuda = verdict.row.find(kCudaKey);
    if (inputs.is_recipe_yaml() || cuda == verdict.row.end()) return {};
    const std::string& version = cuda->second->text;
    const std::string literal = parse_integer(version) ? version : '"' + version + '"';
    std::map<int, std::string> names;
    for (const Build* build : verdict.builds) {
        for (const Requirement& requirement : build->requirements) {
            if (requirement.section != Requirement::Section::Run &&
                requirement.constraint.empty() && requirement.key() == violation.lower_key)
                names[requirement.span.line] = requirement.name;
        }
    }
    TextEdits lines;
    for (const auto& [number, name] : names) {
        const Span line{&recipe, number};
        const std::string content = split_selector(recipe.line(number)).content;
        if (trim(content) != "- " + name) return {};
        const auto selector = [&](std::string_view relation) {
            return both_selectors(selector_of(line),
                                  fmt::format("{} {} {}", kCudaKey, relation, literal));
        };
        lines.push_back(TextEdit::replace_line(
            recipe, number,
            {reselected(line, selector("!=")),
             with_selector(content + " " + violation.last_supported, selector("=="))}));
    }
    if (lines.empty()) return {};
    return {{.description = fmt::format("require {} {} for {} {} in {}", names.begin()->second,
                                        violation.last_supported, kCudaKey, version, recipe.path()),
             .changes = {apply_edits(recipe, std::move(lines))},
             .chooses = true}};
}

}  // namespace

Edits validating_edits(const Matrix& matrix, const RuleSet& rules, const Row& row,
                       const Violation& violation, const Strings& platforms) {
    const PlatformMatrix& platform = *matrix.find(platforms.front());
    Edits edits;
    Edits last_resorts;
    for (const std::string& key : violation.keys) {
        if (!row.contains(key) || row.at(key)->span.file == nullptr) continue;
        const Cell& cell = *row.at(key);
        append(edits, other_systems(matrix.inputs, cell, platforms));
        append(last_resorts,
               migrator_withdrawals(matrix, cell.span, platform.space->spec().zip_of(key)));
        const auto value = key != kCudaKey ? valid_value(platform, rules, row, key) : std::nullopt;
        if (!value) continue;
        if (cell.span.file->owner() != Owner::Pinning) {
            edits.push_back(replace_cell(cell, key, *value));
            continue;
        }
        if (platform.migrator_of(cell) == nullptr)
            edits.push_back(override_cell(matrix, cell, key, *value, platforms));
        last_resorts.insert(last_resorts.begin(), replace_cell(cell, key, *value));
    }
    append(edits, std::move(last_resorts));
    return edits;
}

Edits last_supported_edits(const Matrix& matrix, const Verdict& verdict,
                           const Violation& violation) {
    Edits edits = pin_for_one_cuda(matrix.inputs, verdict, violation);
    const Cell* pin = verdict.row.cell(violation.lower_key);
    const Cell* cuda = verdict.row.cell(kCudaKey);
    if (pin == nullptr || cuda == nullptr || pin->span.file->owner() != Owner::Feedstock)
        return edits;
    // The config's own value may change where no other CUDA would be taken down with it.
    for (const Job& job : matrix.jobs()) {
        for (const Cell& other : job.find(kCudaKey) != nullptr ? *job.find(kCudaKey) : Cells{}) {
            if (is_digit(other.text[0]) && other.text != cuda->text) return edits;
        }
    }
    edits.push_back(replace_cell(*pin, violation.lower_key, violation.last_supported));
    return edits;
}

}  // namespace varsolve
