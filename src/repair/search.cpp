#include "repair/search.hpp"

#include <fmt/core.h>

#include "edit/migrator_edits.hpp"
#include "repair/check.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kMostEdits = 3;
constexpr std::size_t kMostAttempts = 60;
constexpr std::size_t kMostVariants = 40'000;
/// What a render costs before its first variant.
constexpr std::size_t kRenderOverhead = 150;

std::string content_key(const std::vector<FileChange>& changes) {
    Strings parts;
    for (const auto& [before, after] : changes) {
        const SourceFile& named = before ? *before : *after;
        parts.push_back(fmt::format("{} {}\n{}", named.path(),
                                    after ? after->bytes().size() + 1 : 0,
                                    after ? after->bytes() : ""));
    }
    std::ranges::sort(parts);
    return join(parts, "");
}

std::string search_note(std::size_t tried, bool is_cut) {
    if (is_cut)
        return fmt::format("no repair: the search stopped after {} of edits",
                           counted(tried, "set"));
    return fmt::format("no repair: {} of up to {} edits did not pass the check",
                       counted(tried, "set"), kMostEdits);
}

}  // namespace

RepairSearch::RepairSearch(const Trial& start, const Settings& settings, RowProbes& probed)
    : start_(start), settings_(settings), probed_(probed) {}

const Trial* RepairSearch::trial_of(const std::vector<FileChange>& changes) {
    const std::string key = content_key(changes);
    if (const auto found = trials_.find(key); found != trials_.end()) return found->second.get();
    if (spent_ >= kMostVariants) return nullptr;
    auto trial = std::make_unique<Trial>(start_.matrix.inputs.with(changes),
                                         start_.examination.rules, settings_, probed_);
    spent_ += kRenderOverhead;
    for (const PlatformMatrix& platform : trial->matrix.platforms) {
        spent_ += platform.recipe.builds.size() + platform.recipe.skipped.size();
        if (platform.failure && platform.failure->exit() == Exit::BadCall) spent_ += kMostVariants;
    }
    return (trials_[key] = std::move(trial)).get();
}

std::optional<Attempt> RepairSearch::extend(const Attempt& attempt, const Fault& fault, Edit edit) {
    Attempt longer = attempt;
    // A trial that was reached another way holds equal files, which later edits are made from.
    for (FileChange& change : edit.changes) {
        for (const FileChange& earlier : attempt.changes) {
            if (change.before && earlier.after && earlier.after->path() == change.before->path() &&
                earlier.after->owner() == change.before->owner())
                change.before = earlier.after;
        }
    }
    longer.changes = compose(attempt.changes, edit.changes);
    const auto is_foreign = [](const FileChange& change) {
        return change.before && change.before->owner() == Owner::Other;
    };
    if (longer.changes.empty() || std::ranges::any_of(longer.changes, is_foreign))
        return std::nullopt;
    longer.trial = trial_of(longer.changes);
    add_zipped(longer.keys, fault.keys, start_.matrix);
    add_zipped(longer.keys, edit.keys, start_.matrix);
    longer.edits.push_back(std::move(edit));
    return longer;
}

Finding RepairSearch::repaired(const Fault& fault) {
    Finding finding = fault.finding;
    const RepairCheck check(start_, fault);
    std::vector<Attempt> frontier{{.trial = &start_, .keys = check.keys()}};
    std::set<const Trial*> seen;
    for (std::size_t size = 1; size <= kMostEdits; ++size) {
        std::vector<Attempt> next;
        for (const Attempt& attempt : frontier) {
            for (const Fault* obstacle : check.obstacles(*attempt.trial)) {
                if (!obstacle->edits) continue;
                for (Edit& edit : obstacle->edits(obstacle->finding.platforms)) {
                    auto longer = extend(attempt, *obstacle, std::move(edit));
                    if (!longer) continue;
                    if (longer->trial == nullptr || seen.size() >= kMostAttempts) {
                        finding.notes.push_back(search_note(seen.size(), true));
                        return finding;
                    }
                    if (!seen.insert(longer->trial).second) continue;
                    if ((finding.fix = check.verify(*longer))) {
                        blame(finding, *longer);
                        return finding;
                    }
                    next.push_back(std::move(*longer));
                }
            }
        }
        frontier = std::move(next);
    }
    if (!seen.empty()) finding.notes.push_back(search_note(seen.size(), false));
    return finding;
}

void RepairSearch::blame(Finding& finding, const Attempt& attempt) const {
    const auto is_shown = [&](const Label& place) {
        const auto is_same = [&](const Label& span) { return span.origin() == place.origin(); };
        return is_same(finding.where) || std::ranges::any_of(finding.culprits, is_same);
    };
    // A place in a file that an earlier edit made is no place that the user can look at.
    const auto is_unedited = [&](const Label& place) {
        const auto found = std::ranges::find_if(attempt.changes, [&](const FileChange& change) {
            return change.before && change.before->path() == place.file->path();
        });
        return found == attempt.changes.end() || found->before == place.file;
    };
    for (const Edit& edit : attempt.edits) {
        if (!edit.where.file || is_shown(edit.where) || !is_unedited(edit.where)) continue;
        Label& place = finding.culprits.emplace_back(edit.where);
        if (place.label.empty()) place.label = "part of the cause";
    }

    const Matrix& matrix = start_.matrix;
    std::set<std::string_view> involved;
    for (const Label& span : finding.culprits) {
        if (choice_of(matrix, span.file.get()) != nullptr) involved.insert(span.file->name());
    }
    if (choice_of(matrix, finding.where.file.get()) != nullptr)
        involved.insert(finding.where.file->name());
    for (const FileChange& change : attempt.changes) {
        if (choice_of(matrix, change.before.get()) != nullptr)
            involved.insert(change.before->name());
    }
    Strings innocent;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied && !involved.contains(choice.local->name()))
            innocent.emplace_back(choice.local->name());
    }
    if (!innocent.empty() && !attempt.keys.empty() && finding.severity == Severity::Error)
        finding.notes.push_back("not involved: " + join_and(innocent));
}

}  // namespace varsolve
