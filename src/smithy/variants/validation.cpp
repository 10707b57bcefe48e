#include "smithy/variants/stages.hpp"

namespace varsolve {
namespace {

using FindEntry = std::function<const Entry*(std::string_view)>;

void check_key_names(const ConfigFile& file, const FindEntry& find) {
    for (const EntryPtr& entry : file.entries) {
        if (entry->key.find('-') == std::string::npos || find(entry->key) == nullptr) continue;
        throw invalid("invalid-key-name", entry->span,
                      fmt::format("the key {} in {} has a hyphen, which conda-build rejects",
                                  entry->key, file.source->name()),
                      fmt::format("write {}, which matches both spellings of the package",
                                  key_of_package(entry->key)));
    }
}

void check_overlap(const ZipGroup& earlier, const ZipGroup& later) {
    if (earlier.covers(later) && later.covers(earlier)) return;
    for (const Cell& key : later.keys) {
        const Cell* other = find_cell(earlier.keys, key.text);
        if (other == nullptr) continue;
        // The feedstock's own line is the one that its maintainer can change.
        const bool swapped = other->span.file->owner() == Owner::Feedstock &&
                             key.span.file->owner() != Owner::Feedstock;
        const Cell& mine = swapped ? *other : key;
        const Cell& theirs = swapped ? key : *other;
        throw invalid("overlapping-zip-groups", {mine.span, "zipped here"},
                      fmt::format("{} is in two zip_keys groups: [{}] in {} and [{}] in {}",
                                  key.text, join(texts(later.keys), ", "), key.span.file->path(),
                                  join(texts(earlier.keys), ", "), other->span.file->path()),
                      "a key can be in one group only, and a file's zip_keys add to the pinning's, "
                      "never replace them")
            .blaming(theirs.span, "and here");
    }
}

void check_zip_groups(const std::vector<ZipGroup>& groups, const FindEntry& find) {
    check_overlaps(groups);
    for (const ZipGroup& group : groups) {
        std::vector<const Entry*> entries;
        for (const Cell& key : group.keys) {
            entries.push_back(find(key.text));
            if (entries.back() != nullptr) continue;
            throw invalid("zip-key-missing", key.span,
                          fmt::format("zip_keys in {} names {}, which has no values there",
                                      key.span.file->name(), key.text),
                          "define the key in the file that zips it, and give this line the same "
                          "selector as its values");
        }
        const auto differs = [&](const Entry* entry) {
            return entry->values.size() != entries[0]->values.size();
        };
        if (std::ranges::any_of(entries, differs)) throw unequal_zip(group, entries);
    }
}

/// The first stage from which on the spec stays invalid.
const Stage& stage_at_fault(const std::vector<Stage>& stages) {
    auto first = stages.end() - 1;
    for (; first != stages.begin(); --first) {
        const VariantSpec& before = (first - 1)->spec;
        try {
            check_zip_groups(before.zip_groups,
                             [&](std::string_view key) { return before.find(key); });
            break;
        } catch (const Error&) {
            continue;
        }
    }
    return *first;
}

}  // namespace

void check_overlaps(const std::vector<ZipGroup>& groups) {
    for (auto group = groups.begin(); group != groups.end(); ++group) {
        for (auto earlier = groups.begin(); earlier != group; ++earlier)
            check_overlap(*earlier, *group);
    }
}

Error unequal_zip(const ZipGroup& group, const std::vector<const Entry*>& entries) {
    const auto peers = [&](const Entry* entry) {
        return std::ranges::count_if(entries, [&](const Entry* other) {
            return other->values.size() == entry->values.size();
        });
    };
    const Entry& odd = **std::ranges::min_element(entries, {}, [&](const Entry* entry) {
        return std::tuple(entry->span.file == nullptr, peers(entry), entry->values.size());
    });
    Strings lengths;
    for (const Entry* entry : entries)
        lengths.push_back(fmt::format("{} has {}", entry->key, entry->values.size()));
    Error error = invalid("zip-length-mismatch", {odd.span, counted(odd.values.size(), "value")},
                          fmt::format("zipped keys differ in length: {}", join_and(lengths)));
    Finding& finding = error.finding();
    for (const Entry* entry : entries) {
        finding.notes.push_back(fmt::format("{} has {} from {}: {}", entry->key,
                                            counted(entry->values.size(), "value"),
                                            entry->span.str(), join(texts(entry->values), ", ")));
    }
    finding.notes.emplace_back(
        "give each of these keys one value for every row, repeating values where needed");
    finding.culprits = {{find_cell(group.keys, odd.key)->span, "zipped here"}};
    return error;
}

void validate_file(const ConfigFile& file) {
    const FindEntry find = [&](std::string_view key) { return file.find(key).get(); };
    check_key_names(file, find);
    check_zip_groups(file.zip_groups, find);
}

void validate_stages(const std::vector<Stage>& stages) {
    if (stages.empty()) return;
    const VariantSpec& spec = stages.back().spec;
    const FindEntry find = [&](std::string_view key) { return spec.find(key); };
    for (const Stage& stage : stages) {
        if (stage.kind == Stage::Kind::Migrator) check_key_names(*stage.file, find);
    }
    try {
        check_zip_groups(spec.zip_groups, find);
    } catch (Error& error) {
        const Stage& stage = stage_at_fault(stages);
        if (stage.kind != Stage::Kind::Migrator) throw;
        Finding& finding = error.finding();
        finding.message = fmt::format("after {}, {}", stage.file->source->name(), finding.message);
        if (finding.where.file != stage.file->source) {
            const auto& entries = stage.file->entries;
            const auto zipped = std::ranges::find_if(entries, [&](const EntryPtr& entry) {
                return spec.group_of(entry->key) != nullptr;
            });
            finding.culprits.emplace_back(
                zipped != entries.end() ? (*zipped)->span : Span{stage.file->source, 1},
                "the zip was whole before this migrator");
        }
        throw;
    }
}

}  // namespace varsolve
