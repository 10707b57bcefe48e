#include <set>
#include <span>
#include "lint/rule.hpp"
#include "smithy/v1/source.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve::rules::template_type_mismatch {

using Kind = Expression::Kind;

/// An expression of the recipe's Jinja, or a condition of recipe.yaml.
struct Use {
    const Expression& expression;
    Span line;
    /// Whether only its truth counts.
    bool is_test = false;
    /// Whether selector-type-mismatch also reads it.
    bool is_condition = false;
};

class Checker {
public:
    explicit Checker(Linter& linter) : linter_(linter), recipe_(*linter.inputs.recipe) {}

    void check_meta_yaml() {
        MappedText text;
        for (const SelectorLine& line : recipe_.attached<SelectedText>().lines()) {
            text.text.append(line.content).append(line.content.ends_with('\n') ? "" : "\n");
            text.lines.push_back(static_cast<int>(text.lines.size()) + 1);
        }
        try {
            const Template parsed = parse_template(std::move(text), Dialect::Jinja);
            note_definitions(parsed.body);
            check_body(parsed, parsed.body, nullptr);
        } catch (const EvalError&) {
            // With every selector true the blocks need not nest. The render reports real faults.
            return;
        }
    }

    void check_recipe_yaml() {
        const auto& source = recipe_.attached<V1Source>();
        for (const auto& [key, value] : source.root()["context"].pairs) {
            Values values = context_values(source, *value);
            own_[key->text] = std::move(values);
        }
        source.root().visit([&](const YamlNode& node) {
            if (const Template* parsed = source.template_of(node))
                check_body(*parsed, parsed->body, &node);
            if (const Expression* condition = source.condition_of(node))
                check_use({*condition, node.span, true, true});
        });
    }

private:
    static constexpr std::size_t kMostOutcomes = 256;

    static Value plain(const std::string& text) {
        if (is_one_of(to_lower(text), {"true", "false"})) return to_lower(text) == "true";
        if (const auto number = parse_integer(text)) return *number;
        return text;
    }

    /// What an expression can give. Empty if that takes more than a test or a choice.
    Values outcomes(const Expression& node) {
        if (node.kind == Kind::Literal) return {node.value};
        if (node.kind == Kind::Name) return values_of(node.name);
        if (node.kind == Kind::Compare || node.kind == Kind::Not)
            return {Value(true), Value(false)};
        if (node.kind != Kind::Conditional || node.operands.size() < 3) return {};
        Values values = outcomes(node.operands[1]);
        Values others = outcomes(node.operands[2]);
        if (values.empty() || others.empty() || values.size() + others.size() > kMostOutcomes)
            return {};
        append(values, std::move(others));
        return values;
    }

    /// A template that is one expression keeps that expression's type, unless it is in quotes or
    /// under `>-`.
    Values context_values(const V1Source& source, const YamlNode& node) {
        if (!node.is_scalar()) return {};
        const Template* parsed = source.template_of(node);
        if (parsed == nullptr) return {node.quoted ? Value(node.text) : plain(node.text)};
        const Expression* only = nullptr;
        for (const Statement& statement : parsed->body) {
            if (statement.kind == Statement::Kind::Text && trim(statement.text).empty()) continue;
            if (statement.kind != Statement::Kind::Output || only != nullptr) return {};
            only = statement.expressions.data();
        }
        if (only == nullptr) return {};
        Values values = outcomes(*only);
        for (Value& value : values) {
            if (node.quoted && value.text() == nullptr) value = Value(to_lower(value.str()));
        }
        return values;
    }

    /// A name that is once set to something with no known outcomes is not judged.
    void note_definitions(const Statements& body) {
        for (const Statement& statement : body) {
            for (const std::string& name : statement.names) {
                const bool is_plain =
                    statement.kind == Statement::Kind::Set && statement.names.size() == 1;
                Values values = is_plain ? outcomes(statement.expressions[0]) : Values{};
                const auto [place, is_new] = own_.try_emplace(name);
                if (values.empty() || place->second.size() > kMostOutcomes) {
                    place->second.clear();
                } else if (is_new || !place->second.empty()) {
                    append(place->second, std::move(values));
                }
            }
            note_definitions(statement.body);
            note_definitions(statement.otherwise);
        }
    }

    /// Each value that the name can have, with the type that a template sees.
    const Values& values_of(const std::string& name) {
        const auto [place, is_new] = own_.try_emplace(name);
        if (!is_new) return place->second;
        const bool v1 = linter_.inputs.is_recipe_yaml();
        for (const RenderedPlatform& platform : linter_.platforms) {
            const Entry* entry = platform.spec().find(name);
            if (entry == nullptr) continue;
            for (const Cell& cell : entry->values) {
                const bool is_typed = v1 && (cell.type != Cell::Type::Text ||
                                             is_one_of(cell.text, {"true", "false"}));
                place->second.push_back(is_typed ? plain(cell.text) : Value(cell.text));
            }
        }
        return place->second;
    }

    void check_body(const Template& parsed, const Statements& body, const YamlNode* node) {
        for (const Statement& statement : body) {
            const Span line =
                node != nullptr ? node->span : Span{&recipe_, parsed.line_at(statement.row)};
            for (const Expression& expression : statement.expressions)
                check_use({expression, line, statement.kind == Statement::Kind::If});
            check_body(parsed, statement.body, node);
            check_body(parsed, statement.otherwise, node);
        }
    }

    void check_use(const Use& use) {
        // In `key and key != "None"` the first only asks whether there is such a key.
        std::set<std::string_view> compared;
        use.expression.visit([&](const Expression& node) {
            if (node.kind == Kind::Test && node.name == "none") check_none(use, node.operands[0]);
            if (node.kind != Kind::Compare) return;
            node.visit([&](const Expression& part) { compared.insert(part.name); });
            check_comparison(use, node);
        });
        if (use.is_test) check_truth(use, use.expression, compared);
        use.expression.visit([&](const Expression& node) {
            if (node.kind == Kind::Conditional || node.kind == Kind::Not)
                check_truth(use, node.operands[0], compared);
        });
    }

    void check_truth(const Use& use, const Expression& node,
                     const std::set<std::string_view>& compared) {
        if (node.kind == Kind::And || node.kind == Kind::Or) {
            for (const Expression& operand : node.operands) check_truth(use, operand, compared);
        }
        if (node.kind != Kind::Name || compared.contains(node.name)) return;
        for (const Value& value : values_of(node.name)) {
            const std::string* text = value.text();
            if (text == nullptr || !is_one_of(to_lower(*text), {"false", "no", "off", "0", "none"}))
                continue;
            linter_
                .report(node.name, use.line,
                        fmt::format("{} tests {} as a boolean, but it is text, and \"{}\" is true "
                                    "like any other",
                                    recipe_.name(), node.name, *text))
                .notes = {fmt::format("write `{} != \"{}\"`", node.name, *text)};
            return;
        }
    }

    static std::string_view type_in_words(const Value& value) {
        return value.text() != nullptr ? "text" : value.is_bool() ? "a boolean" : "a number";
    }

    /// A key's None is text, and so never Jinja's own.
    void check_none(const Use& use, const Expression& name) {
        if (name.kind != Kind::Name) return;
        const auto is_none_text = [](const Value& value) {
            return value.text() != nullptr && *value.text() == "None";
        };
        bool has_both_spellings = false;
        use.expression.visit([&](const Expression& node) {
            has_both_spellings = has_both_spellings || is_none_text(node.value);
        });
        const Values& values = values_of(name.name);
        if (has_both_spellings || std::ranges::none_of(values, is_none_text) ||
            std::ranges::all_of(values, is_none_text) ||
            std::ranges::any_of(values, &Value::is_none))
            return;
        linter_
            .report(name.name, use.line,
                    fmt::format("{} compares {} with None, but it is text, so the answer never "
                                "changes",
                                recipe_.name(), name.name))
            .notes = {"compare it with \"None\", in quotes"};
    }

    void check_comparison(const Use& use, const Expression& node) {
        const bool is_swapped = node.operands[1].kind == Kind::Name && !has_text(node.name, "in");
        const Expression& name = node.operands[is_swapped ? 1 : 0];
        const Expression& other = node.operands[is_swapped ? 0 : 1];
        if (name.kind != Kind::Name) return;
        const Values& values = values_of(name.name);
        const bool is_list = other.kind == Kind::List || other.kind == Kind::Tuple;
        const Expression* odd = nullptr;
        for (const Expression& item : is_list ? std::span(other.operands) : std::span(&other, 1)) {
            if (item.kind != Kind::Literal) continue;
            if (item.value.is_none()) {
                if (!use.is_condition) check_none(use, name);
                continue;
            }
            const auto is_alike = [&](const Value& value) {
                return (value.text() != nullptr) == (item.value.text() != nullptr);
            };
            if (values.empty() || std::ranges::any_of(values, is_alike)) return;
            odd = &item;
        }
        const bool is_ordering = has_text(node.name, "<") || has_text(node.name, ">");
        if (odd == nullptr || (use.is_condition && odd->value.is_float() && !is_ordering)) return;
        linter_
            .report(name.name, use.line,
                    fmt::format("{} compares {} with {}, but it is {}, so the answer never changes",
                                recipe_.name(), name.name, type_in_words(odd->value),
                                type_in_words(values[0])))
            .notes = {fmt::format("{} is {} here", name.name, values[0].repr())};
    }

    Linter& linter_;
    const SourceFile& recipe_;
    std::map<std::string, Values> own_;
};

void check(Linter& linter) {
    if (!linter.inputs.recipe || linter.platforms.empty()) return;
    Checker checker(linter);
    linter.inputs.is_recipe_yaml() ? checker.check_recipe_yaml() : checker.check_meta_yaml();
}

extern const Rule rule{
    .name = "template-type-mismatch",
    .severity = Severity::Warning,
    .summary = "Jinja takes text for a boolean or a number, or the other way round.",
    .page = R"(
In the Jinja of `meta.yaml` every variant value is text, so `{% if with_mpi %}` also holds for `false`,
and `level == 1` never does. Write `with_mpi == "true"` and `level == "1"`. Likewise
`cuda_compiler_version != None` always holds: write `"None"`.

In `recipe.yaml`, `true` and `false` are booleans, and bare digits in `variants.yaml` or
`context` are a number. There `with_mpi == "true"` never holds. Compare versions with `match()`. A
variable that is set to `"false" if ... else "true"` is text, and so always true. So is any
`context` value in quotes or under `>-`.)",
    .check = check};

}  // namespace varsolve::rules::template_type_mismatch
