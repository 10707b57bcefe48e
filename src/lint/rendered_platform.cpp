#include "lint/rendered_platform.hpp"

#include "lint/linter.hpp"
#include "smithy/jobs/collapse.hpp"
#include "smithy/matrix.hpp"
#include "solve/judge.hpp"

namespace varsolve {
namespace {

/// Past this many renders of single rows on one platform, a row is taken as it is written.
constexpr int kMostProbes = 64;

bool has_valid_row(const Job& job, const PlatformMatrix& platform, const RuleSet& rules) {
    const auto rows = judge_job(job, platform, rules);
    return !std::ranges::all_of(rows, &Verdict::fatal);
}

}  // namespace

RenderedPlatform::RenderedPlatform(Linter& owner, const PlatformMatrix& part, RowProbes& probed)
    : linter(owner),
      matrix(owner.matrix),
      inputs(matrix.inputs),
      rules(owner.options.rules),
      render(part),
      probed_(probed) {
    for (const Job& job : render.jobs) {
        for (const auto& [key, cells] : job.values) {
            auto& values = built_[key];
            for (const Cell& cell : cells) values.insert(cell.text);
        }
    }
    for (std::size_t i = 1; i < render.stages.size(); ++i) {
        if (render.stages[i].kind == Stage::Kind::Migrator)
            add_steps(render.stages[i - 1], render.stages[i]);
    }
}

Fault& RenderedPlatform::report(std::string_view subject, const Label& where,
                                std::string message) const {
    Fault& fault = linter.report(subject, where, std::move(message));
    fault.platforms = {name()};
    return fault;
}

bool RenderedPlatform::uses(std::string_view key) const {
    return builds(key) || has_key(render.recipe.skip_keys, key) ||
           (spec().find(key) == nullptr && recipe_mentions(inputs, key));
}

bool RenderedPlatform::builds(std::string_view key) const {
    return !inputs.recipe || built_.contains(key);
}

bool RenderedPlatform::builds(std::string_view key, std::string_view value) const {
    if (!inputs.recipe) {
        const Entry* entry = spec().find(key);
        return entry != nullptr && find_cell(entry->values, value) != nullptr;
    }
    const auto found = built_.find(key);
    return found != built_.end() && found->second.contains(value);
}

bool RenderedPlatform::is_local(const Cell& cell) const {
    const Stage* stage = render.stage_of(cell.span.file);
    return stage != nullptr && stage->kind == Stage::Kind::Local;
}

std::string RenderedPlatform::main_key_of(const ZipTable& table) const {
    Strings used = table.keys;
    std::erase_if(used, [&](const std::string& key) { return !uses(key); });
    if (used.empty()) return {};
    return *std::ranges::max_element(used, {}, [&](const std::string& key) {
        const std::size_t values = table.distinct(key).size();
        return std::tuple(!is_always_kept(key), values > 1, key == kCudaKey, key == "python",
                          values);
    });
}

bool RenderedPlatform::has_row(const Row& row, const std::string& main_key) const {
    const auto agrees = [&](const Row& other) {
        return std::ranges::all_of(row, [&](const auto& pair) {
            const auto& [key, asked] = pair;
            const Cell* found = other.cell(key);
            if (found == nullptr) return key != main_key;
            if (found->text == asked->text || !uses(key)) return true;
            const ConfigFile* migrator = render.migrator_of(*found);
            return migrator != nullptr && !migrator->find(main_key);
        });
    };
    return std::ranges::any_of(ZipTable(spec(), spec().zip_of(main_key)).rows, agrees);
}

VariantSpec RenderedPlatform::spec_with(const Row& row, const std::string& main_key) const {
    const ZipTable table(spec(), spec().zip_of(main_key));
    Row whole = row;
    const Row* nearest = table.find(main_key, row.text(main_key));
    if (nearest == nullptr && !table.rows.empty()) nearest = &table.rows.back();
    if (nearest != nullptr) whole.insert(nearest->begin(), nearest->end());
    VariantSpec result = spec();
    for (const auto& [key, cell] : whole) {
        if (key == main_key || contains(table.keys, key))
            result.set(std::make_shared<Entry>(Entry{std::string(key), cell->span, {*cell}}));
    }
    return result;
}

std::optional<WantedBuild> RenderedPlatform::want(const Row& row,
                                                  const std::string& main_key) const {
    if (!row.contains(main_key)) return std::nullopt;
    WantedBuild wanted{render.platform, main_key, row};
    if (!inputs.recipe) return wanted;
    Strings asked{name(), main_key};
    for (const auto& [key, cell] : row) asked.push_back(std::string(key) + " " + cell->text);
    const RowProbes::key_type question{inputs.recipe.get(), inputs.forge_config.get(),
                                       std::move(asked)};
    auto answer = probed_.find(question);
    if (answer == probed_.end()) {
        if (++probes_ > kMostProbes) return wanted;
        answer = probed_.emplace(question, probe(row, main_key)).first;
    }
    if (!answer->second) return std::nullopt;
    std::erase_if(wanted.row,
                  [&](const auto& pair) { return !contains(*answer->second, pair.first); });
    return wanted;
}

std::optional<Strings> RenderedPlatform::probe(const Row& row, const std::string& main_key) const {
    // A row that borrows cells from another says nothing about its own validity.
    const Strings zip = spec().zip_of(main_key);
    const bool is_whole =
        std::ranges::all_of(zip, [&](const std::string& key) { return row.contains(key); });
    // Most rows are built beside whatever else the first build has, which is far less to render.
    const VariantSpec whole = spec_with(row, main_key);
    for (const VariantSpec& offered : {beside_first_build(whole), whole}) {
        const PlatformMatrix alone = render_spec(matrix, render, offered);
        const auto job = std::ranges::find_if(alone.jobs, [&](const Job& each) {
            return each.find(main_key) != nullptr &&
                   (!is_whole || has_valid_row(each, alone, rules));
        });
        if (alone.failure || job == alone.jobs.end()) continue;
        Strings keys;
        for (const auto& column : job->values) keys.push_back(column.first);
        return keys;
    }
    return std::nullopt;
}

VariantSpec RenderedPlatform::beside_first_build(VariantSpec offered) const {
    if (render.recipe.builds.empty()) return offered;
    const Build& build = render.recipe.builds.front();
    for (const Entry* used : build.job_keys) {
        for (const std::string& key : spec().zip_of(used->key)) {
            if (offered.find(key)->values.size() == 1) continue;
            const Cell& cell = *render.space->value(build.variant, key);
            offered.set(std::make_shared<Entry>(Entry{key, cell.span, {cell}}));
        }
    }
    return offered;
}

std::vector<const Entry*> RenderedPlatform::new_keys() const {
    std::vector<const Entry*> entries;
    if (inputs.recipe && render.jobs.empty()) return entries;
    for (std::size_t i = 0; i < render.stages.size(); ++i) {
        if (render.stages[i].kind == Stage::Kind::Pinning) continue;
        for (const EntryPtr& entry : render.stages[i].file->entries) {
            if (i == 0 || render.stages[i - 1].spec.find(entry->key) == nullptr)
                entries.push_back(entry.get());
        }
    }
    return entries;
}

void RenderedPlatform::add_steps(const Stage& before, const Stage& stage) {
    std::multimap<std::string_view, const Decision*> decisions;
    for (const Decision& decision : stage.decisions)
        decisions.emplace(decision.entry->key, &decision);
    std::set<std::string> done;
    for (const EntryPtr& entry : stage.file->entries) {
        if (done.contains(entry->key) || stage.spec.is_extended(entry->key)) continue;
        const Strings keys = stage.spec.zip_of(entry->key);
        done.insert(keys.begin(), keys.end());
        if (std::ranges::none_of(keys, [&](const std::string& key) { return uses(key); })) continue;
        MigratorStep step{.platform = *this,
                          .file = stage.file.get(),
                          .before = ZipTable(before.spec, keys),
                          .after = ZipTable(stage.spec, keys),
                          .own = ZipTable(*stage.file, keys)};
        step.main_key = main_key_of(step.before.rows.size() > 1 ? step.before : step.after);
        for (const Cell& primary : stage.file->migrator.primary_keys) {
            if (contains(keys, primary.text) && uses(primary.text)) step.main_key = primary.text;
        }
        for (const std::string& key : keys) {
            for (auto [each, end] = decisions.equal_range(key); each != end; ++each) {
                const bool is_own = each->second->entry == stage.file->find(key).get();
                (is_own ? step.on_own : step.on_old).push_back(each->second);
            }
        }
        if (!step.main_key.empty()) steps_.push_back(std::move(step));
    }
}

std::string values_in_words(const WantedBuilds& builds) {
    Strings values;
    for (const WantedBuild& wanted : builds) add_once(values, wanted.cell().text);
    return join_few(std::move(values));
}

}  // namespace varsolve
