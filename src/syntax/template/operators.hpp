#pragma once

#include "syntax/template/value.hpp"

/// Python's operators, conversions and methods, on values that are defined. All throw EvalError.
namespace varsolve {

/// + - * / // % **
Value arithmetic(std::string_view op, const Value& left, const Value& right);
bool less_than(const Value& left, const Value& right);
/// == != < <= > >= in, not in, is, is not
bool compare_values(std::string_view op, const Value& left, const Value& right);
/// Nothing if the index or key is absent, or the value has no items.
std::optional<Value> item_of(const Value& container, const Value& index);
Value slice_of(const Value& sequence, const Value& start, const Value& stop, const Value& step);
/// What a loop over the value yields; nothing for an undefined one.
Values elements_of(const Value& iterable);
/// int() and float(); nothing where Python raises.
std::optional<std::int64_t> to_integer(const Value& value);
std::optional<double> to_float(const Value& value);
/// `text * count`.
std::string repeated(std::string_view text, std::int64_t count);
/// `pattern % values`.
std::string percent_format(std::string_view pattern, const Value& values);
/// `pattern.format(...)`.
std::string brace_format(std::string_view pattern, const Arguments& arguments);

/// Calls one of Python's methods of str, list or dict. Nothing if the type has no such method.
std::optional<Value> call_method(const Value& self, std::string_view name,
                                 const Arguments& arguments);

/// Python's built-in function of this name, for those that selectors and Jinja offer.
std::optional<Value> builtin_function(std::string_view name);

}  // namespace varsolve
