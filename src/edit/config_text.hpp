#pragma once

#include "edit/edit.hpp"
#include "smithy/matrix.hpp"
#include "smithy/variants/zip_table.hpp"

/// Variant files as lines of text, for edits that keep comments and selectors.
namespace varsolve {

/// The lines below a key that hold its value, without comments and blank lines.
std::vector<int> value_lines(Span key);

/// The line of the top-level key that a line belongs to, and that key; empty if there is none.
Cell top_key_of(Span line);

/// Each line that defines `key` at the top level, on any platform.
std::vector<int> definitions_of(const SourceFile& file, std::string_view key);

/// Removes the key's line and its values. Comment lines stay.
LineEdits remove_definition(Span key);

std::string_view indent_of(std::string_view line);
std::string_view selector_of(Span line);

/// The value as YAML that reads back as the same text.
std::string yaml_text(std::string_view value);

/// `content`, then the selector if there is one.
std::string with_selector(std::string content, std::string_view selector);

/// The line with its selector replaced by `selector`, or taken off if that is empty.
std::string reselected(Span line, std::string_view selector);

/// "a and b", with parentheses where they are needed. Either may be empty.
std::string both_selectors(std::string_view left, std::string_view right);

/// A short selector that holds on `platforms`, and on no other platform of the matrix.
/// Empty if that is all of them.
std::string selector_for(const Strings& platforms, const Matrix& matrix);

/// Adds a value to the entry's list before position `place`.
LineEdits insert_values(const Entry& entry, std::size_t place, const Strings& values,
                        std::string_view selector);

/// Adds values below the file's definition of the key, or else defines it at the end.
LineEdits append_values(const SourceFile& file, const std::string& key, const Strings& values,
                        std::string_view selector);

}  // namespace varsolve
