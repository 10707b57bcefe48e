#include "smithy/variants/zip_table.hpp"

#include <unordered_set>

#include "spec/version.hpp"

namespace varsolve {
namespace {

template <class Find>
std::vector<const Entry*> entries_named(const Strings& keys, Find find) {
    std::vector<const Entry*> entries;
    for (const std::string& key : keys) entries.push_back(find(key));
    return entries;
}

}  // namespace

ZipTable::ZipTable(const std::vector<const Entry*>& entries) {
    for (const Entry* entry : entries) {
        if (entry == nullptr || entry->values.empty()) continue;
        keys.push_back(entry->key);
        rows.resize(std::max(rows.size(), entry->values.size()));
        for (std::size_t i = 0; i < entry->values.size(); ++i)
            rows[i][entry->key] = &entry->values[i];
    }
}

ZipTable::ZipTable(const VariantSpec& spec, const Strings& wanted)
    : ZipTable(entries_named(wanted, [&](const std::string& key) { return spec.find(key); })) {}

ZipTable::ZipTable(const ConfigFile& file, const Strings& wanted)
    : ZipTable(
          entries_named(wanted, [&](const std::string& key) { return file.find(key).get(); })) {}

Cells ZipTable::distinct(std::string_view key) const {
    Cells cells;
    std::unordered_set<std::string_view> seen;
    for (const Row& row : rows) {
        const Cell* cell = row.cell(key);
        if (cell != nullptr && seen.insert(cell->text).second) cells.push_back(*cell);
    }
    return cells;
}

const Row* ZipTable::find(std::string_view key, std::string_view value) const {
    const auto found =
        std::ranges::find_if(rows, [&](const Row& row) { return row.has(key, value); });
    return found != rows.end() ? &*found : nullptr;
}

bool is_lower_version(std::string_view left, std::string_view right) {
    const auto low = leading_version(left);
    const auto high = leading_version(right);
    return low && high && *low < *high;
}

bool is_same_release(std::string_view left, std::string_view right) {
    if (left == right) return true;
    if (has_text(left, " ") && has_text(right, " ")) return false;
    const auto version = leading_version(left);
    return version && version == leading_version(right);
}

bool is_version(std::string_view value) { return leading_version(value).has_value(); }

}  // namespace varsolve
