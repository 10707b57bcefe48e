#include "smithy/variants/variant_space.hpp"

#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "smithy/variants/variant_reads.hpp"

namespace varsolve {
namespace {

template <class Pairs, class Item>
void set_axis(Pairs& pairs, Axis axis, Item item) {
    const auto found = std::ranges::find(pairs, axis, &Pairs::value_type::first);
    if (found != pairs.end()) {
        found->second = std::move(item);
    } else {
        pairs.emplace_back(axis, std::move(item));
    }
}

}  // namespace

Position Variant::row(Axis axis) const {
    for (const auto& [listed, row] : rows) {
        if (listed == axis) return row;
    }
    return 0;
}

void Variant::set(Axis axis, Position row) { set_axis(rows, axis, row); }

const Positions* VariantBox::find(Axis axis) const {
    for (const auto& [listed, kept] : rows) {
        if (listed == axis) return &kept;
    }
    return nullptr;
}

void VariantBox::set(Axis axis, Positions kept) { set_axis(rows, axis, std::move(kept)); }

VariantSpace::VariantSpace(VariantSpec spec) : spec_(std::move(spec)) {
    for (const ZipGroup& group : spec_.zip_groups) {
        for (const Cell& key : group.keys)
            zipped_.emplace(spec_.find(key.text), spec_.find(group.keys[0].text));
    }
}

Axis VariantSpace::axis_of(const Entry& entry) const {
    const auto found = zipped_.find(&entry);
    return found != zipped_.end() ? found->second : &entry;
}

std::vector<const Entry*> VariantSpace::columns(Axis axis) const {
    if (!zipped_.contains(axis)) return {axis};
    std::vector<const Entry*> entries;
    for (const Cell& key : spec_.group_of(axis->key)->keys) entries.push_back(spec_.find(key.text));
    return entries;
}

const Cell& VariantSpace::value(const Variant& variant, const Entry& entry) const {
    if (entry.values.size() <= 1) return entry.values[0];
    return entry.values[variant.row(axis_of(entry))];
}

const Cell* VariantSpace::value(const Variant& variant, std::string_view key) const {
    const Entry* entry = spec_.find(key);
    const Cell* cell = entry != nullptr ? &value(variant, *entry) : nullptr;
    VariantReads::note(key, entry, cell);
    return cell;
}

Positions VariantSpace::rows(const VariantBox& box, Axis axis) const {
    if (const Positions* listed = box.find(axis)) return *listed;
    if (axis->values.size() == 1 || spec_.is_extended(axis->key)) return {0};
    const auto entries = columns(axis);
    std::set<std::vector<std::string_view>> seen;
    Positions distinct;
    for (Position row = 0; row < axis->values.size(); ++row) {
        std::vector<std::string_view> cells;
        cells.reserve(entries.size());
        for (const Entry* entry : entries) cells.emplace_back(entry->values[row].text);
        if (seen.insert(std::move(cells)).second) distinct.push_back(row);
    }
    return distinct;
}

std::vector<Variant> VariantSpace::expand(const VariantBox& box,
                                          const std::vector<const Entry*>& keys) const {
    std::vector<Variant> variants(1);
    for (const auto& [axis, kept] : box.rows) variants[0].set(axis, kept.front());
    std::vector<Axis> done;
    for (const Entry* key : keys) {
        const Axis axis = axis_of(*key);
        if (axis->values.size() == 1 || contains(done, axis)) continue;
        done.push_back(axis);
        const Positions choices = rows(box, axis);
        if (variants.size() * choices.size() > limits::kVariants) {
            throw past_limit(axis->span,
                             fmt::format("with {} at {} the matrix passes the limit of {} variants",
                                         axis->key, axis->span.str(), limits::kVariants));
        }
        std::vector<Variant> longer;
        longer.reserve(variants.size() * choices.size());
        for (const Variant& variant : variants) {
            for (const Position row : choices) longer.emplace_back(variant).set(axis, row);
        }
        variants = std::move(longer);
    }
    return variants;
}

}  // namespace varsolve
