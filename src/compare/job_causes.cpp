#include "compare/causes.hpp"

namespace varsolve {
namespace {

using Skips = RenderRecords::Skips;

constexpr const char* kPlatformKey = "target_platform";

/// Null unless the job has just one value of the key.
const Cell* only_cell(const Job& job, const std::string& key) {
    const Cells* cells = job.find(key);
    return cells != nullptr && cells->size() == 1 ? &cells->front() : nullptr;
}

Strings row_of(const Job& job, const Strings& keys) {
    Strings row;
    for (const std::string& key : keys) append(row, values_of(job, key));
    return row;
}

/// Those of the keys that the side's jobs are named by. A skip over any other key takes variants
/// from inside a job.
Strings names_in(const JobSide& side, Strings keys) {
    std::erase_if(keys, [&](const std::string& key) { return !side.name_keys.contains(key); });
    return keys;
}

std::string row_in_words(const Job& job, const Strings& keys) {
    Strings values;
    for (const std::string& key : keys) {
        if (const Cell* cell = only_cell(job, key)) values.push_back(value_in_words(key, *cell));
    }
    return values.empty() ? job.platform.str() : join(values, " with ");
}

}  // namespace

void CauseFinder::explain_added(const Job& job) {
    if (before_.jobs.empty()) return explain_new_platform(job);
    const auto was_skipped = [&](const Strings& keys, Skips which) {
        return has_old_render() &&
               explain_skips(job, *old_, old_->skips_of(job, names_in(before_, keys), which));
    };
    if (explain_new_values(job, keys_.main) || was_skipped(keys_.all, Skips::Sparing) ||
        explain_other_keys(job, true) || explain_new_values(job, keys_.followers) ||
        explain_row(job, true) || was_skipped(keys_.all, Skips::Any) ||
        was_skipped(keys_.main, Skips::Any))
        return;
    Reason reason{old_ ? "now has a job of its own" : "has no job file yet"};
    if (has_old_render() && old_->noarch_line.file != nullptr && new_.noarch_line.file == nullptr)
        reason = formerly("no longer left out for the noarch of", old_->noarch_line);
    add(keys_.all.empty() ? kPlatformKey : keys_.all.front(), row_in_words(job, keys_.main),
        {reason});
}

void CauseFinder::explain_removed(const Job& job) {
    if (after_.jobs.empty()) return explain_lost_platform(job);
    const auto is_skipped = [&](const Strings& keys, Skips which) {
        return explain_skips(job, new_, new_.skips_of(job, names_in(after_, keys), which));
    };
    if (explain_lost_values(job, keys_.main) || is_skipped(keys_.all, Skips::Sparing) ||
        explain_other_keys(job, false) || explain_lost_values(job, keys_.followers) ||
        explain_row(job, false) || is_skipped(keys_.all, Skips::Any) ||
        is_skipped(keys_.main, Skips::Any))
        return;
    Reason reason{old_ ? "no longer has a job of its own" : "has a job file that no build needs"};
    if (new_.noarch_line.file != nullptr)
        reason = now("left out for the noarch of", new_.noarch_line);
    add(keys_.all.empty() ? kPlatformKey : keys_.all.front(), row_in_words(job, keys_.main),
        {reason});
}

/// The skips that leave a platform with no jobs: those of the job's own variants, if it has any.
bool CauseFinder::explain_skipped_platform(const Job& job, RenderRecords& records) {
    return explain_skips(job, records, records.skips_of(job, keys_.all, Skips::Any)) ||
           explain_skips(job, records, records.skips_of(job, {}, Skips::Any));
}

void CauseFinder::explain_new_platform(const Job& job) {
    const std::string platform = new_.platform.str();
    if (has_old_render() && old_->is_left_out_as_noarch()) {
        const Span forge{new_.matrix.inputs.forge_config.get()};
        return add(kPlatformKey, platform,
                   {new_.noarch_line.file != nullptr
                        ? now("among the noarch_platforms of", forge)
                        : formerly("no longer left out for the noarch of", old_->noarch_line)});
    }
    if (has_old_render() && explain_skipped_platform(job, *old_)) return;
    const Span line = new_.platform_line();
    const bool was_off = old_ && !has_old_render();
    Reason reason{"had no jobs, and is built by default"};
    if (line.file != nullptr) {
        reason = now(was_off ? "enabled by" : "had no jobs, and is enabled by", line);
    } else if (was_off && old_->platform_line().file != nullptr) {
        reason = formerly("no longer turned off by", old_->platform_line());
    }
    add(kPlatformKey, platform, {reason});
}

void CauseFinder::explain_lost_platform(const Job& job) {
    Reason reason{"has no builds in the recipe", {new_.matrix.inputs.recipe.get()}};
    if (new_.render == nullptr) {
        reason = {"not enabled by conda-forge.yml", {new_.matrix.inputs.forge_config.get()}};
        if (const Span line = new_.platform_line(); line.file != nullptr) {
            reason = now("turned off by", line);
        } else if (old_ && old_->platform_line().file != nullptr) {
            reason = formerly("no longer enabled by", old_->platform_line());
        }
    } else if (new_.is_left_out_as_noarch()) {
        reason = now("left out for the noarch of", new_.noarch_line);
    } else if (explain_skipped_platform(job, new_)) {
        return;
    }
    add(kPlatformKey, new_.platform.str(), {reason});
}

/// `records` are today's for a job that goes, and the old ones for a job that comes.
bool CauseFinder::explain_skips(const Job& job, RenderRecords& records,
                                const std::vector<Span>& skips) {
    for (const Span& skip : skips) {
        Strings picked;
        for (const Strings* candidates : {&keys_.main, &keys_.followers}) {
            if (!picked.empty()) break;
            for (const std::string& key : *candidates) {
                if (only_cell(job, key) != nullptr && records.is_picky(skip, key))
                    picked.push_back(key);
            }
        }
        add(picked.empty() ? kPlatformKey : picked.front(), row_in_words(job, picked),
            {&records == &new_ ? now("skipped by", skip) : formerly("no longer skipped by", skip)});
    }
    return !skips.empty();
}

bool CauseFinder::explain_new_values(const Job& job, const Strings& keys) {
    for (const std::string& key : keys) {
        const Cell* cell = only_cell(job, key);
        if (cell == nullptr || !before_.has_key(key) || before_.has(key, file_text_of(*cell)))
            continue;
        // The old skips are asked about the whole job, since several may take one value.
        if (has_old_render() && old_->cell(key, file_text_of(*cell)) != nullptr) continue;
        add(key, value_in_words(key, *cell), {why_gained(key, *cell)});
    }
    return !found_.empty();
}

bool CauseFinder::explain_lost_values(const Job& job, const Strings& keys) {
    for (const std::string& key : keys) {
        const Cell* cell = only_cell(job, key);
        if (cell == nullptr || !after_.has_key(key) ||
            new_.cell(key, file_text_of(*cell)) != nullptr)
            continue;
        add(key, value_in_words(key, *cell), {why_lost(key, *cell)});
    }
    return !found_.empty();
}

/// Jobs split or merge when a key comes or goes, or when it enters the names or leaves them.
bool CauseFinder::explain_other_keys(const Job& job, bool is_added) {
    for (const std::string& key : keys_.main) {
        const bool was_named = before_.name_keys.contains(key);
        const bool is_named = after_.name_keys.contains(key);
        const Job& old = is_added ? *before_.jobs.front() : job;
        const Job& fresh = is_added ? job : *after_.jobs.front();
        if (!after_.has_key(key) && !values_of(old, key).empty()) {
            add(key, key + " leaves the jobs,", {why_key_goes(key, old.find(key)->front())});
        } else if (!before_.has_key(key) && !values_of(fresh, key).empty()) {
            add(key, key + " enters the jobs,", why_key_comes(key, fresh.find(key)->front()));
        } else if (is_named && !was_named && before_.has_key(key) &&
                   before_.values.at(key).size() > 1) {
            add(key, key + " now splits the jobs,", {why_in_names(key, fresh)});
        } else if (was_named && !is_named && after_.has_key(key) &&
                   after_.values.at(key).size() > 1) {
            add(key, key + " no longer splits the jobs,", {why_not_in_names(key)});
        }
    }
    return !found_.empty();
}

/// The other side has each of the job's values, but not in one row of their zip.
bool CauseFinder::explain_row(const Job& job, bool is_added) {
    const JobSide& other = is_added ? before_ : after_;
    for (Strings zip : job.zip_keys) {
        std::erase_if(zip, [&](const std::string& key) {
            return !contains(keys_.all, key) || only_cell(job, key) == nullptr ||
                   !other.has_key(key) || new_.entry(key) == nullptr;
        });
        if (zip.size() < 2) continue;
        const auto [rows, is_new] = rows_.try_emplace({&other, zip});
        if (is_new) {
            for (const Job* each : other.jobs) rows->second.insert(row_of(*each, zip));
        }
        const Strings row = row_of(job, zip);
        if (rows->second.contains(row) ||
            (is_added ? has_old_render() && old_->has_row(zip, row) : new_.has_row(zip, row)))
            continue;
        // The file that was applied last made the row, or broke it up.
        const RenderRecords& records = is_added || !has_old_render() ? new_ : *old_;
        const auto place_of = [&](const std::string& key) {
            return is_added || has_old_render() ? only_cell(job, key)->span : new_.entry(key)->span;
        };
        const std::string& key = *std::ranges::max_element(zip, {}, [&](const std::string& each) {
            return std::pair(records.step_of(place_of(each)), contains(keys_.followers, each));
        });
        const Span place = place_of(key);
        Reason reason = now("put in one row by", place);
        if (!is_added) {
            const bool is_gone = has_old_render() && place.file != nullptr &&
                                 new_.stage_at(place.file->path()) == nullptr;
            reason = is_gone ? formerly("no longer given by", place)
                             : now("no longer in one row of", new_.entry(key)->span);
        }
        add(key, row_in_words(job, zip), {reason});
    }
    return !found_.empty();
}

}  // namespace varsolve
