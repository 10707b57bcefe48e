#include "smithy/readable.hpp"

#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/python_readers.hpp"
#include "syntax/yaml/tree_builder.hpp"

namespace varsolve {
namespace {

/// These three are kept with a file that has passed, so that it is checked once.
struct DecodedYaml {
    explicit DecodedYaml(const SourceFile& file) {
        refuse_utf16(file);
        require_utf8(file, "invalid-yaml");
    }
};

template <PythonYaml kReader>
struct ScannedYaml : DecodedYaml {
    explicit ScannedYaml(const SourceFile& file) : DecodedYaml(file) {
        if (has_text(file.text(), "\t")) refuse_tabs(file.mapped_text(), file, kReader);
    }
};

struct FeedstockMigrator : ScannedYaml<PythonYaml::PyYaml> {
    explicit FeedstockMigrator(const SourceFile& file) : ScannedYaml(file) {
        const auto* block = AsWritten::of(file).whole().find_pair("__migrator");
        if (block == nullptr || block->value->is_mapping()) return;
        throw invalid("invalid-migrator", block->key->span, "__migrator must be a mapping",
                      block->value->advice_or("indent its settings below it, or remove the line"));
    }
};

template <class Check>
void check_once(const FilePtr& file) {
    if (file) file->attached<Check>();
}

}  // namespace

void check_readable(const Inputs& inputs) {
    using ForPyYaml = ScannedYaml<PythonYaml::PyYaml>;
    check_once<ForPyYaml>(inputs.forge_config);
    for (const FilePtr& file : inputs.migrators) check_once<FeedstockMigrator>(file);
    if (inputs.pinning) {
        check_once<DecodedYaml>(inputs.pinning->config);
        // A rerender reads every open migrator, also those that the feedstock does not have.
        for (const FilePtr& file : inputs.pinning->migrators) {
            if (!inputs.is_bare()) check_once<ForPyYaml>(file);
        }
    }
    check_once<DecodedYaml>(inputs.local_config);
    for (const FilePtr& file : inputs.earlier_configs) check_once<DecodedYaml>(file);
    for (const FilePtr& file : inputs.extra_configs) check_once<DecodedYaml>(file);
    check_once<DecodedYaml>(inputs.recipe);
    if (inputs.recipe && inputs.is_recipe_yaml() && !inputs.is_bare()) {
        check_once<ScannedYaml<PythonYaml::Ruamel>>(inputs.recipe);
        check_once<ScannedYaml<PythonYaml::Ruamel>>(inputs.variants_yaml);
    }
}

void check_yum_requirements(const Inputs& inputs, const PlatformPlan& plan) {
    const auto found = inputs.recipe_files.find("yum_requirements.txt");
    if (found == inputs.recipe_files.end() || inputs.is_bare() || plan.build_platform.os != "linux")
        return;
    const SourceFile& file = *found->second;
    require_utf8(file, "invalid-recipe");
    const auto is_entry = [](std::string_view line) {
        return !trim(line).empty() && !trim(line).starts_with('#');
    };
    // Python keeps a byte order mark, which makes an entry of the first line.
    if (std::ranges::any_of(file.lines(), is_entry) || file.bytes().starts_with("\xEF\xBB\xBF"))
        return;
    throw invalid("invalid-recipe", Span{&file, 1}, "yum_requirements.txt names no package",
                  "delete the file, or list a package in it");
}

}  // namespace varsolve
