#include "edit/proposals.hpp"
#include "lint/selectors.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve::rules::flow_list_as_selector {

/// One line as YAML would have read it, since meta.yaml as a whole is no YAML.
struct ListLine {
    ListLine(const SourceFile& file, int line) : content(split_selector(file.line(line)).content) {
        root = read_yaml({std::string(file.line(line)), {line}}, file).root;
        root->visit([&](const YamlNode& node) {
            if (list != nullptr) return;
            if (node.is_sequence() && node.in_brackets) list = &node;
            if (!node.pairs.empty()) key = node.pairs[0].key.get();
        });
    }

    /// Then the brackets are a selector that only lacks its `#`.
    bool has_value_below() const {
        if (key == nullptr) return false;
        const SourceFile& file = *key->span.file;
        int next = key->span.line + 1;
        while (next <= std::ssize(file.lines()) && split_selector(file.line(next)).content.empty())
            ++next;
        const MappedText both{content + "\n" + std::string(file.line(next)),
                              {key->span.line, next}};
        const YamlPtr read = read_yaml(both, file).root;
        return !(read->items.empty() ? *read : *read->items[0])[key->text].is_null();
    }

    std::string content;
    YamlPtr root;
    /// Null for an item of a list.
    const YamlNode* key = nullptr;
    const YamlNode* list = nullptr;
};

/// Rewrites the list with one item on each line. The items keep their quotes.
Edits as_block_list(const ListLine& read, Span line) {
    if (read.list == nullptr) return {};
    const bool is_in_item = read.key != nullptr && read.root->is_sequence();
    const std::string indent = indent_of(line) + (is_in_item ? "    " : "  ");
    Strings lines{read.content};
    for (const YamlPtr& item : read.list->items) {
        std::string_view text = item->span.text();
        if (item->quoted && is_one_of({text.data() - 1, 1}, {"'", "\""}))
            text = {text.data() - 1, text.size() + 2};
        lines.push_back(fmt::format("{}- {}", indent, text));
    }
    return {{.description = fmt::format("write one `- value` on each line at {}", line.str()),
             .changes = {apply_edits(*line.file,
                                     {TextEdit::replace_line(*line.file, line.line, lines)})},
             .narrows = true,
             .undoes_slip = true}};
}

void check_file(Linter& linter, const SourceFile& file, bool is_config) {
    for (const Decision& decision : lists_read_as_selectors(file)) {
        const Span line = decision.asked;
        if (is_commit_message(line)) continue;
        const ListLine read(file, line.line);
        const std::string own = read.key != nullptr ? read.key->text : "";
        if ((!is_config && !is_one_of(own, {"build", "host", "run", "run_constrained"})) ||
            (own.empty() ? is_platform_name(trim(decision.decided.text()))
                         : read.has_value_below()))
            continue;
        const std::string key = is_config ? top_key_of(line) : own;
        // A render that fails on this line fails for this reason.
        Strings failures;
        std::erase_if(linter.faults, [&](const Fault& failure) {
            const bool is_caused = failure.is_fatal && failure.where.whole_line() == line;
            if (is_caused) failures.push_back("conda-smithy fails on it: " + failure.message);
            return is_caused;
        });
        Fault& fault = linter.report(
            key, {decision.decided, "read as a selector"},
            fmt::format(
                "conda-build reads the list [{}] of {} in {} as a selector, so its values are lost",
                decision.decided.text(), key, file.name()));
        fault.is_fatal = !failures.empty();
        if (!fault.is_fatal && is_config && key != "zip_keys" && !linter.uses(key))
            fault.severity = Severity::Warning;
        fault.notes = {"any [...] that ends a line is a selector, even with no `#`"};
        append(fault.notes, std::move(failures));
        fault.keys = {key};
        fault.is_slip = true;
        fault.edits = [read, line](const Strings&) { return as_block_list(read, line); };
    }
}

void check(Linter& linter) {
    for (const SourceFile* file : selected_configs(linter.matrix)) check_file(linter, *file, true);
    if (linter.inputs.recipe && !linter.inputs.is_recipe_yaml())
        check_file(linter, *linter.inputs.recipe, false);
}

extern const Rule rule{
    .name = "flow-list-as-selector",
    .summary = "A list in brackets is read as a selector, and its values are lost.",
    .page = R"(
conda-build takes any `[...]` that ends a line for a selector, even with no `#` before it. So
`hdf5: ["1.10", "1.14"]` sets nothing. It is a warning if the recipe does not use the key.

Write one `- value` on each line.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::flow_list_as_selector
