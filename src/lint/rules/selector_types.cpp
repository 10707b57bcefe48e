#include <fmt/core.h>

#include <span>

#include "lint/rules/lints.hpp"
#include "lint/selector_sites.hpp"

namespace varsolve {
namespace {

/// A literal that the name it is compared with never equals, and how to write it.
struct Mismatch {
    std::string written;
    std::string better;
    std::string reason;
};

/// The literal as the selector spells it: 3.10 has lost its zero once it is a number.
std::string spelling_of(const SelectorSite& site, const Value& literal) {
    if (const std::string* text = literal.text()) {
        const std::string doubled = '"' + *text + '"';
        return has_text(site.text, doubled) ? doubled : "'" + *text + "'";
    }
    std::string digits = literal.str();
    for (int zeros = 0; literal.is_float() && zeros < 3; ++zeros, digits += '0') {
        if (find_word(site.text, digits) != std::string::npos) return digits;
    }
    return literal.str();
}

std::optional<Mismatch> python_mismatch(const SelectorSite& site, const Value& literal) {
    const std::string written = spelling_of(site, literal);
    if (site.is_condition || (!literal.is_float() && literal.text() == nullptr))
        return std::nullopt;
    std::string digits = literal.text() != nullptr ? *literal.text() : written;
    std::erase(digits, '.');
    if (!parse_integer(digits)) return std::nullopt;
    return Mismatch{written, digits, "py is a whole number, such as 39 or 312"};
}

/// A selector sees a value made of digits as a number, true and false as booleans, and every other
/// as text.
bool is_seen_as_text(std::string_view value) {
    return !parse_integer(value) && !is_one_of(to_lower(value), {"true", "false"});
}

std::optional<Mismatch> key_mismatch(const Examination& examination, const SelectorSite& site,
                                     const std::string& key, const Value& literal) {
    Strings values;
    for (const Scene* scene : examination.rendered()) {
        if (const Entry* entry = scene->spec().find(key)) {
            for (const Cell& cell : entry->values) add_once(values, cell.text);
        }
    }
    if (values.empty()) return std::nullopt;
    const std::string written = spelling_of(site, literal);
    if (literal.is_float() || (literal.is_none() && contains(values, "None"))) {
        if (site.is_condition && literal.is_none()) return std::nullopt;
        if (std::ranges::none_of(values, is_seen_as_text)) return std::nullopt;
        return Mismatch{written, '"' + written + '"', key + " is text"};
    }
    const std::string* text = literal.text();
    if (site.is_condition || text == nullptr || is_seen_as_text(*text) ||
        (!contains(values, *text) && std::ranges::any_of(values, is_seen_as_text)))
        return std::nullopt;
    if (parse_integer(*text))
        return Mismatch{written, *text,
                        fmt::format("a selector sees {} {} as a number", key, *text)};
    return Mismatch{written, to_lower(*text) == "true" ? "True" : "False",
                    fmt::format("a selector sees {} {} as a boolean", key, *text)};
}

void report_comparison(Examination& examination, const SelectorSite& site, const Expression& node) {
    using Kind = Expression::Kind;
    const bool is_swapped = node.operands[1].kind == Kind::Name && !has_text(node.name, "in");
    const Expression& name = node.operands[is_swapped ? 1 : 0];
    const Expression& other = node.operands[is_swapped ? 0 : 1];
    if (name.kind != Kind::Name) return;
    const bool is_list = other.kind == Kind::List || other.kind == Kind::Tuple;
    if (name.name != "py" && !is_list && !is_one_of(node.name, {"==", "!="})) return;
    for (const Expression& item : is_list ? std::span(other.operands) : std::span(&other, 1)) {
        if (item.kind != Kind::Literal) continue;
        const auto mismatch = name.name == "py"
                                  ? python_mismatch(site, item.value)
                                  : key_mismatch(examination, site, name.name, item.value);
        if (!mismatch) continue;
        // Both spellings side by side, as in (None, "None"), cover either type.
        const auto is_twin = [&](const Expression& each) {
            return &each != &item && each.kind == Kind::Literal &&
                   to_lower(each.value.str()) == to_lower(item.value.str());
        };
        if (std::ranges::any_of(other.operands, is_twin)) continue;
        Fault fault{site.finding(
            "selector-type-mismatch",
            fmt::format("`{}` in {} compares {} with {}, but {}", site.text,
                        file_name(site.lines[0]), name.name, mismatch->written, mismatch->reason))};
        fault.finding.where.mark = mismatch->written;
        fault.finding.where.label = "write " + mismatch->better;
        fault.edits = [&site, found = *mismatch](const Strings&) {
            return site.rewrite(found.written, found.better);
        };
        examination.add(std::move(fault));
    }
}

}  // namespace

void lint_selector_types(Examination& examination) {
    for (const SelectorSite* site : recipe_sites(examination.matrix.inputs)) {
        site->parsed.visit([&](const Expression& node) {
            if (node.kind == Expression::Kind::Compare) report_comparison(examination, *site, node);
        });
    }
}

}  // namespace varsolve
