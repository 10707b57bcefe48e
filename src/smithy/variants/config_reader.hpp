#pragma once

#include "smithy/variants/config_file.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Gives a YAML tree, with its selectors or conditions already applied, its meaning as a config.
/// `decisions` says what those took away.
ConfigPtr read_config(const YamlNode& root, const SourceFile& file, ConfigSyntax syntax,
                      Decisions decisions);

/// variants.yaml with its if/then/else entries decided and nested lists flattened, as by
/// rattler-build-conda-compat's parse_recipe_config_file.
YamlPtr resolve_conditions(const SourceFile& file, const Names& names, Decisions& decisions);

}  // namespace varsolve
