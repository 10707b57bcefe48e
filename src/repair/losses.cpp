#include "repair/repair.hpp"

#include "edit/proposals.hpp"

namespace varsolve {
namespace {

std::vector<const Job*> jobs_of(const Matrix& matrix) {
    std::vector<const Job*> jobs;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) jobs.push_back(&job);
    }
    return jobs;
}

/// Where a fault hides a committed job, it still counts if each value that names it is one that a
/// file offers. The others have gone with an older pinning.
bool is_still_offered(const Job& job, const Linter& start) {
    const PlatformMatrix* platform = start.matrix.find(job.platform.str());
    if (platform == nullptr) return false;
    std::vector<const SourceFile*> files;
    if (start.inputs.pinning) files.push_back(start.inputs.pinning->config.get());
    append(files, start.own_configs());
    for (const MigratorChoice& choice : start.matrix.migrators) {
        if (choice.applied) files.push_back(choice.applied.get());
    }
    return std::ranges::all_of(job.values, [&](const auto& column) {
        if (!is_one_of(column.first, {kCudaKey, "python", "mpi"})) return true;
        return std::ranges::any_of(files, [&](const SourceFile* file) {
            const ConfigPtr config = start.matrix.config_on(*platform, *file);
            return config && config->find(column.first) && !column.second.empty() &&
                   find_cell(config->find(column.first)->values, column.second[0].text) != nullptr;
        });
    });
}

/// Whether a skip on a line that the candidate has rewritten takes builds from the job's platform.
bool is_skipped_by_edit(const Job& job, const Candidate& candidate, const Linter& start) {
    const PlatformMatrix* platform = candidate.result->matrix.find(job.platform.str());
    if (platform == nullptr) return false;
    return std::ranges::any_of(platform->recipe.skips(), [&](const Decision& skip) {
        return skip.decided.file != nullptr &&
               !contains(start.inputs.recipe->lines(), skip.decided.file->line(skip.decided.line));
    });
}

std::size_t comments_lost(const FileChange& change, const Candidate& candidate,
                          const Matrix& matrix) {
    if (!change.before) return 0;
    std::multiset<std::string_view> kept;
    const auto keep = [&](const FilePtr& file) {
        if (!file) return;
        for (const std::string_view line : file->lines()) kept.insert(remark_in(line));
    };
    keep(change.after);
    if (!change.after) {
        // A deleted file lives on under a new name, or in the pinning.
        for (const FileChange& other : candidate.changes) {
            if (!other.before) keep(other.after);
        }
        const MigratorChoice* choice = matrix.choice_of(change.before.get());
        if (choice != nullptr && choice->applied == choice->global) return 0;
    }
    // A comment that an undone slip turns into a selector was never meant as one.
    const auto is_undone = [&](int number) {
        return std::ranges::any_of(candidate.edits, [&](const Edit& edit) {
            return edit.undoes_slip && edit.where.whole_line() == Span{change.before.get(), number};
        });
    };
    std::size_t lost = 0;
    int number = 0;
    for (const std::string_view line : change.before->lines()) {
        const std::string_view remark = remark_in(line);
        ++number;
        if (!remark.empty() && kept.extract(remark).empty() && !is_undone(number)) ++lost;
    }
    return lost;
}

}  // namespace

std::vector<std::pair<std::string, const Cell*>> built_cells(const PlatformMatrix& platform) {
    std::vector<std::pair<std::string, const Cell*>> cells;
    std::set<std::pair<std::string_view, std::string_view>> seen;
    for (const Job& job : platform.jobs) {
        for (const auto& [key, values] : job.values) {
            for (const Cell& cell : values) {
                if (seen.emplace(key, cell.text).second) cells.emplace_back(key, &cell);
            }
        }
    }
    return cells;
}

Baseline::Baseline(const LintedFeedstock& linted)
    : start(linted),
      rendered(jobs_of(start.matrix), start.options.rules),
      committed(start.committed.jobs, start.options.rules),
      to_keep(start.committed.jobs.begin(), start.committed.jobs.end()) {
    for (const Job* job : committed.missing_in(start.matrix)) {
        const PlatformMatrix* platform = start.matrix.find(job->platform.str());
        if (platform == nullptr || !platform->failure || !is_still_offered(*job, start))
            to_keep.erase(job);
    }
    for (const Fault& fault : start.faults) marked.emplace(fault.identity(), fault.where.text());
}

Losses::Losses(const Baseline& baseline, const Candidate& candidate) {
    const LintedFeedstock& result = *candidate.result;
    const auto is_mangled = [&](const Cell& cell) {
        return !cell.text.empty() &&
               std::ranges::count(candidate.edits, cell.text, &Edit::mangled) > 0;
    };
    const auto is_sound = [&](const Job* job) {
        return std::ranges::none_of(job->values, [&](const auto& column) {
            return std::ranges::any_of(column.second, is_mangled);
        });
    };
    std::set<std::string> seen;
    const auto add = [&](const std::string& key, const std::string& value, bool is_asked_for) {
        if (!seen.insert(key + " " + value).second) return;
        values.push_back(key + " " + value);
        asked_for += is_asked_for ? 1 : 0;
    };
    for (const RenderedPlatform& before : baseline.start.platforms) {
        const RenderedPlatform* after = result.find(before.render.platform);
        for (const auto& [key, cell] : built_cells(before.render)) {
            if (after == nullptr || after->builds(key, cell->text) || is_mangled(*cell)) continue;
            if (before.is_local(*cell) || before.render.migrator_of(*cell) != nullptr) {
                add(key, cell->text, true);
            } else if (const ZipTable table(before.spec(), before.spec().zip_of(key));
                       before.main_key_of(table) == key && table.distinct(key).size() > 1) {
                add(key, cell->text, false);
            }
        }
    }
    for (const Edit& edit : candidate.edits) {
        for (const auto& deleted : edit.deletes) {
            const auto builds = [&](const RenderedPlatform& platform) {
                return platform.builds(deleted.first, deleted.second);
            };
            if (result.uses(deleted.first) && std::ranges::none_of(result.platforms, builds))
                add(deleted.first, deleted.second, true);
        }
    }
    jobs = std::ranges::count_if(baseline.rendered.missing_in(result.matrix), is_sound);
    for (const Job* job : baseline.committed.missing_in(result.matrix)) {
        const bool is_kept = baseline.to_keep.contains(job) ||
                             (is_skipped_by_edit(*job, candidate, baseline.start) &&
                              is_still_offered(*job, baseline.start));
        if (is_kept && is_sound(job)) committed_jobs.push_back(job->name);
    }
    for (const FileChange& change : candidate.changes)
        comments += comments_lost(change, candidate, baseline.start.matrix);
}

}  // namespace varsolve
