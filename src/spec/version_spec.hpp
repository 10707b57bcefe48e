#pragma once

#include <optional>
#include <string>
#include <vector>

#include "spec/version.hpp"

namespace varsolve {

/// conda's version constraints: `>=1.2,<2|3.*`. A bare version means that version exactly.
class VersionSpec {
public:
    static Parsed<VersionSpec> parse(std::string_view text);

    const std::string& str() const { return text_; }
    bool matches(const Version& version) const { return root_.matches(version); }

private:
    enum class Op {
        All,
        Any,
        Equal,
        NotEqual,
        Less,
        AtMost,
        Greater,
        AtLeast,
        Prefix,
        NotPrefix,
        Compatible,
        Glob
    };
    struct Term {
        Op op = Op::All;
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
