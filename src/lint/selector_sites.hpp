#pragma once

#include "lint/fault.hpp"
#include "syntax/template/expression.hpp"

namespace varsolve {

/// One selector or condition, with every line of a file that has it.
struct SelectorSite {
    std::string text;
    Expression parsed;
    std::vector<Span> lines;
    /// An `if` or a `skip` of the v1 formats.
    bool is_condition = false;

    /// The first line, with the others as culprits.
    Finding finding(std::string rule, std::string message) const;
    /// Writes `to` for `from` in each line's selector.
    Edits rewrite(std::string_view from, std::string_view to) const;
};

/// The lines of a migrator's commit_message, whose selectors are examples for the reader.
struct CommitMessage {
    explicit CommitMessage(const SourceFile& file);
    bool has(int line) const { return line >= first && line <= last; }

    int first = 0;
    int last = 0;
};

/// Those that parse. A selector that does not is the render's to report.
struct CommentSelectors {
    explicit CommentSelectors(const SourceFile& file);
    std::vector<SelectorSite> sites;
};

/// The feedstock's variant files that take comment selectors, and the migrators that apply.
std::vector<const SourceFile*> selected_configs(const Matrix& matrix);

/// The selectors of meta.yaml, or the conditions of recipe.yaml and variants.yaml.
std::vector<const SelectorSite*> recipe_sites(const Inputs& inputs);

/// The variables that an expression reads.
Strings names_in(const Expression& expression);

/// py, np and the like: names that conda-build derives from the variant.
bool is_language_name(std::string_view name);

bool is_platform_name(std::string_view name);

/// Whether any of the feedstock's or the pinning's files defines the key, on any platform.
bool is_variant_key(const Matrix& matrix, std::string_view name);

}  // namespace varsolve
