#include "repair/repair.hpp"

#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kMostEdits = 3;
constexpr std::size_t kMostCandidates = 60;
constexpr std::size_t kMostSlips = 8;
constexpr std::size_t kMostSuggestions = 3;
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

/// What a render and its lint have cost, in variants.
std::size_t cost_of(const LintedFeedstock& linted) {
    constexpr std::size_t kPerFault = 4;
    constexpr std::size_t kPerFile = 2;
    constexpr std::size_t kLinesPerVariant = 8;
    std::size_t cost = kRenderOverhead + linted.faults.size() * kPerFault;
    std::size_t lines = linted.inputs.recipe ? linted.inputs.recipe->lines().size() : 0;
    for (const SourceFile* file : linted.own_configs()) lines += file->lines().size();
    for (const PlatformMatrix& platform : linted.matrix.platforms) {
        cost += platform.recipe.builds.size() + platform.recipe.skipped_variants +
                platform.stages.size() * kPerFile;
        if (platform.failure && platform.failure->exit() == Exit::BadCall) cost += kMostVariants;
    }
    return cost + lines / kLinesPerVariant;
}

bool is_live_slip(const Fault& fault) { return fault.is_slip && fault.severity != Severity::Note; }

/// The slips that are most likely to be behind the target, nearest first.
std::vector<const Fault*> slips_near(const Fault& target, const LintedFeedstock& result) {
    std::vector<const Fault*> slips;
    for (const Fault& fault : result.faults) {
        if (is_live_slip(fault)) slips.push_back(&fault);
    }
    std::ranges::stable_sort(slips, {}, [&](const Fault* slip) {
        return std::tuple(std::ranges::find_first_of(slip->keys, target.keys) == slip->keys.end(),
                          slip->where.file_name() != target.where.file_name(),
                          std::abs(slip->where.line - target.where.line));
    });
    slips.resize(std::min(slips.size(), kMostSlips));
    return slips;
}

}  // namespace

/// The search for the repair of one fault.
struct RepairSearch::Progress {
    const Fault& target;
    const RepairCheck check;
    std::set<const LintedFeedstock*> seen;
    std::optional<std::pair<Verified, Candidate>> best;
    std::vector<Verified> suggestions;
    std::size_t suggested_size = 0;
    bool is_cut = false;

    /// Whether no candidate can be better than the best.
    bool is_settled() const {
        return is_cut || (best && best->first.rank == decltype(Verified::rank){});
    }

    /// False if the candidate has not passed.
    bool consider(const Candidate& candidate) {
        std::optional<Verified> verified = check.verify(candidate);
        if (!verified) return false;
        // An edit of the pinning is a last resort.
        if (best && verified->fix.target == Owner::Pinning) return true;
        if (!verified->objection.empty()) {
            // A longer one mostly holds a shorter one, and only adds harm to it.
            if (suggestions.empty()) suggested_size = candidate.edits.size();
            if (candidate.edits.size() == suggested_size)
                suggestions.push_back(std::move(*verified));
        } else if (!best || verified->rank < best->first.rank) {
            best.emplace(std::move(*verified), candidate);
        }
        return true;
    }
};

RepairSearch::RepairSearch(const LintedFeedstock& start, RowProbes& probes)
    : start_(start), has_slips_(std::ranges::any_of(start.faults, is_live_slip)), probes_(probes) {}

const LintedFeedstock* RepairSearch::result_of(const std::vector<FileChange>& changes) {
    const std::string key = content_key(changes);
    if (const auto found = results_.find(key); found != results_.end()) return found->second.get();
    if (spent_ >= kMostVariants) return nullptr;
    const std::size_t probed = probes_.size();
    auto result = std::make_unique<LintedFeedstock>(render(start_.inputs.with(changes)),
                                                    start_.options, start_.asked, probes_);
    // Each row that a rule has asked about is a render of one platform, and a smaller one.
    constexpr std::size_t kProbesPerRender = 8;
    spent_ += cost_of(*result) * (1 + (probes_.size() - probed) / kProbesPerRender);
    return (results_[key] = std::move(result)).get();
}

std::optional<Candidate> RepairSearch::extend(const Candidate& candidate, const Fault& fault,
                                              Edit edit) {
    Candidate longer = candidate;
    // A result that was reached another way holds equal files, which later edits are made from.
    for (FileChange& change : edit.changes) {
        for (const FileChange& earlier : candidate.changes) {
            if (change.before && earlier.after && earlier.after->path() == change.before->path() &&
                earlier.after->owner() == change.before->owner())
                change.before = earlier.after;
        }
    }
    longer.changes = compose(candidate.changes, edit.changes);
    if (longer.changes.empty() || touches(longer.changes, Owner::Other)) return std::nullopt;
    longer.result = result_of(longer.changes);
    add_zipped(longer.keys, fault.keys, start_.matrix);
    add_zipped(longer.keys, edit.keys, start_.matrix);
    longer.edits.push_back(std::move(edit));
    return longer;
}

RepairSearch::Candidates RepairSearch::widen(const Candidates& frontier, bool slips_only,
                                             Progress& progress) {
    Candidates next;
    for (const Candidate& candidate : frontier) {
        for (const Fault* fault : slips_only ? slips_near(progress.target, *candidate.result)
                                             : progress.check.obstacles(*candidate.result)) {
            if (!fault->edits) continue;
            for (Edit& edit : fault->edits(fault->platforms)) {
                if (slips_only && !edit.undoes_slip) continue;
                auto longer = extend(candidate, *fault, std::move(edit));
                if (!longer) continue;
                // Checking a result that is there already has its cost too.
                spent_ += 1 + start_.faults.size() / kMostSlips;
                progress.is_cut =
                    longer->result == nullptr || progress.seen.size() >= kMostCandidates;
                if (!progress.is_cut && progress.seen.insert(longer->result).second &&
                    !progress.consider(*longer))
                    next.push_back(std::move(*longer));
                if (progress.is_settled()) return {};
            }
        }
    }
    return next;
}

void RepairSearch::repair(const Fault& fault, Finding& finding) {
    if (!fault.edits && !has_slips_) return;
    if (spent_ >= kMostVariants) {
        finding.notes.emplace_back("no repair: the search was cut short before this finding");
        return;
    }
    if (!baseline_) baseline_.emplace(start_);
    Progress progress{fault, RepairCheck(*baseline_, fault)};
    Candidates frontier{{.result = &start_, .keys = progress.check.keys()}};

    // Where the undoing of slips mends the fault, they are its cause, and no other edit may stand
    // in for that.
    if (has_slips_ && !fault.is_slip) {
        Candidates undone = frontier;
        for (std::size_t size = 0; size < 2 && !undone.empty(); ++size) {
            undone = widen(undone, true, progress);
            if (progress.best || !progress.suggestions.empty()) return conclude(finding, progress);
            Candidates mending = undone;
            std::erase_if(mending, [&](const Candidate& each) {
                return !progress.check.is_mended(*each.result);
            });
            if (!mending.empty()) {
                frontier = std::move(mending);
                break;
            }
            undone.resize(std::min<std::size_t>(undone.size(), 2));
        }
        if (frontier[0].edits.empty() && !progress.is_cut) progress.seen.clear();
    }

    std::optional<Candidate> undoing;
    while (!frontier.empty() && !progress.is_settled()) {
        for (const Candidate& each : frontier) {
            if (!undoing && !each.edits.empty() && progress.check.is_mended(*each.result) &&
                std::ranges::all_of(each.edits, &Edit::undoes_slip))
                undoing = each;
        }
        // Only the committed jobs can make a longer repair the better one.
        if (frontier[0].edits.size() == kMostEdits ||
            (baseline_->committed.empty() && (progress.best || !progress.suggestions.empty())))
            break;
        frontier = widen(frontier, false, progress);
    }
    if (undoing && progress.suggestions.empty()) {
        progress.suggestions.push_back(
            {{.description = undoing->description(), .diff = unified_diff(undoing->changes)},
             "the feedstock does not pass the check after it"});
    }
    conclude(finding, progress);
}

void RepairSearch::conclude(Finding& finding, Progress& progress) const {
    if (progress.best) {
        finding.fix = std::move(progress.best->first.fix);
        return blame(finding, progress.best->second);
    }
    std::ranges::stable_sort(progress.suggestions, {}, &Verified::rank);
    for (Verified& each : progress.suggestions) {
        if (finding.suggestions.size() == kMostSuggestions) break;
        finding.suggestions.push_back(
            {fmt::format("{} (not a fix, since {})", each.fix.description, each.objection),
             std::move(each.fix.diff)});
    }
    const std::string sets = counted(progress.seen.size(), "set");
    if (progress.is_cut) {
        finding.notes.push_back(
            fmt::format("no repair: the search was cut short after {} of edits", sets));
    } else if (!progress.seen.empty() && finding.suggestions.empty()) {
        finding.notes.push_back(fmt::format(
            "no repair: {} of up to {} edits did not pass the check", sets, kMostEdits));
    }
}

void RepairSearch::blame(Finding& finding, const Candidate& candidate) const {
    // A place in a file that an earlier edit made is no place that the user can look at.
    const auto is_unedited = [&](const Label& place) {
        const auto found = std::ranges::find_if(candidate.changes, [&](const FileChange& change) {
            return change.before && change.before->path() == place.file->path();
        });
        return found == candidate.changes.end() || found->before.get() == place.file;
    };
    for (const Edit& edit : candidate.edits) {
        if (!edit.where.file || finding.shows(edit.where) || !is_unedited(edit.where)) continue;
        Label& place = finding.culprits.emplace_back(edit.where);
        if (place.remark.empty()) place.remark = "part of the cause";
    }

    const Matrix& matrix = start_.matrix;
    std::set<std::string_view> involved;
    const auto involve = [&](const SourceFile* file) {
        if (matrix.choice_of(file) != nullptr) involved.insert(file->name());
    };
    involve(finding.where.file);
    for (const Label& culprit : finding.culprits) involve(culprit.file);
    for (const FileChange& change : candidate.changes) involve(change.before.get());
    Strings innocent;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied && !involved.contains(choice.local->name()))
            innocent.emplace_back(choice.local->name());
    }
    if (!innocent.empty() && !candidate.keys.empty() && finding.severity == Severity::Error)
        finding.notes.push_back("not involved: " + join_and(innocent));
}

}  // namespace varsolve
