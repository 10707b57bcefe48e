#include "lint/section_keys.hpp"

namespace varsolve {

std::vector<std::pair<const SourceFile*, std::vector<SectionKey>>> sectioned_files(
    const Inputs& inputs) {
    std::vector<std::pair<const SourceFile*, std::vector<SectionKey>>> files;
    if (inputs.recipe) {
        files.push_back({inputs.recipe.get(),
                         {{"requirements", ""},
                          {"outputs", ""},
                          {"build", ""},
                          {"skip", "build"},
                          {"noarch", "build"},
                          {inputs.is_recipe_yaml() ? "variant" : "script_env", "build"},
                          {"build", "requirements"},
                          {"host", "requirements"},
                          {"run", "requirements"}}});
    }
    for (const FilePtr& file : inputs.migrators) {
        files.push_back({file.get(),
                         {{"__migrator", ""},
                          {"migrator_ts", ""},
                          {"use_local", "__migrator"},
                          {"operation", "__migrator"},
                          {"primary_key", "__migrator"},
                          {"ordering", "__migrator"},
                          {"additional_zip_keys", "__migrator"},
                          {"migration_number", "__migrator"}}});
    }
    return files;
}

std::optional<std::string_view> section_of(const OutlineLine& line) {
    std::optional<std::string_view> section;
    for (const OutlineLine* above = line.parent; above != nullptr; above = above->parent) {
        if (above->value.starts_with('&') || (above->key.empty() && !above->is_item) ||
            is_one_of(above->key, {"extra", "context", "about", "app", "env", "test", "tests",
                                   "run_exports", "ordering"}))
            return std::nullopt;
        if (!section && !is_one_of(above->key, {"", "then", "else"})) section = above->key;
    }
    return !section || is_one_of(*section, {"outputs", "cache"}) ? "" : *section;
}

}  // namespace varsolve
