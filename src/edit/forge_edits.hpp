#pragma once

#include "edit/edit.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// Edits of conda-forge.yml, which keep its comments. A setting is a key with its value.

/// Whether the key starts a line of its own, outside braces. The edits of lines need that.
bool starts_its_line(const YamlNode& mapping, const YamlNode::Pair& setting);

std::size_t indent_width(const YamlNode& node);

/// The last line of the setting.
int last_line_of(const YamlNode::Pair& setting);

/// Writes `text` in the place of a name or a value.
Slip respell(const YamlNode& word, const std::string& text, bool is_certain = true);

/// Gives the key this indent, and shifts the lines of its value if they need it.
TextEdits indent_setting(const YamlNode::Pair& setting, std::size_t columns);

/// The setting's lines, shifted so that the key has this indent.
Strings lines_of_setting(const YamlNode::Pair& setting, std::size_t columns);

/// Takes the setting's lines out, for a caller that puts them elsewhere.
TextEdit cut_setting(const YamlNode::Pair& setting);

/// Deletes the setting, but for its comments.
Slip delete_setting(const YamlNode::Pair& setting);

/// Adds settings, given with no indent, to a top-level section that need not be there yet. None if
/// the section is in braces.
std::optional<TextEdit> add_to_section(const YamlNode& root, std::string_view section,
                                       Strings lines);

}  // namespace varsolve
