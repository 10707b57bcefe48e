#include "smithy/variants/zip_table.hpp"

#include <unordered_set>

#include "spec/version.hpp"

namespace varsolve {
namespace {

std::optional<Version> leading_version(std::string_view value) {
    value = first_word(value);
    if (value.ends_with(".*")) value.remove_suffix(2);
    if (value.empty() || !is_digit(value[0])) return std::nullopt;
    return Version::parse(value);
}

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
            rows[i][entry->key] = entry->values[i];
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
    for (const ZipRow& row : rows) {
        const auto found = row.find(key);
        if (found != row.end() && seen.insert(found->second.text).second)
            cells.push_back(found->second);
    }
    return cells;
}

const ZipRow* ZipTable::find(std::string_view key, std::string_view value) const {
    const auto found =
        std::ranges::find_if(rows, [&](const ZipRow& row) { return has_value(row, key, value); });
    return found != rows.end() ? &*found : nullptr;
}

Strings zip_of(const VariantSpec& spec, std::string_view key) {
    const ZipGroup* group = spec.group_of(key);
    return group != nullptr ? texts(group->keys) : Strings{std::string(key)};
}

bool has_value(const ZipRow& row, std::string_view key, std::string_view value) {
    const auto found = row.find(key);
    return found != row.end() && found->second.text == value;
}

std::string row_in_words(const ZipRow& row, const Strings& keys) {
    Strings parts;
    for (const std::string& key : keys) {
        if (const auto found = row.find(key); found != row.end())
            parts.push_back(key + " " + found->second.text);
    }
    return join_and(parts);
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
