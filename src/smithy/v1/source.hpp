#pragma once

#include <set>
#include <unordered_set>

#include "base/finding.hpp"
#include "smithy/recipe/build.hpp"
#include "syntax/template/template.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// recipe.yaml (conda's v1 recipe format) with its templates and conditions parsed. It is YAML
/// before it is Jinja, so one parse serves every variant.
class V1Source {
public:
    explicit V1Source(const SourceFile& file);

    const YamlNode& root() const { return root_; }
    /// The keys that the recipe names, on any branch: rattler-build's collect_used_variables.
    KeySet named_keys(const VariantSpec& spec) const;
    /// Whether the node holds a template or a condition.
    bool is_dynamic(const YamlNode& node) const { return dynamic_.contains(&node); }
    /// Null for plain text.
    const Template* template_of(const YamlNode& scalar) const;
    /// The expression of an `if` or a `skip`. Null for a skip that does not parse.
    const Expression* condition_of(const YamlNode& scalar) const;
    /// Throws for a template that rattler-build takes and conda-smithy does not.
    void check_for_rerender() const;
    /// The first place where a template works on a variant key in a way that needs its value.
    /// render_recipe_with_context reads the whole file before there are any variants.
    const std::optional<Finding>& early_read() const { return early_read_; }

private:
    bool read(const YamlNode& node);
    void read_condition(const YamlNode& scalar);
    void read_skips(const YamlNode& node);
    void read_requirements(const YamlNode& requirements);

    const YamlNode& root_;
    std::set<std::string> names_;
    std::unordered_set<const YamlNode*> dynamic_;
    std::unordered_map<const YamlNode*, Template> templates_;
    std::unordered_map<const YamlNode*, Expression> conditions_;
    std::optional<Finding> early_read_;
};

/// Whether the node is an `if` with a `then`.
bool is_conditional(const YamlNode& node);

/// The entries of a list, each `if` followed by the entries of both its branches.
std::vector<const YamlNode*> items_of_all_branches(const YamlNode& list);

/// rattler-build's collect_variables_from_expr, for one node: the keys that it names or would read.
void add_named_keys(const Expression& node, std::set<std::string>& names);

/// rattler-build's NormalizedKey::normalize, which does not tell `-`, `_` and `.` apart.
std::string normal_key(std::string_view name);

// What makes a rerender of recipe.yaml fail, beyond its YAML and its Jinja. Each throws Error.

/// The sections that rattler-build's parse_recipe_or_multi takes.
void check_top_keys(const YamlNode& root, const SourceFile& file);
void check_unique_keys(const YamlNode& mapping);
/// For an item of a list: `if` and `then` go together.
void check_conditional(const YamlNode& item);
/// rattler-build's ParseStrictness::Strict wants an operator or a `*` with a version, never both.
void check_strict_spec(std::string_view spec, Span span);
/// rattler-build-conda-compat's render_recipe_with_context first renders the whole file with
/// Python's Jinja, which lacks some of rattler-build's tests.
void check_python_can_render(const Template& parsed, Span span);
/// A name that has no value in that render, where Python's Jinja cannot do without one; or null.
const Expression* name_needed_early(const Template& parsed, const YamlNode& context);

}  // namespace varsolve
