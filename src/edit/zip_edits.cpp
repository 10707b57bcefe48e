

#include "edit/proposals.hpp"
#include "smithy/variants/zip_table.hpp"
#include "solve/facts.hpp"

namespace varsolve {
namespace {

/// Platforms have zips of different lengths, so each further copy gets a selector if it needs one.
Edits repeat_value(const Matrix& matrix, const SourceFile& file, const std::string& key) {
    struct Use {
        EntryPtr entry;
        std::map<std::string, std::size_t> rows;
    };
    std::map<int, Use> lines;
    for (const PlatformMatrix& platform : matrix.platforms) {
        const ConfigPtr config = matrix.config_on(platform, file);
        if (!config || !config->find(key) || config->find(key)->values.size() != 1) continue;
        Use& use = lines[config->find(key)->values[0].span.line];
        use.entry = config->find(key);
        use.rows[platform.platform.str()] = zip_before(platform, file, key).rows.size();
    }
    TextEdits edits;
    for (const auto& [line, use] : lines) {
        const Cell& cell = use.entry->values[0];
        std::vector<NewValue> copies;
        for (std::size_t copy = 2;; ++copy) {
            Strings needy;
            for (const auto& [platform, rows] : use.rows) {
                if (rows >= copy) needy.push_back(platform);
            }
            if (needy.empty()) break;
            const std::string selector = needy.size() == use.rows.size()
                                             ? std::string(selector_of(cell.span))
                                             : selector_for(needy, matrix);
            copies.push_back({cell.text, selector});
        }
        if (!copies.empty()) append(edits, insert_values(*use.entry, 1, copies));
    }
    if (edits.empty()) return {};
    return {{.description = fmt::format("repeat the value of {} in {} for each row of its zip", key,
                                        file.path()),
             .changes = {apply_edits(file, std::move(edits))},
             .where = lines.begin()->second.entry->span}};
}

Edits write_other_keys(const Matrix& matrix, const PlatformMatrix& platform, const SourceFile& file,
                       const std::string& key, const std::string& selector) {
    const ConfigPtr config = matrix.config_on(platform, file);
    const ZipTable before = zip_before(platform, file, key);
    if (!config || !config->find(key) || before.rows.empty()) return {};
    Edit edit{.where = config->find(key)->span, .narrows = true};
    TextEdits lines;
    Strings written;
    for (const std::string& other : before.keys) {
        if (config->find(other)) continue;
        Strings values;
        for (const Cell& cell : config->find(key)->values) {
            const Row* row = before.find(key, cell.text);
            edit.chooses = edit.chooses || (row == nullptr && before.distinct(other).size() > 1);
            if (row == nullptr) row = &before.rows.back();
            if (row->contains(other)) values.push_back(row->text(other));
        }
        append(lines, append_values(file, other, values, selector));
        written.push_back(other);
    }
    edit.description = fmt::format("set {} beside {} in {}", join_and(written), key, file.path());
    edit.changes = {apply_edits(file, std::move(lines))};
    return {edit};
}

bool has_no_selectors(const Matrix& matrix, const PlatformMatrix& platform, const SourceFile& file,
                      const std::string& key) {
    const ConfigPtr config = matrix.config_on(platform, file);
    const EntryPtr entry = config ? config->find(key) : nullptr;
    return entry && selector_of(entry->span).empty() &&
           std::ranges::all_of(entry->values,
                               [](const Cell& cell) { return selector_of(cell.span).empty(); });
}

}  // namespace

ZipTable zip_before(const PlatformMatrix& platform, const SourceFile& file,
                    const std::string& key) {
    const VariantSpec* spec = nullptr;
    for (const Stage& stage : platform.stages) {
        if (stage.file->source == &file) break;
        spec = &stage.spec;
    }
    return spec != nullptr ? ZipTable(*spec, spec->zip_of(key)) : ZipTable();
}

Edits complete_override(const Matrix& matrix, const SourceFile& file, const std::string& key,
                        const Strings& platforms) {
    const PlatformMatrix& platform = *matrix.find(platforms.front());
    Edits repeats = repeat_value(matrix, file, key);
    const std::string selector = selector_for(platforms, matrix);
    Edits others;
    // A key without selectors holds on platforms that are added later, and so should its fellows.
    if (!selector.empty() && has_no_selectors(matrix, platform, file, key))
        others = write_other_keys(matrix, platform, file, key, "");
    append(others, write_other_keys(matrix, platform, file, key, selector));
    // One value of the key that names the rows picks a row; one of any other key is a pin.
    const bool picks = key == kCudaKey || key == "python";
    if (!picks) others.insert(others.begin(), repeats.begin(), repeats.end());
    return others;
}

}  // namespace varsolve
