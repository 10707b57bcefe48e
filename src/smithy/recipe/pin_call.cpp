#include "smithy/recipe/pin_call.hpp"

#include "base/text.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kPinMark = "*pin;";
constexpr const char* kWholeVersion = "x.x.x.x.x.x";

std::string bound_text(const Value& value) {
    return value.is_none() || value.undefined() != nullptr ? "" : value.str();
}

}  // namespace

PinCall PinCall::of_meta_yaml(std::string_view function, const Arguments& given) {
    PinCall call{.is_subpackage = function == "pin_subpackage"};
    // pin_compatible takes two literal bounds before the patterns.
    const std::size_t first = call.is_subpackage ? 1 : 3;
    call.lower = bound_text(given.get(first, "min_pin", kWholeVersion));
    call.upper = bound_text(given.get(first + 1, "max_pin", "x"));
    call.exact = given.get(call.is_subpackage ? 3 : 6, "exact", false).truthy();
    if (!call.is_subpackage) {
        call.floor = bound_text(given.get(1, "lower_bound", {}));
        call.ceiling = bound_text(given.get(2, "upper_bound", {}));
    }
    return call;
}

PinCall PinCall::of_recipe_yaml(std::string_view function, const Arguments& given) {
    return {.is_subpackage = function == "pin_subpackage",
            .exact = given.get(3, "exact", false).truthy(),
            .lower = bound_text(given.get(1, "lower_bound", kWholeVersion)),
            .upper = bound_text(given.get(2, "upper_bound", "x")),
            .build = bound_text(given.get(4, "build", {}))};
}

std::string PinCall::mark() const {
    return fmt::format("{}{:d};{:d};{};{};{};{};{};", kPinMark, is_subpackage, exact, lower, upper,
                       build, floor, ceiling);
}

std::optional<PinCall> PinCall::read(std::string_view constraint) {
    const std::size_t at = constraint.find(kPinMark);
    if (at == std::string_view::npos) return std::nullopt;
    const auto fields = split(constraint.substr(at + kPinMark.size()), ';');
    if (fields.size() != 8) return PinCall{.is_reworked = true};
    return PinCall{.is_subpackage = fields[0] == "1",
                   .exact = fields[1] == "1",
                   .lower = std::string(fields[2]),
                   .upper = std::string(fields[3]),
                   .build = std::string(fields[4]),
                   .floor = std::string(fields[5]),
                   .ceiling = std::string(fields[6]),
                   .rest = std::string(fields[7]),
                   .is_reworked = at > 0};
}

}  // namespace varsolve
