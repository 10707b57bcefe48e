#include <span>

#include "lint/known_keys.hpp"
#include "lint/selectors.hpp"

namespace varsolve::rules::selector_type_mismatch {

/// How to write a literal that the name it is compared with never equals, and why.
struct Mismatch {
    std::string better;
    std::string reason;
};

std::optional<Mismatch> python_mismatch(const SelectorSite& site, const Expression& literal) {
    const std::string* text = literal.value.text();
    if (site.is_condition || (!literal.value.is_float() && text == nullptr)) return std::nullopt;
    // As a number, 3.10 has lost its zero.
    const std::string digits =
        replace_all(text != nullptr ? *text : site.spelling(literal), ".", "");
    if (!parse_integer(digits)) return std::nullopt;
    return Mismatch{digits, "py is a whole number, such as 39 or 312"};
}

/// A selector sees a value made of digits as a number, true and false as booleans, and every other
/// as text.
bool is_seen_as_text(std::string_view value) {
    return !parse_integer(value) && !is_one_of(to_lower(value), {"true", "false"});
}

std::optional<Mismatch> key_mismatch(const Linter& linter, const SelectorSite& site,
                                     const std::string& key, const Expression& literal) {
    const std::set<std::string>& values = linter.shared<KnownKeys>().values(key);
    if (values.empty()) return std::nullopt;
    const bool has_texts = std::ranges::any_of(values, is_seen_as_text);
    if (literal.value.is_float() || (literal.value.is_none() && contains(values, "None"))) {
        if (!has_texts) return std::nullopt;
        const std::string_view meant = literal.value.is_none() ? "None" : site.spelling(literal);
        return Mismatch{fmt::format("\"{}\"", meant), key + " is text"};
    }
    const std::string* text = literal.value.text();
    if (site.is_condition || text == nullptr || is_seen_as_text(*text) ||
        (!contains(values, *text) && has_texts))
        return std::nullopt;
    if (parse_integer(*text))
        return Mismatch{*text, fmt::format("a selector sees {} {} as a number", key, *text)};
    return Mismatch{to_lower(*text) == "true" ? "True" : "False",
                    fmt::format("a selector sees {} {} as a boolean", key, *text)};
}

void check_comparison(Linter& linter, const SelectorSite& site, const Expression& node) {
    using Kind = Expression::Kind;
    const bool is_swapped = node.operands[1].kind == Kind::Name && !has_text(node.name, "in");
    const Expression& name = node.operands[is_swapped ? 1 : 0];
    const Expression& other = node.operands[is_swapped ? 0 : 1];
    if (name.kind != Kind::Name) return;
    const bool is_list = other.kind == Kind::List || other.kind == Kind::Tuple;
    if (name.name != "py" && !is_list && !is_one_of(node.name, {"==", "!="})) return;
    for (const Expression& item : is_list ? std::span(other.operands) : std::span(&other, 1)) {
        if (item.kind != Kind::Literal) continue;
        const auto mismatch = name.name == "py" ? python_mismatch(site, item)
                                                : key_mismatch(linter, site, name.name, item);
        if (!mismatch) continue;
        // Both spellings side by side, as in (None, "None"), cover either type.
        const auto is_twin = [&](const Expression& each) {
            return &each != &item && each.kind == Kind::Literal &&
                   to_lower(each.value.str()) == to_lower(item.value.str());
        };
        if (std::ranges::any_of(other.operands, is_twin)) continue;
        Fault& fault =
            site.report(linter, fmt::format("`{}` in {} compares {} with {}, but {}", site.text,
                                            site.places[0].file_name(), name.name,
                                            site.spelling(item), mismatch->reason));
        site.correct(fault, site.spelling(item), mismatch->better, "write " + mismatch->better);
    }
}

void check(Linter& linter) {
    for (const SelectorSite* site : recipe_sites(linter.inputs)) {
        site->parsed.visit([&](const Expression& node) {
            if (node.kind == Expression::Kind::Compare) check_comparison(linter, *site, node);
        });
    }
}

extern const Rule rule{
    .name = "selector-type-mismatch",
    .severity = Severity::Warning,
    .summary = "A selector compares values of unlike types, so its answer never changes.",
    .page = R"(
For example, `cuda_compiler_version == 11.2` compares text with a number, and `py < 3.10` compares
310 with 3.1. Write `"11.2"` and `310`.)",
    .check = check};

}  // namespace varsolve::rules::selector_type_mismatch
