#include "spec/version_spec.hpp"

#include <fnmatch.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace varsolve {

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

    static constexpr std::pair<std::string_view, Op> kOperators[] = {
        {"==", Op::Equal},      {"!=", Op::NotEqual}, {"<=", Op::AtMost}, {">=", Op::AtLeast},
        {"~=", Op::Compatible}, {"<", Op::Less},      {">", Op::Greater}, {"=", Op::Prefix}};
    Op op = Op::Equal;
    for (const auto& [spelling, meaning] : kOperators) {
        if (!text.starts_with(spelling)) continue;
        op = meaning;
        text.remove_prefix(spelling.size());
        break;
    }
    text = trim(text);
    const std::string_view stem = text.substr(0, text.find_last_not_of(".*") + 1);
    if (has_text(stem, "*") && op == Op::Equal) {
        op = Op::Glob;
    } else if (text.ends_with('*')) {
        if (stem.empty()) return Term{Op::All};
        text = stem;
        if (op == Op::Equal) op = Op::Prefix;
        if (op == Op::NotEqual) op = Op::NotPrefix;
    }
    auto version = Version::parse(text);
    if (!version) return Refusal{version.reason()};
    return Term{op, std::move(*version)};
}

bool VersionSpec::Term::matches(const Version& candidate) const {
    const auto admits = [&](const Term& term) { return term.matches(candidate); };
    switch (op) {
        case Op::All:
            return std::ranges::all_of(terms, admits);
        case Op::Any:
            return std::ranges::any_of(terms, admits);
        case Op::Equal:
            return candidate == *version;
        case Op::NotEqual:
            return candidate != *version;
        case Op::Less:
            return candidate < *version;
        case Op::AtMost:
            return candidate <= *version;
        case Op::Greater:
            return candidate > *version;
        case Op::AtLeast:
            return candidate >= *version;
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
