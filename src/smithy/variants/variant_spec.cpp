#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

const Entry* VariantSpec::unless_hidden(const EntryPtr& entry) const {
    return entry && hides_emptied_ && entry->values.empty() ? nullptr : entry.get();
}

const Entry* VariantSpec::find(std::string_view key) const {
    if (const EntryPtr* changed = changes_.find(key)) return unless_hidden(*changed);
    return base_ ? base_->find(key).get() : nullptr;
}

void VariantSpec::set(const EntryPtr& entry) {
    changes_.set(entry->key, entry);
    has_emptied_ = has_emptied_ || entry->values.empty();
}

void VariantSpec::hide(const Entry& base_entry) { changes_.set(base_entry.key, nullptr); }

EntryPtr VariantSpec::drop_emptied() {
    hides_emptied_ = true;
    if (!has_emptied_) return nullptr;
    EntryPtr zipped;
    std::erase_if(zip_groups, [&](const ZipGroup& group) {
        EntryPtr first;
        for (const Cell& key : group.keys) {
            const EntryPtr* changed = changes_.find(key.text);
            if (changed == nullptr || !*changed || !(*changed)->values.empty()) continue;
            if (!first || key.text < first->key) first = *changed;
        }
        if (first) zipped = first;
        return first != nullptr;
    });
    return zipped;
}

std::vector<const Entry*> VariantSpec::entries() const {
    return entries([](std::string_view) { return true; });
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
