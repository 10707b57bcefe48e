
#include "smithy/variants/config_file.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/evaluate.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

bool condition_holds(const YamlNode& condition, const Names& names) {
    const Budget budget;
    const LookupNames or_false([&](auto name) { return names.find(name).value_or(false); });
    try {
        const Expression parsed = parse_expression(condition.text, Dialect::Python);
        return evaluate(parsed, or_false, Dialect::Python).truthy();
    } catch (const EvalError& error) {
        throw located(error, condition.span, "invalid-selector",
                      fmt::format("the condition `{}`", condition.text),
                      "conda-smithy reads it as Python, where every unknown name is False");
    }
}

/// conda-smithy decides only the outermost condition, and keeps both branches of an inner one.
void add_items(std::vector<YamlPtr>& out, const YamlPtr& node, const Names* names,
               Decisions& decisions) {
    for (const YamlPtr& item : node->is_sequence() ? node->items : std::vector{node}) {
        const YamlNode* condition = item->find("if");
        if (condition == nullptr) {
            if (!item->is_null()) out.push_back(item);
            continue;
        }
        const bool holds = names != nullptr && condition_holds(*condition, *names);
        for (const std::string_view branch : {"then", "else"}) {
            const auto* pair = item->find_pair(branch);
            if (pair == nullptr) continue;
            if (names == nullptr || holds == (branch == "then")) {
                add_items(out, pair->value, nullptr, decisions);
            } else {
                decisions.push_back(
                    {Decision::Cause::Condition, pair->value->span, condition->span});
            }
        }
    }
}

YamlPtr resolve_node(const YamlNode& node, const Names& names, Decisions& decisions) {
    auto result = std::make_shared<YamlNode>(node);
    for (auto& pair : result->pairs) pair.value = resolve_node(*pair.value, names, decisions);
    if (node.is_null()) result->text.clear();
    if (!node.is_sequence()) return result;
    std::vector<YamlPtr> items;
    add_items(items, result, &names, decisions);
    result->items.clear();
    for (const YamlPtr& item : items) {
        if (item->is_sequence()) {
            result->items.insert(result->items.end(), item->items.begin(), item->items.end());
        } else {
            result->items.push_back(item);
        }
    }
    return result;
}

}  // namespace

YamlPtr resolve_conditions(const SourceFile& file, const Names& names, Decisions& decisions) {
    const YamlNode& root = AsWritten::of(file).whole();
    for (const YamlPtr& group : root["zip_keys"].items) {
        if (!group->is_scalar()) continue;
        throw invalid("invalid-config", group->span,
                      "rattler-build takes zip_keys only as a list of lists",
                      "write the first key of the group as `- - KEY`");
    }
    return resolve_node(root, names, decisions);
}

}  // namespace varsolve
