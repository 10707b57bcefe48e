#pragma once

#include <map>
#include <memory>

#include "base/span.hpp"

namespace varsolve {

/// One value of a variant key.
struct Cell {
    /// Only variants.yaml has integers and booleans. A Structure is a mapping in a list, which no
    /// job can hold.
    enum class Type { Text, Integer, Boolean, Structure };

    /// As Python prints it, so a boolean is "True" or "False".
    std::string text;
    Span span;
    Type type = Type::Text;
};

using Cells = std::vector<Cell>;

Strings texts(const Cells& cells);
/// The first cell with this text, or null.
const Cell* find_cell(const Cells& cells, std::string_view text);

/// A key with its values. `span` is the key in the file that last set it.
struct Entry {
    std::string key;
    Span span;
    Cells values;
    /// Written as `key: value`, with no list.
    bool scalar = false;
};

using EntryPtr = std::shared_ptr<const Entry>;

/// The variant key that pins a package.
inline std::string key_of_package(std::string_view name) { return replace_all(name, "-", "_"); }

/// Keys whose values vary together, position by position. Each key has the line that zips it.
struct ZipGroup {
    Cells keys;

    bool has(std::string_view key) const { return find_cell(keys, key) != nullptr; }
    /// Whether every key of `other` is here too.
    bool covers(const ZipGroup& other) const;
};

/// Package -> "min_pin" or "max_pin" -> pattern.
using PinRunAsBuild = std::map<std::string, std::map<std::string, std::string>>;

}  // namespace varsolve
