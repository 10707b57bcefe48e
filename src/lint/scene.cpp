#include "lint/scene.hpp"

#include "edit/edit.hpp"
#include "smithy/jobs/collapse.hpp"
#include "smithy/render.hpp"
#include "solve/job_verdicts.hpp"

namespace varsolve {
namespace {

/// Past this many renders of single rows on one platform, a row is taken as it is written.
constexpr int kMostProbes = 64;

bool has_valid_row(const Job& job, const PlatformMatrix& platform, const RuleSet& rules) {
    const auto rows = judge_job(job, platform, rules);
    return !std::ranges::all_of(rows, &JudgedRow::fatal);
}

}  // namespace

bool MigratorStep::is(std::string_view operation) const {
    return file->migrator.operation && file->migrator.operation->text == operation;
}

bool MigratorStep::removes(const ZipRow& row) const {
    if (!is("key_remove")) return false;
    const EntryPtr& named = file->find(file->migrator.primary_keys[0].text);
    return named && has_value(row, named->key, named->values[0].text);
}

Scene::Scene(const Matrix& whole, const PlatformMatrix& part, const RuleSet& judges,
             RowProbes& probed)
    : matrix(whole), platform(part), rules(judges), probed_(probed) {
    for (const Job& job : platform.jobs) {
        for (const auto& [key, cells] : job.values) {
            auto& values = built_[key];
            for (const Cell& cell : cells) values.insert(cell.text);
        }
    }
    for (const SkippedVariant& skipped : platform.recipe.skipped) {
        for (const Entry* entry : skipped.used) skip_keys_.insert(entry->key);
    }
}

bool Scene::uses(std::string_view key) const {
    if (builds(key) || skip_keys_.contains(key)) return true;
    const bool is_defined = platform.space && spec().find(key) != nullptr;
    return !is_defined && recipe_mentions(matrix.inputs, key);
}

bool Scene::builds(std::string_view key) const {
    return !matrix.inputs.recipe || built_.contains(key);
}

bool Scene::builds(std::string_view key, std::string_view value) const {
    if (!matrix.inputs.recipe) {
        const Entry* entry = spec().find(key);
        return entry != nullptr && find_cell(entry->values, value) != nullptr;
    }
    const auto found = built_.find(key);
    return found != built_.end() && found->second.contains(value);
}

bool Scene::is_local(const Cell& cell) const {
    return std::ranges::any_of(platform.stages, [&](const Stage& stage) {
        return stage.kind == Stage::Kind::Local && stage.file->source == cell.span.file;
    });
}

const ConfigFile* Scene::migrator_of(const Cell& cell) const {
    for (const Stage& stage : platform.stages) {
        if (stage.kind == Stage::Kind::Migrator && stage.file->source == cell.span.file)
            return stage.file.get();
    }
    return nullptr;
}

std::string Scene::lead_of(const ZipTable& table) const {
    Strings used = table.keys;
    std::erase_if(used, [&](const std::string& key) { return !uses(key); });
    if (used.empty()) return {};
    return *std::ranges::max_element(used, {}, [&](const std::string& key) {
        const std::size_t values = table.distinct(key).size();
        return std::tuple(!is_always_kept(key), values > 1, key == kCudaKey, key == "python",
                          values);
    });
}

bool Scene::has_row(const ZipRow& row, const std::string& lead) const {
    const auto agrees = [&](const ZipRow& other) {
        return std::ranges::all_of(row, [&](const auto& pair) {
            const auto found = other.find(pair.first);
            if (found == other.end()) return pair.first != lead;
            if (found->second.text == pair.second.text || !uses(pair.first)) return true;
            const ConfigFile* migrator = migrator_of(found->second);
            return migrator != nullptr && !migrator->find(lead);
        });
    };
    return std::ranges::any_of(ZipTable(spec(), zip_of(spec(), lead)).rows, agrees);
}

VariantSpec Scene::spec_with(const ZipRow& row, const std::string& lead) const {
    const ZipTable table(spec(), zip_of(spec(), lead));
    ZipRow whole = row;
    const ZipRow* nearest = table.find(lead, row.at(lead).text);
    if (nearest == nullptr && !table.rows.empty()) nearest = &table.rows.back();
    if (nearest != nullptr) whole.insert(nearest->begin(), nearest->end());
    VariantSpec result = spec();
    for (const auto& [key, cell] : whole) {
        if (key == lead || contains(table.keys, key))
            result.set(std::make_shared<Entry>(Entry{key, cell.span, {cell}}));
    }
    return result;
}

std::optional<WantedRow> Scene::want(const ZipRow& row, const std::string& lead) const {
    if (!row.contains(lead)) return std::nullopt;
    WantedRow wanted{platform.platform, lead, row};
    if (!matrix.inputs.recipe) return wanted;
    Strings asked{platform.platform.str(), lead};
    for (const auto& [key, cell] : row) asked.push_back(key + " " + cell.text);
    const RowProbes::key_type question{matrix.inputs.recipe.get(), matrix.inputs.forge_config.get(),
                                       std::move(asked)};
    auto answer = probed_.find(question);
    if (answer == probed_.end()) {
        if (++probes_ > kMostProbes) return wanted;
        answer = probed_.emplace(question, probe(row, lead)).first;
    }
    if (!answer->second) return std::nullopt;
    std::erase_if(wanted.row,
                  [&](const auto& pair) { return !contains(*answer->second, pair.first); });
    return wanted;
}

std::optional<Strings> Scene::probe(const ZipRow& row, const std::string& lead) const {
    // A row that borrows cells from another says nothing about its own validity.
    const Strings zip = zip_of(spec(), lead);
    const bool is_whole =
        std::ranges::all_of(zip, [&](const std::string& key) { return row.contains(key); });
    // Most rows are built beside whatever else the first build has, which is far less to render.
    const VariantSpec whole = spec_with(row, lead);
    for (const VariantSpec& offered : {beside_first_build(whole), whole}) {
        const PlatformMatrix alone = render_spec(matrix, platform, offered);
        const auto job = std::ranges::find_if(alone.jobs, [&](const Job& each) {
            return each.find(lead) != nullptr && (!is_whole || has_valid_row(each, alone, rules));
        });
        if (alone.failure || job == alone.jobs.end()) continue;
        Strings keys;
        for (const auto& column : job->values) keys.push_back(column.first);
        return keys;
    }
    return std::nullopt;
}

VariantSpec Scene::beside_first_build(VariantSpec offered) const {
    if (platform.recipe.builds.empty()) return offered;
    const Build& build = platform.recipe.builds.front();
    for (const Entry* used : build.job_keys) {
        for (const std::string& key : zip_of(spec(), used->key)) {
            if (offered.find(key)->values.size() == 1) continue;
            const Cell& cell = *platform.space->value(build.variant, key);
            offered.set(std::make_shared<Entry>(Entry{key, cell.span, {cell}}));
        }
    }
    return offered;
}

const std::vector<MigratorStep>& Scene::steps() const {
    if (steps_) return *steps_;
    steps_.emplace();
    for (std::size_t i = 1; i < platform.stages.size(); ++i) {
        const Stage& stage = platform.stages[i];
        if (stage.kind != Stage::Kind::Migrator) continue;
        std::set<std::string> done;
        for (const EntryPtr& entry : stage.file->entries) {
            if (done.contains(entry->key) || stage.spec.is_extended(entry->key)) continue;
            const Strings keys = zip_of(stage.spec, entry->key);
            done.insert(keys.begin(), keys.end());
            if (std::ranges::none_of(keys, [&](const std::string& key) { return uses(key); }))
                continue;
            MigratorStep step{.file = stage.file.get(),
                              .before = ZipTable(platform.stages[i - 1].spec, keys),
                              .after = ZipTable(stage.spec, keys),
                              .own = ZipTable(*stage.file, keys)};
            step.lead = lead_of(step.before.rows.size() > 1 ? step.before : step.after);
            for (const Cell& primary : stage.file->migrator.primary_keys) {
                if (contains(keys, primary.text) && uses(primary.text)) step.lead = primary.text;
            }
            if (!step.lead.empty()) steps_->push_back(std::move(step));
        }
    }
    return *steps_;
}

std::vector<ZipRow> Scene::lost_rows(const MigratorStep& step) const {
    Strings used_keys = step.before.keys;
    std::erase_if(used_keys, [&](const std::string& key) { return !uses(key); });
    const auto rows_by_lead = [&](const ZipTable& table) {
        std::map<std::string_view, std::set<std::vector<std::string_view>>> rows;
        for (const ZipRow& row : table.rows) {
            std::vector<std::string_view> used;
            for (const std::string& key : used_keys) {
                if (const auto found = row.find(key); found != row.end())
                    used.push_back(found->second.text);
            }
            if (row.contains(step.lead)) rows[row.at(step.lead).text].insert(std::move(used));
        }
        return rows;
    };
    const ZipTable final_table(spec(), step.after.keys);
    auto before = rows_by_lead(step.before);
    auto after = rows_by_lead(step.after);
    auto last = rows_by_lead(final_table);
    std::vector<ZipRow> lost;
    for (const ZipRow& row : step.before.rows) {
        if (!row.contains(step.lead)) continue;
        const std::string& value = row.at(step.lead).text;
        if (std::max(after[value].size(), last[value].size()) >= before[value].size()) continue;
        if (last[value].empty() || !has_row(row, step.lead)) lost.push_back(row);
    }
    return lost;
}

bool recipe_mentions(const Inputs& inputs, std::string_view key) {
    if (!inputs.recipe) return true;
    const std::string hyphenated = replace_all(key, "_", "-");
    const auto mentions = [&](const FilePtr& file) {
        return find_word(file->text(), key) != std::string::npos ||
               find_word(file->text(), hyphenated) != std::string::npos;
    };
    return mentions(inputs.recipe) ||
           std::ranges::any_of(inputs.recipe_files, [&](const auto& pair) {
               return pair.second != inputs.local_config && !pair.first.ends_with(".yaml") &&
                      mentions(pair.second);
           });
}

}  // namespace varsolve
