#pragma once

#include "base/source_file.hpp"
#include "syntax/template/expression.hpp"

namespace varsolve {

struct Statement;
using Statements = std::vector<Statement>;

struct Statement {
    enum class Kind {
        Text,          ///< `text`
        Output,        ///< {{ expression }}
        If,            ///< expression; body, otherwise
        For,           ///< names; the iterable and perhaps a condition; body, otherwise
        Set,           ///< names; expression
        SetAttribute,  ///< the object's name and the attribute's; expression
        SetBlock,      ///< one name; the filters, applied to that name; body
        With,          ///< names; an expression for each; body
        Macro,         ///< `text` is its name; parameters; defaults of the last ones; body
    };

    Kind kind = Kind::Text;
    /// Where it starts, as an index into the template's line map.
    std::size_t row = 0;
    std::string text;
    Strings names;
    std::vector<Expression> expressions;
    Statements body;
    Statements otherwise;
    /// If set, it has all but the kind and the row.
    std::shared_ptr<const Statement> shared;
};

/// The outputs and assignments that have been parsed, by their text. The templates that selectors
/// make of one file have most of them in common.
struct KnownTags {
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    std::unordered_map<std::string, std::shared_ptr<const Statement>, Hash, std::equal_to<>>
        by_text;
};

/// A parsed Jinja template.
struct Template {
    Dialect dialect = Dialect::Jinja;
    Statements body;
    /// The file's line for each line of the template.
    std::vector<int> lines;

    /// Calls `visitor` on every part of every expression.
    void visit(const std::function<void(const Expression&)>& visitor) const;
    int line_at(std::size_t row) const;
};

/// Both throw EvalError, with the line set.
Template parse_template(MappedText source, Dialect dialect, KnownTags* known = nullptr);
/// Each line of the result maps to the line that wrote its first visible character. `is_needed`
/// tells which names must be defined where the template writes them; others write nothing.
MappedText render_template(const Template& parsed, const Names& names,
                           bool (*is_needed)(std::string_view) = nullptr);

}  // namespace varsolve
