#pragma once

#include <map>

#include "smithy/variants/entry.hpp"

namespace varsolve {

/// A row of the matrix: one value for each of some keys, whether those of a zip, a job or a build.
/// It owns neither the keys nor the values.
struct Row : std::map<std::string_view, const Cell*> {
    /// Null if the row lacks the key.
    const Cell* cell(std::string_view key) const {
        const auto found = find(key);
        return found != end() ? found->second : nullptr;
    }
    const std::string& text(std::string_view key) const { return at(key)->text; }
    bool has(std::string_view key, std::string_view value) const {
        return contains(key) && text(key) == value;
    }
};

}  // namespace varsolve
