#include "syntax/template/evaluate.hpp"

#include "syntax/template/budget.hpp"
#include "syntax/template/operators.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

EvalError undefined_error(const std::string& name) {
    return {EvalError::Kind::Undefined, fmt::format("`{}` is not defined", name), name};
}

const Value& require_defined(const Value& value, Dialect dialect) {
    // An `if` with no `else` gives an undefined value with no name, which is allowed everywhere.
    const auto* missing = value.undefined();
    if (dialect == Dialect::MiniJinja && missing != nullptr && !missing->name.empty()) {
        throw undefined_error(missing->name);
    }
    return value;
}

/// MiniJinja orders values of unlike types by type instead of failing.
int type_rank(const Value& value) {
    if (value.is_none()) return 0;
    if (value.number()) return 1;
    return value.text() != nullptr ? 2 : 3;
}

/// The unknown result of an operation, if its subject or an argument holds an unknown value.
std::optional<Value> unknown_result(const Expression& e, std::string_view name,
                                    const Value& subject, const Arguments& given = {}) {
    if (!Unknowns::any()) return std::nullopt;
    Values operands{subject};
    append(operands, given.positional);
    for (const auto& [key, value] : given.named) append(operands, {key, value});
    return Unknowns::result_of(fmt::format("{} {}", static_cast<int>(e.kind), name), operands);
}

std::optional<Value> unknown_of_pair(const Expression& e, const Value& left, const Value& right) {
    return Unknowns::any() ? unknown_result(e, e.name, left, {Values{right}}) : std::nullopt;
}

class Evaluator {
public:
    Evaluator(const Names& names, Dialect dialect) : names_(names), dialect_(dialect) {}

    Value operator()(const Expression& expression) const {
        Budget::spend_steps(1);
        Value value = compute(expression);
        if (const auto* text = value.text()) Budget::spend_bytes(text->size());
        return value;
    }

    Value defined(const Expression& expression) const {
        Value value = (*this)(expression);
        require_defined(value, dialect_);
        return value;
    }

private:
    using Kind = Expression::Kind;

    Value compute(const Expression& e) const {
        const auto& operands = e.operands;
        switch (e.kind) {
            case Kind::Literal:
                return e.value;
            case Kind::Name:
                return look_up(e.name);
            case Kind::List:
            case Kind::Tuple:
                return Value::list(arguments(e, 0).positional,
                                   e.kind == Kind::Tuple && dialect_ != Dialect::MiniJinja);
            case Kind::Dict:
                return make_dict(arguments(e, 0).positional);
            case Kind::Attribute:
                return attribute(defined(operands[0]), e);
            case Kind::Item:
                return item(e);
            case Kind::Slice:
                return slice(e);
            case Kind::Call:
                return call(e);
            case Kind::Filter:
                return filter(e);
            case Kind::Test:
                return test(e);
            case Kind::Keyword:
                return (*this)(operands[0]);
            case Kind::Not:
                return !Unknowns::holds(defined(operands[0]));
            case Kind::Negate: {
                const Value value = defined(operands[0]);
                if (auto unknown = unknown_result(e, "", value)) return std::move(*unknown);
                return value.undefined() != nullptr ? value : arithmetic("-", 0, value);
            }
            case Kind::And:
            case Kind::Or: {
                Value left = Unknowns::tested(defined(operands[0]));
                return Unknowns::holds(left) == (e.kind == Kind::Or) ? left : (*this)(operands[1]);
            }
            case Kind::Binary:
                return binary(e);
            case Kind::Compare:
                return compare(e);
            case Kind::Conditional:
                if (Unknowns::holds(defined(operands[0]))) return (*this)(operands[1]);
                return operands.size() > 2 ? (*this)(operands[2]) : Value::Undefined{};
        }
        return {};
    }

    Value test(const Expression& e) const {
        const Value subject = Unknowns::tested((*this)(e.operands[0]));
        const Arguments given = arguments(e, 1);
        if (auto unknown = unknown_result(e, e.name, subject, given)) return std::move(*unknown);
        return apply_test(e.name, subject, given);
    }

    Value filter(const Expression& e) const {
        const Expression& subject = e.operands[0];
        Value value = e.name == "default" ? (*this)(subject) : defined(subject);
        // What one of these filters gives is markup to Jinja, which does not escape it again.
        if (is_one_of(e.name, {"e", "escape"}) && subject.kind == Kind::Filter &&
            is_one_of(subject.name, {"e", "escape", "forceescape", "safe", "tojson"}))
            return value;
        const Arguments given = arguments(e, 1);
        if (is_one_of(e.name, {"default", "d"})) {
            value = Unknowns::tested(std::move(value));
            if (!Unknowns::is_marked(value)) return apply_filter(e.name, value, given, dialect_);
        }
        if (auto unknown = unknown_result(e, e.name, value, given)) return std::move(*unknown);
        return apply_filter(e.name, value, given, dialect_);
    }

    Value look_up(const std::string& name) const {
        if (auto value = names_.find(name)) return std::move(*value);
        const bool offered =
            dialect_ == Dialect::Python
                ? name != "namespace"
                : dialect_ == Dialect::Jinja && is_one_of(name, {"range", "dict", "namespace"});
        if (auto function = offered ? builtin_function(name) : std::nullopt) return *function;
        if (dialect_ == Dialect::Python) throw undefined_error(name);
        return Value::Undefined{name};
    }

    static Value make_dict(const Values& flat) {
        Value dict = Value::dict({});
        for (std::size_t i = 0; i + 1 < flat.size(); i += 2)
            dict.as_dict()->set(flat[i], flat[i + 1]);
        return dict;
    }

    Arguments arguments(const Expression& call, std::size_t first) const {
        Arguments result;
        if (call.operands.size() > first + 1)
            result.positional.reserve(call.operands.size() - first);
        for (std::size_t i = first; i < call.operands.size(); ++i) {
            const Expression& operand = call.operands[i];
            if (operand.kind == Kind::Keyword) {
                result.named.emplace_back(operand.name, (*this)(operand));
            } else {
                result.positional.push_back((*this)(operand));
            }
        }
        return result;
    }

    static Value absent(const Value& container, const Value& key, Value otherwise) {
        const DictData* dict = container.as_dict();
        if (dict == nullptr || !dict->if_absent) return otherwise;
        return dict->if_absent(key.str(), std::move(otherwise));
    }

    Value attribute(const Value& object, const Expression& e) const {
        const std::string& name = e.name;
        if (Unknowns::is_marked(object)) return unknown_result(e, name, object).value();
        // conda-build's stand-in for an undefined name gives None for every attribute.
        if (object.undefined() != nullptr) return {};
        if (auto value = item_of(object, name)) return std::move(*value);
        if (dialect_ != Dialect::Python) return absent(object, name, Value::Undefined{name});
        throw type_error(fmt::format("{} has no attribute `{}`", object.type_name(), name));
    }

    Value item(const Expression& e) const {
        Value container = defined(e.operands[0]);
        if (container.undefined() != nullptr) return container;
        const Value index = (*this)(e.operands[1]);
        if (Unknowns::is_marked(container) || Unknowns::is_marked(index))
            return unknown_result(e, "", container, {Values{index}}).value();
        if (auto value = item_of(container, index)) return std::move(*value);
        if (dialect_ != Dialect::Python)
            return absent(container, index, Value::Undefined{fmt::format("[{}]", index.repr())});
        throw type_error(
            fmt::format("this {} has no item {}", container.type_name(), index.repr()));
    }

    Value slice(const Expression& e) const {
        const Values parts = arguments(e, 0).positional;
        if (require_defined(parts[0], dialect_).undefined() != nullptr) return parts[0];
        if (std::ranges::any_of(parts, Unknowns::is_marked))
            return unknown_result(e, "", {}, {parts}).value();
        return slice_of(parts[0], parts[1], parts[2], parts[3]);
    }

    Value call(const Expression& e) const {
        const Expression& callee = e.operands[0];
        if (callee.kind != Kind::Attribute) {
            const Value function = defined(callee);
            const Arguments given = arguments(e, 1);
            // A pin keeps the name of its package, whatever its bounds are.
            if (!callee.name.starts_with("pin_")) {
                if (auto unknown = unknown_result(e, callee.name, function, given))
                    return std::move(*unknown);
            }
            return invoke(function, given, callee.name);
        }
        const Value object = defined(callee.operands[0]);
        if (const auto* missing = object.undefined()) {
            throw EvalError{EvalError::Kind::Type,
                            fmt::format("`{}` is not defined yet, so it has no {}()", missing->name,
                                        callee.name),
                            missing->name};
        }
        const Arguments given = arguments(e, 1);
        if (!only_stores_or_fetches(object, callee.name, given)) {
            if (auto unknown = unknown_result(e, callee.name, object, given))
                return std::move(*unknown);
        }
        if (dialect_ != Dialect::MiniJinja) {
            if (auto result = call_method(object, callee.name, given)) {
                const bool has_no_default = callee.name == "get" && given.positional.size() == 1;
                return has_no_default && result->is_none() ? absent(object, given.at(0), {})
                                                           : std::move(*result);
            }
        }
        const Value function = attribute(object, callee);
        if (function.undefined() != nullptr && dialect_ == Dialect::MiniJinja) {
            throw type_error(
                fmt::format("recipe.yaml has no method {}(); use a filter", callee.name));
        }
        return invoke(function, given, callee.name);
    }

    /// Whether a method of a list or a dict does the same whatever the values in it are.
    static bool only_stores_or_fetches(const Value& object, std::string_view method,
                                       const Arguments& given) {
        if (object.as_list() != nullptr) return is_one_of(method, {"append", "extend", "insert"});
        return object.as_dict() != nullptr &&
               (given.positional.empty() || !Unknowns::is_marked(given.positional[0]));
    }

    static Value invoke(const Value& function, const Arguments& given, const std::string& name) {
        if (function.undefined() != nullptr) return function;
        if (function.as_function() == nullptr)
            throw type_error(fmt::format("`{}` is not a function", name));
        return (*function.as_function())(given);
    }

    Value binary(const Expression& e) const {
        const Value left = defined(e.operands[0]);
        const Value right = defined(e.operands[1]);
        if (e.name == "~") return displayed(left, dialect_) + displayed(right, dialect_);
        // Joining keeps the known parts, such as a requirement's name.
        const bool joins =
            e.name == "+" && ((left.text() != nullptr && right.text() != nullptr) ||
                              (left.as_list() != nullptr && right.as_list() != nullptr));
        if (!joins) {
            if (auto unknown = unknown_of_pair(e, left, right)) return std::move(*unknown);
        }
        const bool formats = e.name == "%" && left.text() != nullptr;
        for (const Value* operand : {&left, &right}) {
            if (operand->undefined() == nullptr || formats) continue;
            if (e.name == "-") throw undefined_error(operand->undefined()->name);
            return *operand;
        }
        return arithmetic(e.name, left, right);
    }

    Value compare(const Expression& e) const {
        const Value left = Unknowns::tested(defined(e.operands[0]));
        const Value right = Unknowns::tested(defined(e.operands[1]));
        if (Unknowns::any() && e.name == "!=") {
            // One assumption then serves both `a == b` and `a != b`.
            if (const auto equal = unknown_result(e, "==", left, {Values{right}}))
                return !Unknowns::holds(*equal);
        }
        if (auto unknown = unknown_of_pair(e, left, right)) return std::move(*unknown);
        const bool orders = e.name[0] == '<' || e.name[0] == '>';
        if (orders && left.undefined() != nullptr) return left;
        if (orders && right.undefined() != nullptr) return right;
        if (dialect_ == Dialect::MiniJinja) {
            if (orders && type_rank(left) != type_rank(right)) {
                return compare_values(e.name, type_rank(left), type_rank(right));
            }
            if (e.name.ends_with("in") && right.text() != nullptr) {
                return compare_values(e.name, displayed(left, dialect_), right);
            }
        }
        return compare_values(e.name, left, right);
    }

    const Names& names_;
    Dialect dialect_;
};

}  // namespace

Value evaluate(const Expression& expression, const Names& names, Dialect dialect) {
    return Evaluator(names, dialect)(expression);
}

Value evaluate_defined(const Expression& expression, const Names& names, Dialect dialect) {
    return Evaluator(names, dialect).defined(expression);
}

}  // namespace varsolve
