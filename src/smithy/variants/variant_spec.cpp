#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

const Entry* VariantSpec::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(changes_, key, {}, &Change::key);
    if (found != changes_.end() && found->key == key) return found->entry.get();
    return base_ ? base_->find(key).get() : nullptr;
}

void VariantSpec::change(Change change) {
    const auto place = std::ranges::lower_bound(changes_, change.key, {}, &Change::key);
    if (place != changes_.end() && place->key == change.key) {
        *place = std::move(change);
    } else {
        changes_.insert(place, std::move(change));
    }
}

void VariantSpec::set(const EntryPtr& entry) { change({entry->key, entry}); }

void VariantSpec::hide(const Entry& base_entry) { change({base_entry.key, nullptr}); }

EntryPtr VariantSpec::drop_emptied() {
    EntryPtr zipped;
    for (Change& change : changes_) {
        if (!change.entry || !change.entry->values.empty()) continue;
        if (std::erase_if(zip_groups,
                          [&](const ZipGroup& group) { return group.has(change.key); }) > 0)
            zipped = change.entry;
        dropped_.push_back(std::move(change.entry));
    }
    return zipped;
}

std::vector<const Entry*> VariantSpec::entries() const {
    std::vector<const Entry*> all;
    for (const Change& change : changes_) {
        if (change.entry) all.push_back(change.entry.get());
    }
    if (!base_) return all;
    for (const EntryPtr& entry : base_->entries) {
        if (!std::ranges::binary_search(changes_, std::string_view(entry->key), {}, &Change::key))
            all.push_back(entry.get());
    }
    return all;
}

const ZipGroup* VariantSpec::group_of(std::string_view key) const {
    const auto found =
        std::ranges::find_if(zip_groups, [&](const ZipGroup& group) { return group.has(key); });
    return found != zip_groups.end() ? &*found : nullptr;
}

Strings VariantSpec::zip_of(std::string_view key) const {
    const ZipGroup* group = group_of(key);
    return group != nullptr ? texts(group->keys) : Strings{std::string(key)};
}

bool VariantSpec::is_extended(std::string_view key) const {
    const Entry* extended = find("extend_keys");
    return key == "replacements" ||
           (extended != nullptr && find_cell(extended->values, key) != nullptr);
}

}  // namespace varsolve
