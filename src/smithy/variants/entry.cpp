#include "smithy/variants/entry.hpp"

namespace varsolve {

Strings texts(const Cells& cells) {
    Strings result;
    result.reserve(cells.size());
    for (const Cell& cell : cells) result.push_back(cell.text);
    return result;
}

const Cell* find_cell(const Cells& cells, std::string_view text) {
    const auto found = std::ranges::find(cells, text, &Cell::text);
    return found != cells.end() ? &*found : nullptr;
}

bool ZipGroup::covers(const ZipGroup& other) const {
    return std::ranges::all_of(other.keys, [&](const Cell& key) { return has(key.text); });
}

}  // namespace varsolve
