#pragma once

#include "base/shared_map.hpp"
#include "smithy/variants/config_file.hpp"

namespace varsolve {

/// Every variant key with its values, after some files have been applied. It is changes laid over
/// the pinning's own table, and copies share them, so a copy costs little however many keys it has.
class VariantSpec {
public:
    /// Makes `base` supply every key that has not been set.
    void lay_over(ConfigPtr base) { base_ = std::move(base); }

    /// Null if the key has no values.
    const Entry* find(std::string_view key) const;
    void set(const EntryPtr& entry);
    /// Hides a key of the base table.
    void hide(const Entry& base_entry);
    /// Takes out the keys that key_remove has left with no value, and their zips. Later migrators
    /// still see such keys; nothing else must. Returns one that was zipped, or null.
    EntryPtr drop_emptied();
    /// Every entry, in no stated order.
    std::vector<const Entry*> entries() const;
    /// Those whose key is wanted.
    template <class Predicate>
    std::vector<const Entry*> entries(const Predicate& is_wanted) const {
        std::vector<const Entry*> found;
        changes_.visit([&](const std::string& key, const EntryPtr& changed) {
            const Entry* entry = unless_hidden(changed);
            if (entry != nullptr && is_wanted(key)) found.push_back(entry);
        });
        if (!base_) return found;
        for (const EntryPtr& entry : base_->entries) {
            if (is_wanted(entry->key) && !changes_.contains(entry->key))
                found.push_back(entry.get());
        }
        return found;
    }
    /// The group that zips `key`, or null.
    const ZipGroup* group_of(std::string_view key) const;
    /// The keys of that group, or `key` alone.
    Strings zip_of(std::string_view key) const;
    /// Whether files add to the key's list, which every variant then gets whole.
    bool is_extended(std::string_view key) const;

    std::vector<ZipGroup> zip_groups;
    SharedMap<PinRunAsBuild::mapped_type> pin_run_as_build;

private:
    const Entry* unless_hidden(const EntryPtr& entry) const;

    ConfigPtr base_;
    /// A null entry hides the base table's.
    SharedMap<EntryPtr> changes_;
    bool has_emptied_ = false;
    bool hides_emptied_ = false;
};

/// The variant spec after one more file.
struct Stage {
    enum class Kind { Pinning, Local, Migrator };

    Kind kind;
    /// What the file says on this platform.
    ConfigPtr file;
    VariantSpec spec;
    /// What applying the file did to its own values, and to those that were there.
    Decisions decisions;
};

}  // namespace varsolve
