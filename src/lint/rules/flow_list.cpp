#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "lint/rules/lints.hpp"
#include "lint/selector_sites.hpp"

namespace varsolve {
namespace {

/// Rewrites the list with one item on each line. The items keep their quotes.
Edits as_block_list(Span line, const SelectorLine& parts) {
    const std::string_view content = parts.content;
    const bool is_item = !content.ends_with(':');
    const std::size_t depth = indent_of(content).size() + (is_item ? 0 : 2) +
                              (trim_left(content).starts_with("- ") || is_item ? 2 : 0);
    LineEdit edit{line.line, 1, {std::string(content)}};
    std::string item;
    char quote = 0;
    for (const char c : std::string(parts.selector) + ",") {
        if (c == ',' && quote == 0) {
            if (!trim(item).empty())
                edit.inserted.push_back(fmt::format("{:{}}- {}", "", depth, trim(item)));
            item.clear();
            continue;
        }
        if (c == quote || (quote == 0 && (c == '"' || c == '\''))) quote = quote == 0 ? c : '\0';
        item += c;
    }
    return {{.description = fmt::format("write one `- value` on each line at {}", line.str()),
             .changes = {edit_lines(*line.file, {edit})},
             .narrows = true}};
}

void report_flow_lists(Examination& examination, const SourceFile& file, bool is_config) {
    Span line{&file, 0};
    for (const SelectorLine& parts : file.attached<SelectedText>().lines()) {
        ++line.line;
        if (parts.selector.empty() || parts.commented ||
            file.attached<CommitMessage>().has(line.line))
            continue;
        const bool is_item = trim(parts.content) == "-";
        if ((!is_item && !parts.content.ends_with(':')) || (!is_item && !value_lines(line).empty()))
            continue;
        const std::string_view own = trim(parts.content).substr(0, trim(parts.content).size() - 1);
        if (!is_config && !is_one_of(own, {"build", "host", "run", "run_constrained"})) continue;
        const std::string key = is_config ? top_key_of(line).text : std::string(own);
        if (is_item && is_platform_name(trim(parts.selector))) continue;
        const bool counts = !is_config || key == "zip_keys" || examination.uses(key);
        examination.add(
            {.finding = {.rule = "flow-list-as-selector",
                         .severity = counts ? Severity::Error : Severity::Warning,
                         .message = fmt::format("conda-build reads the list [{}] of {} in {} as a "
                                                "selector, so its values are lost",
                                                parts.selector, key, file.name()),
                         .where = {line, std::string(parts.selector), "read as a selector"},
                         .notes = {"any [...] that ends a line is a selector, even with no `#`"}},
             .keys = {key},
             .edits = [line, &parts](const Strings&) { return as_block_list(line, parts); }});
    }
}

}  // namespace

void lint_flow_lists(Examination& examination) {
    if (examination.matrix.exit() == Exit::BadCall) return;
    const Inputs& inputs = examination.matrix.inputs;
    for (const SourceFile* file : selected_configs(examination.matrix))
        report_flow_lists(examination, *file, true);
    if (inputs.recipe && !inputs.is_recipe_yaml())
        report_flow_lists(examination, *inputs.recipe, false);
}

}  // namespace varsolve
