#pragma once

#include "smithy/recipe/build.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// A package of a rendered meta.yaml: the top-level one, or an output with what it inherits.
/// It points into the YAML tree.
struct MetaPackage {
    std::string name;
    std::string version;
    Span span;
    /// Whether it is the top-level package, or an output of the same name.
    bool top_level = false;
    /// The place in `outputs` of the first one with its name.
    std::optional<std::size_t> output;
    /// Whether the recipe, as rendered, has no outputs.
    bool is_alone = false;
    bool noarch = false;
    /// The `build` sections that apply, the strongest first.
    std::vector<const YamlNode*> builds;
    std::vector<Requirement> requirements;
    /// Its `run_constrained`, if any.
    const YamlNode* constraints = nullptr;
    /// The output's own `script`, if any.
    const YamlNode* script = nullptr;
    /// Its entry in `outputs`, if it has one.
    const YamlNode* node = nullptr;

    /// A key of its `build` section; Null if there is none.
    const YamlNode& build(std::string_view key) const;
    bool skipped() const;
};

MetaPackage top_package(const YamlNode& root);

/// The packages of conda-build's get_output_dicts_from_metadata. `pins_subpackage` says whether its
/// top-level requirements call pin_subpackage, which makes the top level a package beside the
/// outputs.
std::vector<MetaPackage> output_packages(const YamlNode& root, bool pins_subpackage);

/// The checks of conda-build's metadata.parse. Like the next two, it throws Error.
void check_sections(const YamlNode& root);
/// conda-build's check_bad_chrs of the name and version, which holds for a skipped package too.
void check_identity(const MetaPackage& package);
/// conda-build's build_id, which lets any character pass in a recipe that asks for the hash.
void check_build_string(const MetaPackage& package, const std::function<bool()>& asks_for_hash);
/// Its version and its `run_constrained`, where a Jinja name with no value leaves a gap.
void check_versions(const MetaPackage& package);
/// The rest of a package that is built: conda-build's build_number and ms_depends.
void check_built_package(const MetaPackage& package);

}  // namespace varsolve
