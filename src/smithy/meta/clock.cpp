#include "smithy/meta/names.hpp"

#include <array>
#include <ctime>

#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

std::time_t frozen_time() {
    static const std::time_t now = std::time(nullptr);
    return now;
}

std::tm frozen_date() {
    const std::time_t now = frozen_time();
    std::tm parts{};
    gmtime_r(&now, &parts);
    return parts;
}

std::tm parsed_date(const std::string& text, const std::string& pattern) {
    std::tm parts{.tm_mday = 1};
    const char* end = strptime(text.c_str(), pattern.c_str(), &parts);
    if (end == nullptr || *end != '\0')
        throw not_supported(fmt::format("the date `{}` in the format `{}`", text, pattern));
    return parts;
}

std::string formatted_time(const std::tm& parts, const std::string& pattern) {
    std::array<char, 256> text{};
    const std::string plain = replace_all(pattern, "%f", "000000");
    const std::size_t size = std::strftime(text.data(), text.size(), plain.c_str(), &parts);
    if (size == 0 && !plain.empty()) throw not_supported("so long a format in strftime()");
    return {text.data(), size};
}

/// An object that refuses every member that `members` lacks.
Value clock_object(std::string name, Value::Lookup members) {
    return Value::object(
        [name = std::move(name), members = std::move(members)](std::string_view member) {
            if (auto value = members(member)) return value;
            throw not_supported(fmt::format("`{}.{}`", name, member));
        });
}

Value strftime_function(const std::tm& parts) {
    return Value::function(
        [=](const Arguments& given) { return formatted_time(parts, given.text(0)); });
}

Value moment(const std::tm& parts, bool with_time) {
    return clock_object("datetime", [=](std::string_view name) -> std::optional<Value> {
        static constexpr std::pair<std::string_view, const char*> kFields[] = {
            {"year", "%Y"}, {"month", "%m"},  {"day", "%d"},
            {"hour", "%H"}, {"minute", "%M"}, {"second", "%S"}};
        for (const auto& [field, pattern] : kFields) {
            if (name == field) return *parse_integer(formatted_time(parts, pattern));
        }
        if (name == "strftime") return strftime_function(parts);
        if (name != "isoformat") return std::nullopt;
        return Value::function(
            [=](const Arguments&) { return formatted_time(parts, with_time ? "%FT%T" : "%F"); });
    });
}

}  // namespace

Value datetime_module() {
    return clock_object("datetime", [](std::string_view type) -> std::optional<Value> {
        if (type == "UTC") return Value();
        if (type == "timezone") return Value::dict({{"utc", Value()}});
        if (type != "datetime" && type != "date") return std::nullopt;
        const bool with_time = type == "datetime";
        return clock_object(std::string(type), [=](std::string_view name) -> std::optional<Value> {
            if (name == "strptime") {
                return Value::function([](const Arguments& given) {
                    return moment(parsed_date(given.text(0), given.text(1)), true);
                });
            }
            if (!is_one_of(name, {"now", "utcnow", "today"})) return std::nullopt;
            return Value::function(
                [=](const Arguments&) { return moment(frozen_date(), with_time); });
        });
    });
}

Value time_module() {
    return clock_object("time", [](std::string_view name) -> std::optional<Value> {
        if (name == "strftime") return strftime_function(frozen_date());
        if (name == "time")
            return Value::function([](const Arguments&) { return double(frozen_time()); });
        if (name != "gmtime" && name != "localtime") return std::nullopt;
        return Value::function([](const Arguments& given) {
            if (!given.positional.empty()) throw not_supported("a time other than now");
            return clock_object("time", [](std::string_view) { return std::nullopt; });
        });
    });
}

}  // namespace varsolve
