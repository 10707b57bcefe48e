#pragma once

#include "lint/rule.hpp"
#include "syntax/template/expression.hpp"

namespace varsolve {

/// One selector or condition, with every place in a file that has it.
struct SelectorSite {
    std::string text;
    Expression parsed;
    std::vector<Span> places;
    /// An `if` or a `skip` of the v1 formats.
    bool is_condition = false;

    /// The variables that it reads, each once.
    std::vector<const Expression*> names() const;
    /// A name or a literal of `parsed`, as it is written.
    std::string_view spelling(const Expression& part) const;

    /// Reports it at its first place, with the others as culprits.
    Fault& report(Linter& linter, std::string message) const;
    /// Marks `part`, a view into `text`, in the fault, and offers `better` for it in every place.
    void correct(Fault& fault, std::string_view part, const std::string& better, std::string remark,
                 bool is_certain = true) const;
    /// "the selector [...] in FILE", or "the condition `...` in FILE".
    std::string in_words() const;
};
using SelectorSites = std::vector<const SelectorSite*>;

/// Those that parse. A selector that does not is the render's to report.
SelectorSites comment_selectors(const SourceFile& file);

/// The selectors of meta.yaml, or the conditions of recipe.yaml and variants.yaml.
SelectorSites recipe_sites(const Inputs& inputs);

/// Those of the recipe, and those of the variant files that take comment selectors.
SelectorSites all_sites(const Matrix& matrix);

/// The feedstock's variant files that take comment selectors, and the migrators that apply.
std::vector<const SourceFile*> selected_configs(const Matrix& matrix);

/// Whether the line is in a migrator's commit_message, whose selectors are examples for the reader.
bool is_commit_message(Span line);

/// py, np and the like: names that conda-build derives from the variant.
bool is_language_name(std::string_view name);
bool is_platform_name(std::string_view name);
/// Whether any of the feedstock's or the pinning's files defines the key, on any platform.
bool is_variant_key(const Linter& linter, const std::string& name);
/// For a selector that is true on the platform: whether it would be so for any variant.
bool is_about_platform(const Linter& linter, const SelectorSite& site, const Platform& platform);
/// Whether the expression reads a platform, a variant key or the environment, as no remark does.
bool reads_known_name(const Linter& linter, const Expression& expression);
/// The name of an OS or an architecture that `word` is a slip or another word for; or empty.
std::string platform_word_for(std::string_view word);
/// The text that recipe.yaml's `context` gives the name; null if it has no such name.
const YamlNode* context_value(const Inputs& inputs, std::string_view name);

/// The names in a selector that nothing defines, and that are therefore always False.
struct UnknownNames {
    UnknownNames(const Linter& linter, const SelectorSite& read);

    const SelectorSite& site;
    Strings names;
    /// The first that is near a real name, as a view into the site's text; and that name.
    std::string_view misspelled;
    std::string meant;
    /// False if other names are as near.
    bool is_certain = true;

    /// Whether no platform and no Python satisfies the selector.
    bool make_it_never_true() const;
    /// Whether the first of `names` is a variable of meta.yaml's Jinja.
    bool reads_jinja(const Inputs& inputs) const;
    /// Why the first of `names` has no value.
    std::string cause(const Inputs& inputs) const;
    /// The message is "the selector [...] in FILE `predicate`". Offers the name that was meant.
    Fault& report(Linter& linter, std::string_view predicate) const;
};

}  // namespace varsolve
