#include "smithy/variants/stages.hpp"

#include <unordered_set>

namespace varsolve {
namespace {

void add_zip_groups(std::vector<ZipGroup>& groups, const ConfigFile& file) {
    for (const ZipGroup& group : file.zip_groups) {
        const auto same = [&](const ZipGroup& known) {
            return texts(known.keys) == texts(group.keys);
        };
        if (std::ranges::none_of(groups, same)) groups.push_back(group);
    }
}

Error partial_override(const Entry& entry, const Entry& current, const ZipGroup& group,
                       const ConfigFile& file, const Cell& unknown) {
    Strings missing;
    for (const Cell& key : group.keys) {
        if (!file.find(key.text)) missing.push_back(key.text);
    }
    const std::size_t rows = current.values.size();
    return invalid("partial-zip-override", {entry.span, counted(entry.values.size(), "value")},
                   fmt::format("{} sets {} without the rest of its zip ({}), which has {}, and {} "
                               "is in none of them",
                               file.source->name(), entry.key, join(missing, ", "),
                               counted(rows, "row"), unknown.text),
                   fmt::format("give {} one value for each row, repeating it if need be, or set "
                               "every key of the zip",
                               entry.key))
        .blaming(find_cell(group.keys, entry.key)->span, "zipped here")
        .blaming(current.span, fmt::format("the rows: {}", join(texts(current.values), ", ")));
}

/// In conda-build's _combine_spec_dictionaries the zip groups and extended keys of all files decide
/// how each file applies, earlier ones too.
class Layering {
public:
    explicit Layering(const std::vector<ConfigPtr>& files) {
        for (const ConfigPtr& file : files) {
            add_zip_groups(shape_.zip_groups, *file);
            if (const EntryPtr& extended = file->find("extend_keys")) extend(shape_, *extended);
        }
    }

    Decisions apply(VariantSpec& spec, const ConfigFile& file) {
        decisions_.clear();
        for (const EntryPtr& entry : file.entries) apply(spec, file, entry);
        apply_tables(spec, file);
        return std::move(decisions_);
    }

    /// The same result as `apply`, touching only the few keys that are not simply taken over.
    Stage apply_as_base(VariantSpec before, const ConfigPtr& file) {
        std::vector<EntryPtr> special;
        const auto note = [&](std::string_view key) {
            if (const EntryPtr& entry = file->find(key)) add_once(special, entry);
        };
        for (const Entry* entry : before.entries()) note(entry->key);
        for (const Cell& key : shape_.find("extend_keys")->values) note(key.text);
        for (const ZipGroup& group : shape_.zip_groups) {
            for (const Cell& key : group.keys) note(key.text);
        }
        std::ranges::sort(special, {}, [](const EntryPtr& entry) { return entry->span.line; });
        for (const EntryPtr& entry : special) apply(before, *file, entry);
        apply_tables(before, *file);
        std::erase_if(special,
                      [&](const EntryPtr& entry) { return before.find(entry->key) != nullptr; });
        before.lay_over(file);
        for (const EntryPtr& entry : special) before.hide(*entry);
        return {Stage::Kind::Pinning, file, std::move(before), std::move(decisions_)};
    }

private:
    static void apply_tables(VariantSpec& spec, const ConfigFile& file) {
        add_zip_groups(spec.zip_groups, file);
        for (const auto& [package, pins] : file.pin_run_as_build)
            spec.pin_run_as_build.set(package, pins);
    }

    /// Where groups overlap, that is the cause, and unequal lists are only its symptom.
    [[noreturn]] void fail(const Error& error) const {
        check_overlaps(shape_.zip_groups);
        throw error;
    }

    static void extend(VariantSpec& spec, const Entry& entry) {
        auto longer = std::make_shared<Entry>(Entry{entry.key, entry.span});
        if (const Entry* current = spec.find(entry.key)) longer->values = current->values;
        for (const Cell& cell : entry.values) {
            if (find_cell(longer->values, cell.text) == nullptr) longer->values.push_back(cell);
        }
        spec.set(longer);
    }

    /// conda-build's own defaults are nobody's request, so their loss is not recorded.
    void replace(VariantSpec& spec, const EntryPtr& entry) {
        if (const Entry* old = spec.find(entry->key); old != nullptr && old->span.file != nullptr) {
            std::unordered_set<std::string_view> kept;
            for (const Cell& cell : entry->values) kept.insert(cell.text);
            for (std::size_t i = 0; i < old->values.size(); ++i) {
                if (!kept.contains(old->values[i].text))
                    decisions_.push_back(
                        Decision::about(*old, i, Decision::Cause::Overridden, entry->span));
            }
        }
        spec.set(entry);
    }

    void apply(VariantSpec& spec, const ConfigFile& file, const EntryPtr& entry) {
        if (shape_.is_extended(entry->key)) return extend(spec, *entry);
        const ZipGroup* group = shape_.group_of(entry->key);
        if (group == nullptr) return replace(spec, entry);

        const auto fits = [&](const Entry* other) {
            return other == nullptr || other->values.size() == entry->values.size();
        };
        std::vector<const Entry*> written;
        bool fits_current = true;
        for (const Cell& key : group->keys) {
            if (const EntryPtr& other = file.find(key.text)) written.push_back(other.get());
            fits_current = fits_current && fits(spec.find(key.text));
        }
        if (written.size() == group->keys.size()) {
            if (!std::ranges::all_of(written, fits)) fail(unequal_zip(*group, written));
            return replace(spec, entry);
        }
        // Part of a zip replaces a column of the same length. Otherwise it is ignored, provided
        // that it brings no new value.
        const Entry* current = spec.find(entry->key);
        if (current != nullptr && fits_current && std::ranges::all_of(written, fits))
            return replace(spec, entry);
        for (std::size_t i = 0; i < entry->values.size(); ++i) {
            decisions_.push_back(
                Decision::about(*entry, i, Decision::Cause::PartOfZip, entry->span));
            if (current == nullptr) continue;
            const Cell& cell = entry->values[i];
            const Cell* known = find_cell(current->values, cell.text);
            if (known == nullptr || known->type != cell.type)
                fail(partial_override(*entry, *current, *group, file, cell));
        }
    }

    VariantSpec shape_;
    Decisions decisions_;
};

}  // namespace

VariantSpec layer_configs(const ConfigPtr& defaults, const ConfigPtr& pinning,
                          const std::vector<ConfigPtr>& locals, std::vector<Stage>& stages) {
    std::vector<ConfigPtr> files{defaults};
    if (pinning) files.push_back(pinning);
    files.insert(files.end(), locals.begin(), locals.end());
    Layering layering(files);

    VariantSpec spec;
    layering.apply(spec, *defaults);
    if (pinning) {
        validate_file(*pinning);
        spec = stages.emplace_back(layering.apply_as_base(std::move(spec), pinning)).spec;
    }
    for (const ConfigPtr& file : locals) {
        validate_file(*file);
        Decisions decisions = layering.apply(spec, *file);
        stages.push_back({Stage::Kind::Local, file, spec, std::move(decisions)});
    }
    return spec;
}

}  // namespace varsolve
