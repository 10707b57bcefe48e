
#include <utility>

#include "base/limits.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/evaluate.hpp"
#include "syntax/template/operators.hpp"
#include "syntax/template/template.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

class Scope : public Names {
public:
    explicit Scope(const Names& outer) : outer_(outer) {}

    std::optional<Value> find(std::string_view name) const override {
        const auto found = values_.find(name);
        return found != values_.end() ? found->second : outer_.find(name);
    }

    /// `name` must outlive the scope.
    void set(std::string_view name, Value value) { values_[name] = std::move(value); }

    void unpack(const Strings& names, Value value) {
        if (names.size() == 1) return set(names[0], std::move(value));
        if (Unknowns::is_marked(value)) {
            for (const std::string& name : names)
                set(name, Unknowns::result_of("unpack", {value, name}).value());
            return;
        }
        Values parts = elements_of(value);
        if (parts.size() != names.size()) {
            throw type_error(fmt::format("{} cannot be unpacked into {}",
                                         counted(parts.size(), "value"),
                                         counted(names.size(), "name")));
        }
        for (std::size_t i = 0; i < names.size(); ++i) set(names[i], std::move(parts[i]));
    }

private:
    const Names& outer_;
    std::unordered_map<std::string_view, Value> values_;
};

Value loop_state(std::int64_t index, std::int64_t length) {
    return Value::object([=](std::string_view name) -> std::optional<Value> {
        if (name == "index" || name == "index0") return index + (name == "index" ? 1 : 0);
        if (name == "revindex" || name == "revindex0")
            return length - index - (name == "revindex" ? 0 : 1);
        if (name == "first") return index == 0;
        if (name == "last") return index == length - 1;
        if (name == "length") return length;
        throw not_supported(fmt::format("loop.{}", name));
    });
}

/// An unknown list is taken to be empty, and to have one unknown item.
Values items_to_loop_over(const Value& iterable) {
    if (!Unknowns::is_marked(iterable)) return elements_of(iterable);
    if (!Unknowns::holds(iterable)) return {};
    return {Unknowns::result_of("item", {iterable}).value()};
}

class Renderer {
public:
    Renderer(const Template& parsed, const Names& names, bool (*is_needed)(std::string_view))
        : parsed_(parsed), is_needed_(is_needed), top_(names) {}

    MappedText render() {
        out_.mapped.lines.reserve(parsed_.lines.size() + 1);
        out_.mapped.text.reserve(parsed_.lines.size() * 24);
        run(parsed_.body, top_);
        return std::move(out_.mapped);
    }

private:
    using Kind = Statement::Kind;

    struct Sink {
        MappedText mapped{"", {1}};
        /// Whether the last line has nothing visible yet.
        bool blank = true;
    };

    /// Literal text moves on through the template's rows; a value stays on the row of its tag.
    void write(std::string_view text, std::size_t row, bool is_literal) {
        Budget::spend_bytes(text.size());
        out_.mapped.text += text;
        if (out_.mapped.text.size() > limits::kStringBytes)
            Budget::spend_bytes(out_.mapped.text.size());
        while (true) {
            const std::size_t end = text.find('\n');
            if (out_.blank) {
                out_.mapped.lines.back() = parsed_.line_at(row);
                // An indent is long, and what a line ends in mostly settles it.
                const std::string_view line = text.substr(0, end);
                out_.blank = line.find_last_not_of(' ') == line.npos;
            }
            if (end == std::string_view::npos) return;
            text.remove_prefix(end + 1);
            row += is_literal ? 1 : 0;
            out_.mapped.lines.emplace_back();
            out_.blank = true;
        }
    }

    Value value_of(const Expression& expression, const Scope& scope) const {
        return evaluate(expression, scope, parsed_.dialect);
    }

    Value defined(const Expression& expression, const Scope& scope) const {
        return evaluate_defined(expression, scope, parsed_.dialect);
    }

    std::string text_of(const Expression& expression, const Scope& scope) const {
        const Value value = defined(expression, scope);
        const std::string& name = expression.name;
        if (value.undefined() != nullptr && expression.kind == Expression::Kind::Name &&
            is_needed_ != nullptr && is_needed_(name)) {
            throw EvalError{EvalError::Kind::Undefined, fmt::format("`{}` is not defined", name),
                            name};
        }
        std::string text = displayed(value, parsed_.dialect);
        Unknowns::note_written(text);
        return text;
    }

    void run(const Statements& body, Scope& scope) {
        check_depth(++depth_);
        for (const Statement& statement : body) {
            try {
                Budget::spend_steps(1);
                if (statement.kind != Kind::Text) Unknowns::at_line(parsed_.line_at(statement.row));
                run(statement.shared ? *statement.shared : statement, statement.row, scope);
            } catch (EvalError& error) {
                if (error.line == 0) error.line = parsed_.line_at(statement.row);
                throw;
            }
        }
        --depth_;
    }

    void run(const Statement& s, std::size_t row, Scope& scope) {
        switch (s.kind) {
            case Kind::Text:
                return write(s.text, row, true);
            case Kind::Output:
                return write(text_of(s.expressions[0], scope), row, false);
            case Kind::If:
                return run(Unknowns::holds(defined(s.expressions[0], scope)) ? s.body : s.otherwise,
                           scope);
            case Kind::For:
                return loop(s, scope);
            case Kind::Set:
                return scope.unpack(s.names, value_of(s.expressions[0], scope));
            case Kind::SetAttribute: {
                const Value object = scope.find(s.names[0]).value_or(Value());
                if (object.as_dict() == nullptr)
                    throw syntax_error(s.names[0] + " is not a namespace");
                return object.as_dict()->set(s.names[1], value_of(s.expressions[0], scope));
            }
            case Kind::SetBlock: {
                Scope inner(scope);
                inner.set(s.names[0], capture(s.body, inner));
                return scope.set(s.names[0], value_of(s.expressions[0], inner));
            }
            case Kind::With: {
                Scope inner(scope);
                for (std::size_t i = 0; i < s.names.size(); ++i)
                    inner.set(s.names[i], value_of(s.expressions[i], scope));
                return run(s.body, inner);
            }
            case Kind::Macro:
                if (&scope != &top_) throw not_supported("a macro inside a loop or another macro");
                return scope.set(s.text, Value::function([this, &s](const Arguments& given) {
                                     return expand(s, given);
                                 }));
        }
    }

    void loop(const Statement& s, Scope& scope) {
        Values items = items_to_loop_over(defined(s.expressions[0], scope));
        if (s.expressions.size() > 1) {
            std::erase_if(items, [&](const Value& item) {
                Scope inner(scope);
                inner.unpack(s.names, item);
                return !Unknowns::holds(defined(s.expressions[1], inner));
            });
        }
        for (std::int64_t i = 0; i < std::ssize(items); ++i) {
            Budget::spend_steps(8);
            Scope inner(scope);
            inner.set("loop", loop_state(i, std::ssize(items)));
            inner.unpack(s.names, std::move(items[i]));
            run(s.body, inner);
        }
        if (!items.empty()) return;
        Scope inner(scope);
        run(s.otherwise, inner);
    }

    std::string capture(const Statements& body, Scope& scope) {
        Sink outer = std::exchange(out_, Sink{});
        run(body, scope);
        return std::exchange(out_, std::move(outer)).mapped.text;
    }

    Value expand(const Statement& macro, const Arguments& given) {
        if (given.positional.size() > macro.names.size())
            throw not_supported("a macro call with spare arguments");
        Budget::spend_steps(8 + macro.names.size());
        Scope inner(top_);
        const std::size_t required = macro.names.size() - macro.expressions.size();
        for (std::size_t i = 0; i < macro.names.size(); ++i) {
            const std::string& name = macro.names[i];
            if (given.find(i, name) != nullptr || i < required) {
                inner.set(name, given.get(i, name, Value::Undefined{name}));
            } else {
                inner.set(name, value_of(macro.expressions[i - required], inner));
            }
        }
        return capture(macro.body, inner);
    }

    const Template& parsed_;
    bool (*is_needed_)(std::string_view);
    Scope top_;
    Sink out_;
    int depth_ = 0;
};

}  // namespace

MappedText render_template(const Template& parsed, const Names& names,
                           bool (*is_needed)(std::string_view)) {
    const Budget budget;
    return Renderer(parsed, names, is_needed).render();
}

}  // namespace varsolve
