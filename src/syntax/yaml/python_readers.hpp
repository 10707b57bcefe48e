#pragma once

#include "base/source_file.hpp"

/// What Python refuses in a file that libyaml takes. These throw Error.
namespace varsolve {

/// Python decodes all of a file, its comments too. `rule` names the finding.
void require_utf8(const SourceFile& file, std::string_view rule);

/// PyYAML's own scanner reads configs, migrators and conda-forge.yml. ruamel.yaml's reads
/// recipe.yaml and variants.yaml.
enum class PythonYaml { PyYaml, Ruamel };

/// Both take a tab only in quotes, block text and comments; ruamel.yaml also between the items in
/// brackets. A text that is no YAML is left to the parser.
void refuse_tabs(const MappedText& text, const SourceFile& file, PythonYaml reader);

}  // namespace varsolve
