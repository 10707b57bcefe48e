#include "smithy/variants/stages.hpp"

#include <set>

#include "base/error.hpp"
#include "smithy/variants/value_order.hpp"

namespace varsolve {
namespace {

/// One migrator at work on a spec. `before_` is the spec as the migrator found it.
class Migration {
public:
    Migration(VariantSpec& spec, const ConfigFile& migrator, Decisions& decisions)
        : spec_(spec),
          before_(spec),
          file_(migrator),
          directives_(migrator.migrator),
          decisions_(decisions) {}

    void apply() {
        const auto& operation = directives_.operation;
        if (!operation) return merge();
        if (!is_one_of(operation->text, {"key_add", "key_remove"})) {
            throw invalid("invalid-migrator", operation->span,
                          fmt::format("{} has the unknown operation {}", name(), operation->text),
                          "use key_add or key_remove");
        }
        const EntryPtr& primary = file_.find(directives_.primary_keys[0].text);
        if (directives_.does("key_remove")) {
            if (primary) remove_row(*primary);
            return;
        }
        const ZipGroup group = primary ? add_rows(*primary) : ZipGroup{};
        for (const EntryPtr& entry : file_.entries) {
            if (primary && !group.has(entry->key) && directives_.ordering_of(entry->key) != nullptr)
                continue;
            record_from(*entry, group.has(entry->key) ? primary->values.size() : 0,
                        Cause::RowNotTaken, entry->span);
        }
    }

private:
    using Cause = Decision::Cause;

    std::string_view name() const { return file_.source->name(); }

    /// Records the same fate for the entry's values from position `first` on.
    void record_from(const Entry& entry, std::size_t first, Cause cause, Span decided) {
        for (std::size_t i = first; i < entry.values.size(); ++i)
            decisions_.push_back(Decision::about(entry, i, cause, decided));
    }

    /// Merges the migrator's values of one key into those that were there.
    const Cells& merge_key(const Entry& current, const Entry& added) {
        set(added.key, ValueOrder(file_, added.key).merge(current, added, decisions_));
        return spec_.find(added.key)->values;
    }

    /// The spec's entry for a key that the migrator relies on at `key.span`.
    const Entry& existing(const VariantSpec& spec, const Cell& key) const {
        if (const Entry* entry = spec.find(key.text)) return *entry;
        throw invalid("migrator-unknown-key", key.span,
                      fmt::format("{} needs the key {}, which neither the pinning nor the recipe "
                                  "defines on this platform",
                                  name(), key.text),
                      "define the key in the pinning, or keep the migrator's lines off this "
                      "platform with selectors");
    }

    /// The migrator's entry for `key`, which is tied to `needed_by`.
    const Entry& given(const Cell& key, const Entry& needed_by) const {
        if (const EntryPtr& entry = file_.find(key.text)) return *entry;
        const bool own = key.span.file == file_.source;
        throw invalid(
            "migrator-missing-key", needed_by.span,
            fmt::format("{} changes {} but gives no {}, which {} ties to it", name(), needed_by.key,
                        key.text, own ? "it" : key.span.file->name()),
            fmt::format("add {} to the migrator, with a value for each of its rows", key.text))
            .blaming(key.span, "tied here");
    }

    /// conda-smithy takes a value that is not in a list letter by letter.
    static const Entry& listed(const Entry& entry) {
        if (!entry.scalar || entry.values[0].text.size() == 1) return entry;
        throw unsupported(entry.span,
                          fmt::format("key_add and key_remove need {} as a list", entry.key));
    }

    void set(const std::string& key, Cells values) {
        const EntryPtr& written = file_.find(key);
        const Span span = written ? written->span : spec_.find(key)->span;
        if (values.empty())
            throw unsupported(span, fmt::format("{} leaves {} with no value", name(), key));
        spec_.set(std::make_shared<Entry>(Entry{key, span, std::move(values)}));
    }

    void merge() {
        std::set<std::string> done;
        for (const Cell& key : directives_.primary_keys) {
            if (const EntryPtr& primary = file_.find(key.text)) merge_rows(key, *primary, done);
        }
        for (const EntryPtr& entry : file_.entries) {
            const Entry* current = before_.find(entry->key);
            if (current == nullptr) {
                spec_.set(entry);
            } else if (!done.contains(entry->key)) {
                merge_key(*current, *entry);
            }
        }
        for (const auto& [package, pins] : file_.pin_run_as_build)
            spec_.pin_run_as_build.set(package, pins);
        merge_zip_groups();
    }

    /// The other keys of the zip keep each old and new position whose primary value survives.
    void merge_rows(const Cell& key, const Entry& primary, std::set<std::string>& done) {
        const Entry& current = existing(before_, key);
        const Cells& merged = merge_key(current, primary);
        const ZipGroup* group = before_.group_of(key.text);
        for (const ZipGroup& own : file_.zip_groups) {
            if (group == nullptr && own.has(key.text)) group = &own;
        }
        if (group == nullptr) return;
        Cells candidates = current.values;
        candidates.insert(candidates.end(), primary.values.begin(), primary.values.end());
        for (const Cell& other : group->keys) {
            done.insert(other.text);
            if (other.text == key.text) continue;
            const Entry& old = existing(before_, other);
            const Entry& own = given(other, primary);
            Cells kept;
            for (std::size_t i = 0; i < old.values.size() + own.values.size(); ++i) {
                const bool is_old = i < old.values.size();
                const std::size_t position = is_old ? i : i - old.values.size();
                if (i < candidates.size() && find_cell(merged, candidates[i].text) != nullptr) {
                    kept.push_back((is_old ? old : own).values[position]);
                } else if (is_old) {
                    decisions_.push_back(Decision::about(old, position, Cause::RowReplaced,
                                                         primary.span, &own.values.back()));
                } else {
                    decisions_.push_back(
                        Decision::about(own, position, Cause::RowNotTaken, own.span));
                }
            }
            set(other.text, std::move(kept));
        }
    }

    /// As in variant_add, a new group replaces the largest old one that it covers; all get sorted.
    void merge_zip_groups() {
        auto& groups = spec_.zip_groups;
        if (groups.empty()) groups = file_.zip_groups;
        if (file_.zip_groups.empty() || before_.zip_groups.empty()) return;
        const auto normal = [](std::vector<ZipGroup> list) {
            const auto keys = [](const ZipGroup& group) {
                return std::pair(-std::ssize(group.keys), texts(group.keys));
            };
            for (ZipGroup& group : list) std::ranges::sort(group.keys, {}, &Cell::text);
            std::ranges::stable_sort(list, {}, keys);
            list.erase(std::ranges::unique(list, {}, keys).begin(), list.end());
            return list;
        };
        groups = normal(groups);
        const std::vector<ZipGroup> added = normal(file_.zip_groups);
        for (const ZipGroup& group : added) {
            const auto old = std::ranges::find_if(
                groups, [&](const ZipGroup& other) { return group.covers(other); });
            if (old != groups.end()) groups.erase(old);
        }
        groups.insert(groups.end(), added.begin(), added.end());
    }

    /// The primary key's zip, widened by additional_zip_keys. `widened` gets the keys that are new.
    ZipGroup widen_zip(const Cell& primary, Cells& widened) {
        const auto zips_it = [&](const ZipGroup& group) { return group.has(primary.text); };
        auto& groups = spec_.zip_groups;
        if (std::ranges::none_of(groups, zips_it)) {
            if (directives_.additional_zip_keys.empty()) return {{primary}};
            groups.push_back({{primary}});
        }
        ZipGroup& group = *std::ranges::find_if(groups, zips_it);
        for (const Cell& key : directives_.additional_zip_keys) {
            if (group.has(key.text)) continue;
            group.keys.push_back(key);
            widened.push_back(key);
        }
        return group;
    }

    /// conda-smithy's op_variant_key_add. Returns the zip that has got the rows.
    ZipGroup add_rows(const Entry& primary) {
        const Cell& primary_key = directives_.primary_keys[0];
        existing(before_, primary_key);
        Cells widened;
        ZipGroup group = widen_zip(primary_key, widened);
        record_uneven_ends(group, widened, primary);
        for (std::size_t row = 0; row < listed(primary).values.size(); ++row)
            add_row(group, widened, primary, row);
        // A key with an ordering is then merged again on its own, whatever it is zipped with.
        for (const Entry& ordering : directives_.ordering) {
            if (ordering.key == primary.key || find_cell(widened, ordering.key) != nullptr)
                continue;
            const Cell key{ordering.key, ordering.span};
            const Entry& current = existing(before_, key);
            merge_key(current, listed(given(key, primary)));
        }
        return group;
    }

    /// An earlier migrator may have left the zip's lists of unequal length.
    void record_uneven_ends(const ZipGroup& group, const Cells& widened, const Entry& primary) {
        std::vector<const Entry*> columns;
        std::size_t shortest = SIZE_MAX;
        for (const Cell& key : group.keys) {
            const Entry* column = before_.find(key.text);
            if (column == nullptr || find_cell(widened, key.text) != nullptr) continue;
            shortest = std::min(shortest, columns.emplace_back(column)->values.size());
        }
        for (const Entry* column : columns)
            record_from(*column, shortest, Cause::CutOff, primary.span);
    }

    /// The zip's rows as they stand, where a key that is new to the zip repeats its one value.
    std::vector<Cells> current_rows(const ZipGroup& group, const Cells& widened,
                                    const Entry& primary) const {
        std::vector<Cells> rows(spec_.find(primary.key)->values.size());
        for (const Cell& key : group.keys) {
            const Entry& column = existing(spec_, key);
            const Cell* is_new = find_cell(widened, key.text);
            if (is_new != nullptr && column.values.size() != 1) {
                throw invalid(
                    "invalid-migrator", is_new->span,
                    fmt::format("{} cannot add {} to the zip of {}: the key has {}, not one",
                                name(), key.text, primary.key,
                                counted(column.values.size(), "value")),
                    "additional_zip_keys takes keys with a single value, in a migrator that adds a "
                    "single row")
                    .blaming(column.span, "set here");
            }
            if (is_new == nullptr && column.values.size() < rows.size())
                rows.resize(column.values.size());
            for (std::size_t i = 0; i < rows.size(); ++i)
                rows[i].push_back(column.values[is_new != nullptr ? 0 : i]);
        }
        return rows;
    }

    void add_row(const ZipGroup& group, const Cells& widened, const Entry& primary,
                 std::size_t index) {
        std::vector<Cells> rows = current_rows(group, widened, primary);
        Cells added;
        for (const Cell& key : group.keys) {
            const Entry& column = listed(given(key, primary));
            if (index >= column.values.size()) {
                throw invalid("zip-length-mismatch",
                              {column.span, counted(column.values.size(), "value")},
                              fmt::format("{} adds {} of {} but gives {} only {}", name(),
                                          counted(primary.values.size(), "row"), primary.key,
                                          key.text, column.values.size()),
                              "give every key of the zip one value for each new row");
            }
            added.push_back(column.values[index]);
        }
        const auto is_same = [](const Cells& a, const Cells& b) {
            return std::ranges::equal(a, b, {}, &Cell::text, &Cell::text);
        };
        if (std::ranges::any_of(rows, [&](const Cells& row) { return is_same(row, added); }))
            return;
        rows.push_back(std::move(added));
        std::ranges::stable_sort(rows, [](const Cells& a, const Cells& b) {
            return std::ranges::lexicographical_compare(a, b, {}, &Cell::text, &Cell::text);
        });
        rows.erase(std::ranges::unique(rows, is_same).begin(), rows.end());
        const ValueOrder order(file_, primary.key);
        const std::size_t place = find_cell(group.keys, primary.key) - group.keys.data();
        for (const Cells& row : rows) order.rank(row[place]);
        std::ranges::stable_sort(
            rows, [&](const Cells& a, const Cells& b) { return order.below(a[place], b[place]); });
        for (std::size_t column = 0; column < group.keys.size(); ++column) {
            Cells values;
            for (const Cells& row : rows) values.push_back(row[column]);
            set(group.keys[column].text, std::move(values));
        }
    }

    /// conda-smithy's op_variant_key_remove. It also keeps only the first row of each other value.
    void remove_row(const Entry& primary) {
        if (listed(primary).values.size() != 1) {
            throw invalid("invalid-migrator", primary.span,
                          fmt::format("key_remove takes one value, but {} gives {} {}", name(),
                                      primary.key, primary.values.size()),
                          "write one migrator for each value");
        }
        const Entry* current = before_.find(primary.key);
        if (current == nullptr || find_cell(current->values, primary.values[0].text) == nullptr)
            return;
        const ValueOrder order(file_, primary.key);
        std::vector<std::size_t> kept;
        for (const Cell& cell : current->values) {
            order.rank(cell);
            if (cell.text != primary.values[0].text &&
                find_cell(current->values, cell.text) == &cell) {
                kept.push_back(&cell - current->values.data());
            }
        }
        std::ranges::stable_sort(kept, [&](std::size_t a, std::size_t b) {
            return order.below(current->values[a], current->values[b]);
        });
        const ZipGroup* group = before_.group_of(primary.key);
        for (const Cell& key : group != nullptr ? group->keys : Cells{{primary.key}}) {
            const Entry& column = existing(before_, key);
            Cells values;
            for (const std::size_t row : kept) {
                if (row >= column.values.size()) throw unequal_zip(*group, {current, &column});
                values.push_back(column.values[row]);
            }
            const Cell& named = primary.values[0];
            for (std::size_t row = 0; row < column.values.size(); ++row) {
                if (contains(kept, row)) continue;
                const bool is_named = &column == current && column.values[row].text == named.text;
                decisions_.push_back(Decision::about(column, row,
                                                     is_named ? Cause::Removed : Cause::RowRemoved,
                                                     named.span, &named));
            }
            spec_.set(std::make_shared<Entry>(Entry{
                key.text, kept.empty() || key.text == primary.key ? primary.span : column.span,
                std::move(values)}));
        }
    }

    VariantSpec& spec_;
    const VariantSpec before_;
    const ConfigFile& file_;
    const MigratorDirectives& directives_;
    Decisions& decisions_;
};

}  // namespace

Decisions apply_migrator(VariantSpec& spec, const ConfigFile& migrator) {
    Decisions decisions;
    Migration(spec, migrator, decisions).apply();
    return decisions;
}

void sort_migrators(std::vector<ConfigPtr>& migrators) {
    std::ranges::sort(migrators, {}, [](const ConfigPtr& file) {
        return std::tuple(file->migrator.timestamp, file->source->owner() != Owner::Pinning,
                          file->source->name());
    });
}

}  // namespace varsolve
