#include "edit/zip_edits.hpp"

#include <fmt/core.h>

#include "edit/config_text.hpp"
#include "edit/migrator_edits.hpp"
#include "smithy/variants/selector_names.hpp"

namespace varsolve {
namespace {

/// The zip as it stands before `file`, which may be where the platform's render stopped.
ZipTable zip_before(const PlatformMatrix& platform, const SourceFile& file,
                    const std::string& key) {
    const VariantSpec* spec = nullptr;
    for (const Stage& stage : platform.stages) {
        if (stage.file->source == &file) break;
        spec = &stage.spec;
    }
    return spec != nullptr ? ZipTable(*spec, zip_of(*spec, key)) : ZipTable();
}

/// Platforms have zips of different lengths, so each further copy gets a selector if it needs one.
Edits repeat_value(const Examination& examination, const SourceFile& file, const std::string& key) {
    struct Use {
        EntryPtr entry;
        std::map<std::string, std::size_t> rows;
    };
    std::map<int, Use> lines;
    for (const Scene& scene : examination.scenes) {
        const ConfigPtr config = config_on(scene.platform, file, examination.matrix);
        if (!config || !config->find(key) || config->find(key)->values.size() != 1) continue;
        Use& use = lines[config->find(key)->values[0].span.line];
        use.entry = config->find(key);
        use.rows[scene.platform.platform.str()] = zip_before(scene.platform, file, key).rows.size();
    }
    LineEdits edits;
    for (const auto& [line, use] : lines) {
        const Cell& cell = use.entry->values[0];
        for (std::size_t copy = 2;; ++copy) {
            Strings needy;
            for (const auto& [platform, rows] : use.rows) {
                if (rows >= copy) needy.push_back(platform);
            }
            if (needy.empty()) break;
            const std::string selector = needy.size() == use.rows.size()
                                             ? std::string(selector_of(cell.span))
                                             : selector_for(needy, examination.matrix);
            LineEdits added = insert_values(*use.entry, 1, {cell.text}, selector);
            if (copy > 2 && added[0].removed > 0) {
                edits.back().inserted.push_back(added[0].inserted.back());
            } else {
                std::ranges::move(added, std::back_inserter(edits));
            }
        }
    }
    if (edits.empty()) return {};
    return {{.description = fmt::format("repeat the value of {} in {} for each row of its zip", key,
                                        file.path()),
             .changes = {edit_lines(file, std::move(edits))},
             .where = {lines.begin()->second.entry->span, key}}};
}

Edits write_other_keys(const Scene& scene, const SourceFile& file, const std::string& key,
                       const std::string& selector) {
    const ConfigPtr config = config_on(scene.platform, file, scene.matrix);
    const ZipTable before = zip_before(scene.platform, file, key);
    if (!config || !config->find(key) || before.rows.empty()) return {};
    Edit edit{.where = {config->find(key)->span, key}, .narrows = true};
    LineEdits lines;
    Strings written;
    for (const std::string& other : before.keys) {
        if (config->find(other)) continue;
        Strings values;
        for (const Cell& cell : config->find(key)->values) {
            const ZipRow* row = before.find(key, cell.text);
            edit.chooses = edit.chooses || (row == nullptr && before.distinct(other).size() > 1);
            if (row == nullptr) row = &before.rows.back();
            if (row->contains(other)) values.push_back(row->at(other).text);
        }
        std::ranges::move(append_values(file, other, values, selector), std::back_inserter(lines));
        written.push_back(other);
    }
    edit.description = fmt::format("set {} beside {} in {}", join_and(written), key, file.path());
    edit.changes = {edit_lines(file, std::move(lines))};
    return {edit};
}

bool has_no_selectors(const Scene& scene, const SourceFile& file, const std::string& key) {
    const ConfigPtr config = config_on(scene.platform, file, scene.matrix);
    const EntryPtr entry = config ? config->find(key) : nullptr;
    return entry && selector_of(entry->span).empty() &&
           std::ranges::all_of(entry->values,
                               [](const Cell& cell) { return selector_of(cell.span).empty(); });
}

/// How well a value suits a row: other files pair the two, or the value names the row's version.
int affinity(const ZipTable& known, const ZipRow& row, const std::string& key,
             const std::string& value) {
    int score = 0;
    for (const auto& [other, cell] : row) {
        if (other == key) continue;
        const ZipRow* paired = known.find(other, cell.text);
        if (known.distinct(other).size() > 1 && paired != nullptr && has_value(*paired, key, value))
            ++score;
        if (has_text(cell.text, ".") && has_text(value, cell.text)) ++score;
    }
    return score;
}

}  // namespace

ConfigPtr config_on(const PlatformMatrix& platform, const SourceFile& file, const Matrix& matrix) {
    for (const Stage& stage : platform.stages) {
        if (stage.file->source == &file) return stage.file;
    }
    ConfigSyntax syntax = ConfigSyntax::Config;
    if (choice_of(matrix, &file) != nullptr) syntax = ConfigSyntax::Migrator;
    if (&file == matrix.inputs.variants_yaml.get()) syntax = ConfigSyntax::VariantsYaml;
    try {
        return parse_config(file, syntax, SelectorNames(platform.platform, platform.environment));
    } catch (const Error&) {
        return nullptr;
    }
}

Edits complete_override(const Examination& examination, const SourceFile& file,
                        const std::string& key, const Strings& platforms) {
    const Scene& scene = *examination.find(*Platform::parse(platforms.front()));
    Edits repeats = repeat_value(examination, file, key);
    const std::string selector = selector_for(platforms, scene.matrix);
    Edits others;
    // A key without selectors holds on platforms that are added later, and so should its fellows.
    if (!selector.empty() && has_no_selectors(scene, file, key))
        others = write_other_keys(scene, file, key, "");
    std::ranges::move(write_other_keys(scene, file, key, selector), std::back_inserter(others));
    // One value of the key that names the rows picks a row; one of any other key is a pin.
    const bool picks = key == kCudaKey || key == "python";
    if (!picks) others.insert(others.begin(), repeats.begin(), repeats.end());
    return others;
}

Edits fill_column(const Scene& scene, const SourceFile& file, const std::string& key) {
    const ConfigPtr config = config_on(scene.platform, file, scene.matrix);
    if (!config || !config->find(key)) return {};
    const Entry& entry = *config->find(key);
    const ZipTable known = zip_before(scene.platform, file, key);
    Strings keys = known.keys;
    for (const ZipGroup& group : config->zip_groups) {
        if (group.has(key)) keys = texts(group.keys);
    }
    const ZipTable table(*config, keys);
    if (table.rows.size() <= entry.values.size()) return {};
    const std::size_t gap = table.rows.size() - entry.values.size();

    const auto fit = [&](std::size_t place) {
        int score = 0;
        for (std::size_t i = 0; i < entry.values.size(); ++i)
            score +=
                affinity(known, table.rows[i < place ? i : i + gap], key, entry.values[i].text);
        return score;
    };
    std::size_t place = entry.values.size();
    int best = fit(place);
    for (std::size_t other = std::min<std::size_t>(place, 64); other-- > 0;) {
        if (const int score = fit(other); score > best)
            std::tie(place, best) = std::pair(other, score);
    }
    Strings values;
    Span model;
    for (std::size_t i = place; i < place + gap; ++i) {
        Strings choices{entry.values[place > 0 ? place - 1 : 0].text};
        for (const Cell& cell : known.distinct(key)) choices.push_back(cell.text);
        values.push_back(*std::ranges::max_element(choices, {}, [&](const std::string& value) {
            return affinity(known, table.rows[i], key, value);
        }));
        for (const auto& [other, cell] : table.rows[i]) {
            if (other != key) model = cell.span;
        }
    }
    return {{.description = fmt::format("add {} to {} in {}, as row {}", values_in_words(values),
                                        key, file.path(), place + 1),
             .changes = {edit_lines(file, insert_values(entry, place, values, selector_of(model)))},
             .where = {entry.span, key},
             .chooses = table.distinct(key).size() > 1}};
}

}  // namespace varsolve
