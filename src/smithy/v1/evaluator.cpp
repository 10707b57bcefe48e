#include "smithy/v1/evaluator.hpp"

#include "syntax/template/budget.hpp"
#include "syntax/template/evaluate.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

constexpr Dialect kV1 = Dialect::MiniJinja;

template <class Work>
auto evaluated_at(const YamlNode& node, Work work) {
    try {
        Unknowns::at_line(node.span.line);
        return work();
    } catch (const EvalError& error) {
        throw located(error, node.span, "invalid-template", "the Jinja here",
                      error.kind == EvalError::Kind::Undefined
                          ? "define the name in `context` or in a variant file, on every platform"
                          : "correct this line");
    }
}

Value plain_value(const std::string& text) {
    const std::string lower = to_lower(trim(text));
    if (lower == "true" || lower == "false") return lower == "true";
    if (const auto number = parse_integer(lower)) return *number;
    return text;
}

}  // namespace

std::string V1Evaluator::text(const YamlNode& scalar) const {
    const Template* parsed = source_.template_of(scalar);
    if (parsed == nullptr) return scalar.is_null() ? "" : scalar.text;
    return evaluated_at(scalar, [&] { return render_template(*parsed, names_).text; });
}

Value V1Evaluator::context_value(const YamlNode& node) const {
    if (node.is_sequence()) {
        Values values;
        for (const YamlNode* item : items(node)) values.push_back(context_value(*item));
        return Value::list(std::move(values));
    }
    const Template* parsed = source_.template_of(node);
    if (parsed == nullptr) return node.quoted ? Value(node.text) : plain_value(node.text);
    // A template that is one expression keeps that expression's type.
    const auto is_blank = [](const Statement& statement) {
        return statement.kind == Statement::Kind::Text && trim(statement.text).empty();
    };
    const auto first = std::ranges::find_if_not(parsed->body, is_blank);
    if (first == parsed->body.end() || first->kind != Statement::Kind::Output ||
        !std::all_of(first + 1, parsed->body.end(), is_blank)) {
        const Value value = plain_value(text(node));
        return node.quoted ? displayed(value, kV1) : value;
    }
    return evaluated_at(node, [&] {
        const Value value = evaluate_defined(first->expressions[0], names_, kV1);
        if (value.undefined() != nullptr) throw type_error("an `if` in `context` needs an `else`");
        return node.quoted ? Value(displayed(value, kV1)) : value;
    });
}

void V1Evaluator::read_context() {
    for (const auto& [key, value] : source_.root()["context"].pairs)
        names_.define(key->text, context_value(*value));
    names_.end_context();
}

bool V1Evaluator::holds(const YamlNode& condition) const {
    return evaluated_at(condition, [&] {
        return Unknowns::holds(evaluate_defined(*source_.condition_of(condition), names_, kV1));
    });
}

std::vector<const YamlNode*> V1Evaluator::items(const YamlNode& list) const {
    std::vector<const YamlNode*> result;
    for (const YamlNode* item : list.as_list()) {
        if (!is_conditional(*item)) {
            result.push_back(item);
            continue;
        }
        const auto branch = items((*item)[holds((*item)["if"]) ? "then" : "else"]);
        result.insert(result.end(), branch.begin(), branch.end());
    }
    return result;
}

/// Scripts and the build string are rendered when the package is built. For now each key that
/// their templates name counts as read, whether or not its branch is taken.
void V1Evaluator::visit_deferred(const YamlNode& node) const {
    std::set<std::string> named;
    const auto add = [&](const Expression& part) { add_named_keys(part, named); };
    for (const YamlNode* item : items_of_all_branches(node)) {
        if (is_conditional(*item)) source_.condition_of((*item)["if"])->visit(add);
        if (const Template* parsed = source_.template_of(*item)) parsed->visit(add);
    }
    for (const std::string& name : named) {
        if (!names_.defines(name)) names_.read(name);
    }
    for (const YamlNode* item : items(node)) {
        for (const auto& [key, value] : item->pairs)
            key->text == "content" ? visit_deferred(*value) : visit(*value);
    }
}

void V1Evaluator::visit(const YamlNode& node) const {
    if (&node == left_out_ || !source_.is_dynamic(node)) return;
    for (const YamlNode* item : items(node)) {
        if (item->is_sequence()) visit(*item);
        if (item->is_scalar() && source_.is_dynamic(*item)) text(*item);
        for (const auto& [key, value] : item->pairs) {
            if (key->text == "script" || key->text == "string") {
                visit_deferred(*value);
            } else if (key->text == "patches" || key->text == "license_file") {
                names_.offer_build_folders(true);
                visit(*value);
                names_.offer_build_folders(false);
            } else if (is_one_of(key->text, {"noarch", "use_keys", "ignore_keys"})) {
                for (const YamlNode* each : items(*value)) require_known(text(*each), each->span);
            } else if (key->text != "skip") {
                visit(*value);
            }
        }
    }
}

void V1Evaluator::visit_without(const YamlNode& node, const YamlNode& part) const {
    V1Evaluator partial = *this;
    partial.left_out_ = &part;
    partial.visit(node);
}

/// A skip that cannot be evaluated does not hold.
bool V1Evaluator::skip_holds(const YamlNode& item) const {
    const std::string rendered = text(item);
    return evaluated_at(item, [&] {
        try {
            if (const Expression* condition = source_.condition_of(item))
                return Unknowns::holds(evaluate(*condition, names_, kV1));
            return Unknowns::holds(evaluate(parse_expression(rendered, kV1), names_, kV1));
        } catch (const EvalError& error) {
            using Kind = EvalError::Kind;
            if (error.kind == Kind::Limit || error.kind == Kind::Unsupported) throw;
            return false;
        }
    });
}

const YamlNode* V1Evaluator::holding_skip(const YamlNode& skip) const {
    const YamlNode* first = nullptr;
    for (const YamlNode* item : items(skip)) {
        if (skip_holds(*item) && first == nullptr) first = item;
    }
    return first;
}

}  // namespace varsolve
