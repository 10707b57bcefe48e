#pragma once

#include <fmt/format.h>

#include <concepts>
#include <optional>
#include <string_view>
#include <utility>

namespace varsolve {

/// Why a text does not parse, as a clause for a message. It is a literal, since most refusals are
/// never shown and must cost nothing.
struct Refusal {
    std::string_view reason;
};

/// What a parser gives. It reads like std::optional, and when it is empty it knows why.
template <class T>
class Parsed {
public:
    Parsed(T&& value) : value_(std::move(value)) {}
    Parsed(Refusal refusal) : reason_(refusal.reason) {}

    /// Empty if there is a value.
    std::string_view reason() const { return reason_; }

    bool has_value() const { return value_.has_value(); }
    explicit operator bool() const { return has_value(); }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    const T* operator->() const { return &*value_; }
    T value() && { return std::move(value_).value(); }
    T value_or(T other) && { return std::move(value_).value_or(std::move(other)); }
    operator std::optional<T>() const& { return value_; }
    operator std::optional<T>() && { return std::move(value_); }

    /// A refusal comes before every value.
    bool operator==(const Parsed& other) const { return value_ == other.value_; }
    std::weak_ordering operator<=>(const Parsed& other) const { return value_ <=> other.value_; }

private:
    std::optional<T> value_;
    std::string_view reason_;
};

/// A type that is read by `parse` and written by `str`.
template <class T>
concept Spelled = requires(const T& value) {
    { T::parse(value.str()) } -> std::same_as<Parsed<T>>;
};

}  // namespace varsolve

template <varsolve::Spelled T>
struct fmt::formatter<T> : fmt::formatter<std::string_view> {
    auto format(const T& value, fmt::format_context& context) const {
        return fmt::formatter<std::string_view>::format(value.str(), context);
    }
};
