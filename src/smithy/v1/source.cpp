#include "smithy/v1/source.hpp"

#include "syntax/template/budget.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

MappedText scalar_text(const YamlNode& scalar) {
    const std::size_t rows = std::ranges::count(scalar.text, '\n') + 1;
    return {scalar.text, std::vector<int>(rows, scalar.span.line)};
}

}  // namespace

bool is_conditional(const YamlNode& node) {
    return node.find("if") != nullptr && node.find("then") != nullptr;
}

std::vector<const YamlNode*> items_of_all_branches(const YamlNode& list) {
    std::vector<const YamlNode*> result;
    for (const YamlNode* item : list.as_list()) {
        result.push_back(item);
        if (!is_conditional(*item)) continue;
        for (const std::string_view branch : {"then", "else"})
            append(result, items_of_all_branches((*item)[branch]));
    }
    return result;
}

std::string normal_key(std::string_view name) {
    return replace_all(replace_all(name, "-", "_"), ".", "_");
}

void add_named_keys(const Expression& node, std::set<std::string>& names) {
    if (node.kind == Expression::Kind::Name) names.insert(node.name);
    if (node.kind != Expression::Kind::Call) return;
    const std::string& function = node.operands[0].name;
    if (function == "cdt") names.insert("cdt_name");
    const std::string* language =
        node.operands.size() > 1 ? node.operands[1].value.text() : nullptr;
    if (language != nullptr && is_one_of(function, {"compiler", "stdlib"})) {
        const std::string key = normal_key(*language + "_" + function);
        names.insert({key, key + "_version", "CONDA_BUILD_SYSROOT"});
    }
}

V1Source::V1Source(const SourceFile& file) : root_(AsWritten::of(file).whole()) {
    check_top_keys(root_, file);
    read(root_);
    for (const auto& [scalar, parsed] : templates_) {
        const Expression* name = name_needed_early(parsed, root_["context"]);
        if (name == nullptr || (early_read_ && early_read_->where.line <= scalar->span.line))
            continue;
        early_read_ = {
            .rule = "variant-read-too-early",
            .severity = Severity::Warning,
            .message = fmt::format("recipe.yaml works on {} where conda-smithy reads it with no "
                                   "variant, so a rerender can fail",
                                   name->name),
            .where = scalar->span,
            .notes = {fmt::format("give it a value for that pass, as in `{} | default(\"0\")`",
                                  name->name)}};
    }
}

KeySet V1Source::named_keys(const VariantSpec& spec) const {
    KeySet keys;
    for (const std::string& name : names_) add_key(keys, spec.find(name));
    return keys;
}

const Template* V1Source::template_of(const YamlNode& scalar) const {
    const auto found = templates_.find(&scalar);
    return found != templates_.end() ? &found->second : nullptr;
}

const Expression* V1Source::condition_of(const YamlNode& scalar) const {
    const auto found = conditions_.find(&scalar);
    return found != conditions_.end() ? &found->second : nullptr;
}

void V1Source::check_for_rerender() const {
    std::vector<const YamlNode*> scalars;
    for (const auto& [scalar, parsed] : templates_) scalars.push_back(scalar);
    std::ranges::sort(scalars, {}, [](const YamlNode* scalar) { return scalar->span.line; });
    for (const YamlNode* scalar : scalars)
        check_python_can_render(templates_.at(scalar), scalar->span);
}

void V1Source::read_condition(const YamlNode& scalar) {
    const Expression& parsed = conditions_[&scalar] =
        parse_expression(scalar.text, Dialect::MiniJinja);
    parsed.visit([&](const Expression& node) { add_named_keys(node, names_); });
}

void V1Source::read_skips(const YamlNode& node) {
    for (const YamlNode* item : items_of_all_branches(node)) {
        if (item->is_sequence()) {
            throw invalid("invalid-recipe", item->span,
                          "rattler-build takes no list as a condition of a skip",
                          "take the brackets off");
        }
        if (item->is_scalar() && !has_text(item->text, "${{")) {
            try {
                read_condition(*item);
            } catch (const EvalError& error) {
                if (error.kind != EvalError::Kind::Syntax)
                    throw located(error, item->span, "invalid-template", "this skip");
            }
        }
    }
}

void V1Source::read_requirements(const YamlNode& requirements) {
    for (const std::string_view section : {"build", "host", "run", "run_constraints"}) {
        for (const YamlNode* item : items_of_all_branches(requirements[section])) {
            if (!item->is_scalar() || template_of(*item) != nullptr) continue;
            check_strict_spec(item->text, item->span);
            if (!section.starts_with("run") && split_words(item->text).size() == 1)
                names_.insert(normal_key(item->text));
        }
    }
}

bool V1Source::read(const YamlNode& node) {
    bool dynamic = is_conditional(node);
    try {
        if (dynamic) read_condition(node["if"]);
        if (node.is_scalar() && has_text(node.text, "${{")) {
            const Template& parsed = templates_[&node] =
                parse_template(scalar_text(node), Dialect::MiniJinja);
            parsed.visit([&](const Expression& part) { add_named_keys(part, names_); });
            dynamic = true;
        }
    } catch (const EvalError& error) {
        throw located(error, node.span, "invalid-template", "the Jinja here", "correct this line");
    }
    check_unique_keys(node);
    for (const YamlPtr& item : node.items) {
        check_conditional(*item);
        dynamic = read(*item) || dynamic;
    }
    for (const auto& [key, value] : node.pairs) {
        dynamic = read(*value) || dynamic;
        if (key->text == "build") read_skips((*value)["skip"]);
        if (key->text == "requirements") read_requirements(*value);
        if (key->text != "variant") continue;
        // One under an `if` counts only where the recipe names the key elsewhere too.
        for (const YamlNode* used : (*value)["use_keys"].as_list())
            names_.insert(normal_key(used->text));
    }
    if (dynamic) dynamic_.insert(&node);
    return dynamic;
}

}  // namespace varsolve
