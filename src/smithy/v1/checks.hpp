#pragma once

#include "syntax/template/template.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

// What makes a rerender of recipe.yaml fail, beyond its YAML and its Jinja. Each throws Error.

void check_top_keys(const YamlNode& root, const SourceFile& file);
void check_unique_keys(const YamlNode& mapping);
/// rattler-build wants an operator or a `*` with each version, and never both.
void check_strict_spec(std::string_view spec, Span span);
/// conda-smithy first renders the whole file with Python's Jinja, which lacks some of
/// rattler-build's tests.
void check_python_can_render(const Template& parsed, Span span);

}  // namespace varsolve
