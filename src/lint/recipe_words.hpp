#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// Whether the recipe or a file beside it has the key as a word, with hyphens or underscores.
bool recipe_mentions(const Inputs& inputs, std::string_view key);

/// The names that the recipe's Jinja reads and that it does not set itself, sorted.
const Strings& template_names(const SourceFile& recipe);

/// Whether a Jinja statement has the name, and so may define it: in a loop, or for a macro.
bool is_set_by_jinja(const SourceFile& recipe, std::string_view name);

/// The first line of a script that reads the variable, beside the recipe or inside recipe.yaml.
/// None if a script sets it.
std::optional<Span> script_that_reads(const Inputs& inputs, const std::string& key);

/// The script of such a line: "build.sh", or "a script in recipe.yaml".
std::string script_in_words(const Inputs& inputs, Span line);

/// The runs of letters, digits and underscores, as views into `text`.
std::vector<std::string_view> words_in(std::string_view text);

}  // namespace varsolve
