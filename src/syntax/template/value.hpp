#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace varsolve {

struct Arguments;
struct ListData;
struct DictData;

/// A value of a selector or a template, with Python's meaning. Lists and dicts are shared.
class Value {
public:
    struct Undefined {
        std::string name;
    };
    struct None {};
    using Function = std::function<Value(const Arguments&)>;
    /// Gives the value of a name, if it has one.
    using Lookup = std::function<std::optional<Value>(std::string_view)>;

    Value() : data_(None{}) {}
    Value(Undefined undefined) : data_(std::move(undefined)) {}
    Value(bool truth) : data_(truth) {}
    Value(int number) : data_(std::int64_t{number}) {}
    // Which of the two is std::int64_t, and which a size's signed type, depends on the system.
    Value(long number) : data_(std::int64_t{number}) {}
    Value(long long number) : data_(std::int64_t{number}) {}
    Value(double number) : data_(number) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(std::string_view text) : data_(std::string(text)) {}
    Value(const char* text) : data_(std::string(text)) {}

    static Value list(std::vector<Value> items, bool tuple = false);
    static Value dict(std::vector<std::pair<Value, Value>> items);
    /// A module or a table whose members are worked out when they are asked for.
    static Value object(Lookup members);
    static Value function(Function call);

    const Undefined* undefined() const { return std::get_if<Undefined>(&data_); }
    bool is_none() const { return std::holds_alternative<None>(data_); }
    bool is_bool() const { return std::holds_alternative<bool>(data_); }
    bool is_float() const { return std::holds_alternative<double>(data_); }
    /// Booleans count as integers, and integers as numbers.
    std::optional<std::int64_t> integer() const;
    std::optional<double> number() const;
    const std::string* text() const { return std::get_if<std::string>(&data_); }
    ListData* as_list() const { return shared<ListData>(); }
    DictData* as_dict() const { return shared<DictData>(); }
    const Function* as_function() const { return shared<Function>(); }

    bool truthy() const;
    /// Python's str() and repr().
    std::string str() const;
    std::string repr() const;
    /// Python's name for the type.
    std::string_view type_name() const;
    bool operator==(const Value& other) const { return equals(other, 0); }

private:
    template <class T>
    explicit Value(std::shared_ptr<T> shared) : data_(std::move(shared)) {}

    template <class T>
    T* shared() const {
        const auto* pointer = std::get_if<std::shared_ptr<T>>(&data_);
        return pointer != nullptr ? pointer->get() : nullptr;
    }
    bool equals(const Value& other, int depth) const;
    void append_repr(std::string& out, int depth) const;

    std::variant<Undefined, None, bool, std::int64_t, double, std::string,
                 std::shared_ptr<ListData>, std::shared_ptr<DictData>, std::shared_ptr<Function>>
        data_;
};

using Values = std::vector<Value>;

struct ListData {
    Values items;
    bool tuple = false;
    /// The names of a named tuple's items.
    std::vector<std::string> fields;
};

struct DictData {
    std::vector<std::pair<Value, Value>> items;
    /// Gives the keys that `items` lacks, for tables that are too large to fill.
    Value::Lookup fallback;
    /// Makes the result for a key that is absent, from what it would be otherwise.
    std::function<Value(std::string_view, Value)> if_absent;
    /// Whether its keys are attributes to Python.
    bool is_namespace = false;

    std::optional<Value> get(const Value& key) const;
    void set(Value key, Value value);
};

struct Arguments {
    Values positional;
    std::vector<std::pair<std::string, Value>> named;

    /// The argument at `index` or called `name`; null if it was not given.
    const Value* find(std::size_t index, std::string_view name = {}) const;
    Value get(std::size_t index, std::string_view name, Value otherwise) const;
    /// These throw EvalError if the argument is missing or has another type.
    const Value& at(std::size_t index, std::string_view name = {}) const;
    const std::string& text(std::size_t index, std::string_view name = {}) const;
    std::int64_t integer(std::size_t index, std::string_view name = {}) const;
};

/// The variables that an expression can see.
class Names {
public:
    virtual ~Names() = default;
    virtual std::optional<Value> find(std::string_view name) const = 0;
};

class LookupNames : public Names {
public:
    explicit LookupNames(Value::Lookup lookup) : lookup_(std::move(lookup)) {}
    std::optional<Value> find(std::string_view name) const override { return lookup_(name); }

private:
    Value::Lookup lookup_;
};

/// A failed evaluation. Whoever knows the file turns it into an Error.
struct EvalError : std::exception {
    enum class Kind {
        Syntax,
        /// A name has no value. In Python, `name` holds it.
        Undefined,
        /// Any other exception of Python's.
        Type,
        Unsupported,
        Limit,
    };

    EvalError(Kind how, std::string words, std::string culprit = {}, int at_line = 0)
        : kind(how), message(std::move(words)), name(std::move(culprit)), line(at_line) {}

    const char* what() const noexcept override { return message.c_str(); }

    Kind kind;
    std::string message;
    std::string name;
    /// The line in the file; 0 until it is known.
    int line;
};

}  // namespace varsolve
