#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/version.hpp"

namespace varsolve {

enum class Comparison { Equal, NotEqual, Less, AtMost, Greater, AtLeast };

/// Removes a leading operator from `text`, and the space around it.
std::optional<Comparison> take_comparison(std::string_view& text);

/// Whether the result of `left <=> right` makes the comparison true.
bool satisfies(std::weak_ordering order, Comparison comparison);

/// conda's version constraints: `>=1.2,<2|3.*`. A bare version means that version exactly.
class VersionSpec {
public:
    static Parsed<VersionSpec> parse(std::string_view text);

    const std::string& str() const { return text_; }
    bool matches(const Version& version) const { return root_.matches(version); }

private:
    enum class Op { All, Any, Compare, Prefix, NotPrefix, Compatible, Glob };
    struct Term {
        Op op = Op::All;
        Comparison comparison = Comparison::Equal;
        std::optional<Version> version;
        std::vector<Term> terms;
        bool matches(const Version& candidate) const;
    };

    static Parsed<Term> parse_list(std::string_view& rest, Op op, int depth);
    static Parsed<Term> parse_term(std::string_view& rest, int depth);

    std::string text_;
    Term root_;
};

}  // namespace varsolve
