#pragma once

#include <unordered_map>

#include "feedstock/inputs.hpp"
#include "smithy/variants/decision.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// A migrator's `__migrator` block and timestamp.
struct MigratorDirectives {
    double timestamp = -1;
    /// key_add or key_remove; none for the merge by position.
    std::optional<Cell> operation;
    Cells primary_keys;
    Cells additional_zip_keys;
    /// Each key's values, from lowest to highest.
    std::vector<Entry> ordering;

    const Entry* ordering_of(std::string_view key) const;
    bool does(std::string_view name) const { return operation && operation->text == name; }
};

/// A variant config or a migrator, as one platform's selectors leave it.
struct ConfigFile {
    const SourceFile* source = nullptr;
    /// In the file's order, without keys that have no value.
    std::vector<EntryPtr> entries;
    /// What its selectors, its conditions and its repeated keys took away.
    Decisions decisions;
    /// The definitions that a later one replaced, which those decisions point to.
    std::vector<EntryPtr> redefined;
    std::vector<ZipGroup> zip_groups;
    PinRunAsBuild pin_run_as_build;
    MigratorDirectives migrator;
    std::unordered_map<std::string_view, EntryPtr> by_key;

    const EntryPtr& find(std::string_view key) const;
};

using ConfigPtr = std::shared_ptr<const ConfigFile>;

enum class ConfigSyntax {
    /// conda_build_config.yaml: comment selectors, and every value is text.
    Config,
    /// The same, with `__migrator` and `migrator_ts`.
    Migrator,
    /// variants.yaml: if/then/else entries, with integers and booleans.
    VariantsYaml,
};

/// conda-build's parse_config_file, or for a migrator conda-smithy's parse_variant. Parses are kept
/// with the file, by the set of lines that survive the selectors.
ConfigPtr parse_config(const SourceFile& file, ConfigSyntax syntax, const Names& names);
/// The same with the names of SelectorNames.
ConfigPtr parse_config(const SourceFile& file, ConfigSyntax syntax, const Platform& platform,
                       const Environment& environment);

/// The entry that each line of a file last gave, with the YAML that it was read from.
using EntriesByLine = std::vector<std::pair<YamlPtr, EntryPtr>>;

/// Gives a YAML tree, with its selectors or conditions already applied, its meaning as a config.
/// `decisions` says what those took away.
ConfigPtr read_config(const YamlNode& root, const SourceFile& file, ConfigSyntax syntax,
                      Decisions decisions, EntriesByLine* known = nullptr);

/// variants.yaml with its if/then/else entries decided and nested lists flattened, as by
/// rattler-build-conda-compat's parse_recipe_config_file.
YamlPtr resolve_conditions(const SourceFile& file, const Names& names, Decisions& decisions);

}  // namespace varsolve
