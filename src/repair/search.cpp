#include "repair/repair.hpp"

#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kMostEdits = 3;
constexpr std::size_t kMostCandidates = 60;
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

const LintedFeedstock* RepairSearch::result_of(const std::vector<FileChange>& changes) {
    const std::string key = content_key(changes);
    if (const auto found = results_.find(key); found != results_.end()) return found->second.get();
    if (spent_ >= kMostVariants) return nullptr;
    auto result = std::make_unique<LintedFeedstock>(render(start_.inputs.with(changes)),
                                                    start_.options, start_.asked, probes_);
    spent_ += kRenderOverhead;
    for (const PlatformMatrix& platform : result->matrix.platforms) {
        spent_ += platform.recipe.builds.size() + platform.recipe.skipped_variants;
        if (platform.failure && platform.failure->exit() == Exit::BadCall) spent_ += kMostVariants;
    }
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

void RepairSearch::repair(const Fault& fault, Finding& finding) {
    const RepairCheck check(start_, fault);
    std::vector<Candidate> frontier{{.result = &start_, .keys = check.keys()}};
    std::set<const LintedFeedstock*> seen;
    for (std::size_t size = 1; size <= kMostEdits; ++size) {
        std::vector<Candidate> next;
        for (const Candidate& candidate : frontier) {
            for (const Fault* obstacle : check.obstacles(*candidate.result)) {
                if (!obstacle->edits) continue;
                for (Edit& edit : obstacle->edits(obstacle->platforms)) {
                    auto longer = extend(candidate, *obstacle, std::move(edit));
                    if (!longer) continue;
                    if (longer->result == nullptr || seen.size() >= kMostCandidates) {
                        return finding.notes.push_back(search_note(seen.size(), true));
                    }
                    if (!seen.insert(longer->result).second) continue;
                    if ((finding.fix = check.verify(*longer))) return blame(finding, *longer);
                    next.push_back(std::move(*longer));
                }
            }
        }
        frontier = std::move(next);
    }
    if (!seen.empty()) finding.notes.push_back(search_note(seen.size(), false));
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
