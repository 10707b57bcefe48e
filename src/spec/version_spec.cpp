#include "spec/version_spec.hpp"

#include <fnmatch.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace varsolve {

std::optional<Comparison> take_comparison(std::string_view& text) {
    static constexpr std::pair<std::string_view, Comparison> kSpellings[] = {
        {"==", Comparison::Equal},   {"!=", Comparison::NotEqual}, {"<=", Comparison::AtMost},
        {">=", Comparison::AtLeast}, {"<", Comparison::Less},      {">", Comparison::Greater},
        {"=", Comparison::Equal}};
    text = trim(text);
    for (const auto& [spelling, comparison] : kSpellings) {
        if (!text.starts_with(spelling)) continue;
        text = trim(text.substr(spelling.size()));
        return comparison;
    }
    return std::nullopt;
}

bool satisfies(std::weak_ordering order, Comparison comparison) {
    using enum Comparison;
    if (std::is_lt(order))
        return comparison == Less || comparison == AtMost || comparison == NotEqual;
    if (std::is_eq(order))
        return comparison == Equal || comparison == AtMost || comparison == AtLeast;
    return comparison == Greater || comparison == AtLeast || comparison == NotEqual;
}

Parsed<VersionSpec> VersionSpec::parse(std::string_view text) {
    std::string_view rest = text;
    auto root = parse_list(rest, Op::Any, 0);
    if (!root) return Refusal{root.reason()};
    if (rest.starts_with(')')) return Refusal{"a `)` closes nothing"};
    if (!rest.empty()) return Refusal{"a `,` or `|` is missing beside a bracket"};
    VersionSpec spec;
    spec.text_ = trim(text);
    spec.root_ = std::move(*root);
    return spec;
}

Parsed<VersionSpec::Term> VersionSpec::parse_list(std::string_view& rest, Op op, int depth) {
    Term list{op};
    while (true) {
        auto term = op == Op::Any ? parse_list(rest, Op::All, depth) : parse_term(rest, depth);
        if (!term) return term;
        list.terms.push_back(std::move(*term));
        rest = trim_left(rest);
        if (!rest.starts_with(op == Op::Any ? '|' : ',')) break;
        rest.remove_prefix(1);
    }
    if (list.terms.size() == 1) return std::move(list.terms[0]);
    return list;
}

Parsed<VersionSpec::Term> VersionSpec::parse_term(std::string_view& rest, int depth) {
    rest = trim_left(rest);
    if (rest.starts_with('(')) {
        rest.remove_prefix(1);
        if (depth >= limits::kNesting) return Refusal{"its brackets are nested too deeply"};
        auto inner = parse_list(rest, Op::Any, depth + 1);
        if (!inner) return inner;
        if (!rest.starts_with(')')) return Refusal{"a `(` is not closed"};
        rest.remove_prefix(1);
        return inner;
    }
    std::string_view text = rest.substr(0, rest.find_first_of(",|()"));
    rest.remove_prefix(text.size());

    Op op = text.starts_with('=') && !text.starts_with("==") ? Op::Prefix : Op::Compare;
    Comparison comparison = Comparison::Equal;
    if (text.starts_with("~=")) {
        op = Op::Compatible;
        text = trim(text.substr(2));
    } else {
        comparison = take_comparison(text).value_or(comparison);
    }
    const bool exact = op == Op::Compare && comparison == Comparison::Equal;
    const std::string_view stem = text.substr(0, text.find_last_not_of(".*") + 1);
    if (has_text(stem, "*") && exact) {
        op = Op::Glob;
    } else if (text.ends_with('*')) {
        if (stem.empty()) return Term{Op::All};
        text = stem;
        if (exact) op = Op::Prefix;
        if (comparison == Comparison::NotEqual) op = Op::NotPrefix;
    }
    auto version = Version::parse(text);
    if (!version) return Refusal{version.reason()};
    return Term{op, comparison, std::move(*version)};
}

bool VersionSpec::Term::matches(const Version& candidate) const {
    const auto admits = [&](const Term& term) { return term.matches(candidate); };
    switch (op) {
        case Op::All:
            return std::ranges::all_of(terms, admits);
        case Op::Any:
            return std::ranges::any_of(terms, admits);
        case Op::Compare:
            return satisfies(candidate <=> *version, comparison);
        case Op::Prefix:
            return candidate.starts_with(*version);
        case Op::NotPrefix:
            return !candidate.starts_with(*version);
        case Op::Compatible:
            return candidate >= *version &&
                   candidate.starts_with(version->truncated(version->size() - 1));
        case Op::Glob:
            return ::fnmatch(version->str().c_str(), candidate.str().c_str(), 0) == 0;
    }
    return false;
}

}  // namespace varsolve
