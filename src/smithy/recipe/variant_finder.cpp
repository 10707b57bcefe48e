#include "smithy/recipe/variant_finder.hpp"
#include "base/work_meter.hpp"

namespace varsolve {

const VariantFinder::Column& VariantFinder::column(const Entry& entry) {
    const auto [place, added] = columns_.try_emplace(&entry);
    if (!added) return place->second;
    for (const Position row : space_.rows(offered_, space_.axis_of(entry))) {
        const std::string& text = entry.values[row].text;
        place->second.rows[text].push_back(row);
        place->second.lengths.insert(text.size());
    }
    return place->second;
}

KeySet VariantFinder::varying(const KeySet& keys) {
    KeySet result;
    for (const Entry* entry : keys) {
        if (entry->values.size() > 1 && column(*entry).rows.size() > 1) result.push_back(entry);
    }
    return result;
}

Positions VariantFinder::matching_rows(const Entry& entry, std::string_view text, Match match) {
    const Column& index = column(entry);
    if (match == Match::Equal) return index.rows.at(text);
    std::set<Position> rows;
    for (const std::size_t length : index.lengths) {
        for (std::size_t start = 0; start + length <= text.size(); ++start) {
            const auto found = index.rows.find(text.substr(start, length));
            if (found != index.rows.end()) rows.insert(found->second.begin(), found->second.end());
        }
    }
    return {rows.begin(), rows.end()};
}

VariantBox VariantFinder::agreeing(const Variant& variant, const KeySet& keys, Match match) {
    KeySet narrowing = varying(keys);
    std::ranges::stable_sort(narrowing, std::greater{},
                             [&](const Entry* entry) { return column(*entry).rows.size(); });
    VariantBox box;
    for (const Entry* entry : narrowing) {
        const Axis axis = space_.axis_of(*entry);
        const Position own = variant.row(axis);
        const std::string& chosen = entry->values[own].text;
        const Positions* so_far = box.find(axis);
        Positions rows = so_far != nullptr ? *so_far : matching_rows(*entry, chosen, match);
        std::erase_if(rows, [&](Position row) {
            const std::string& text = entry->values[row].text;
            return row == own || (match == Match::Equal ? text != chosen : !has_text(chosen, text));
        });
        rows.insert(rows.begin(), own);
        box.set(axis, std::move(rows));
    }
    for (const auto& [axis, rows] : offered_.rows) {
        if (box.find(axis) == nullptr) box.set(axis, rows);
    }
    return box;
}

std::string VariantFinder::signature(const Variant& variant, const KeySet& keys) const {
    std::string text;
    for (const Entry* entry : keys) {
        const std::size_t before = text.size();
        text.append(entry->key) += '\0';
        if (entry->values.size() > 1) text.append(space_.value(variant, *entry).text) += '\0';
        WorkMeter::spend((text.size() - before) / WorkMeter::kBytesPerStep, entry->span);
    }
    return text;
}

}  // namespace varsolve
