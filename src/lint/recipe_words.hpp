#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// Whether the recipe or a file beside it has the key as a word, with hyphens or underscores.
bool recipe_mentions(const Inputs& inputs, std::string_view key);

/// The names that the recipe's Jinja reads and that it does not set itself.
const Strings& template_names(const SourceFile& recipe);

/// The runs of letters, digits and underscores, as views into `text`.
std::vector<std::string_view> words_in(std::string_view text);

}  // namespace varsolve
