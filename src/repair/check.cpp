#include "repair/repair.hpp"

#include "edit/edit.hpp"

namespace varsolve {
namespace {

bool is_built(const LintedFeedstock& result, const WantedBuild& wanted) {
    const RenderedPlatform* platform = result.find(wanted.platform);
    return platform != nullptr && platform->builds(wanted.main_key, wanted.cell().text) &&
           platform->has_row(wanted.row, wanted.main_key);
}

/// Each value that the platform's jobs have, once.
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

}  // namespace

void add_zipped(Strings& keys, const Strings& more, const Matrix& matrix) {
    for (const std::string& key : more) {
        add_once(keys, key);
        for (const PlatformMatrix& platform : matrix.platforms) {
            if (platform.stages.empty()) continue;
            for (const std::string& other : platform.stages.back().spec.zip_of(key))
                add_once(keys, other);
        }
    }
}

RepairCheck::RepairCheck(const LintedFeedstock& start, const Fault& target)
    : start_(start), target_(target) {
    add_zipped(keys_, target.keys, start.matrix);
    for (const Fault& fault : start.faults) {
        marked_.emplace(fault.identity(), fault.where.text());
        if (&fault == &target || is_related(fault)) append(wanted_, fault.wanted);
    }
}

bool RepairCheck::is_related(const Fault& fault) const {
    const auto is_shared = [&](const std::string& key) { return contains(keys_, key); };
    return fault.severity == Severity::Error && !target_.is_advice &&
           std::ranges::any_of(fault.keys, is_shared);
}

bool RepairCheck::is_new(const LintedFeedstock& result, const Fault& fault) const {
    if (fault.is_advice || fault.severity == Severity::Note) return false;
    // A failed render hides the warnings that were there all along.
    if (start_.matrix.failed() && fault.severity == Severity::Warning) return false;
    // A repair that puts another wrong value into an old fault answers for that fault.
    return !result.counts.new_on(fault, start_.counts).empty() ||
           !marked_.contains({fault.identity(), fault.where.text()});
}

std::vector<const Fault*> RepairCheck::obstacles(const LintedFeedstock& result) const {
    std::vector<const Fault*> faults;
    for (const Fault& fault : result.faults) {
        if (fault.severity != Severity::Note && fault.identity() == target_.identity()) {
            const bool is_it = fault.where.whole_line() == target_.where.whole_line();
            faults.insert(is_it ? faults.begin() : faults.end(), &fault);
        } else if (is_new(result, fault) || (is_related(fault) && !fault.wanted.empty())) {
            faults.push_back(&fault);
        }
    }
    return faults;
}

std::optional<Strings> RepairCheck::given_up(const Candidate& candidate) const {
    const bool narrows = std::ranges::any_of(candidate.edits, &Edit::narrows);
    const bool edits_recipe = candidate.result->matrix.inputs.recipe != start_.matrix.inputs.recipe;
    Strings values;
    for (const RenderedPlatform& before : start_.platforms) {
        const RenderedPlatform* after = candidate.result->find(before.render.platform);
        if (after == nullptr) return std::nullopt;
        if (narrows && (edits_recipe || candidate.keys.empty())) continue;
        for (const auto& [key, cell] : built_cells(before.render)) {
            if (after->builds(key, cell->text)) continue;
            if (after->render.jobs.empty() && !narrows) return std::nullopt;
            // A key leaves the jobs with the last row that needed it.
            const Entry* now = after->spec().find(key);
            if (now != nullptr && find_cell(now->values, cell->text) != nullptr &&
                (!after->builds(key) || narrows || contains(candidate.keys, key)))
                continue;
            if (!contains(candidate.keys, key)) return std::nullopt;
            if (narrows) continue;
            const ZipTable table(before.spec(), before.spec().zip_of(key));
            const bool names_rows =
                before.main_key_of(table) == key && table.distinct(key).size() > 1;
            const bool is_migrated = before.render.migrator_of(*cell) != nullptr;
            const bool is_here = target_.platforms.empty() ||
                                 contains(target_.platforms, before.render.platform.str());
            if (!is_migrated && (!is_here || (names_rows && wanted_.empty()))) return std::nullopt;
            if (is_migrated && names_rows) add_once(values, key + " " + cell->text);
        }
    }
    return values;
}

std::optional<Fix> RepairCheck::verify(const Candidate& candidate) const {
    const LintedFeedstock& result = *candidate.result;

    const auto is_fresh = [&](const Fault& fault) { return is_new(result, fault); };
    if (!start_.counts.is_mended(target_, result.counts) ||
        std::ranges::any_of(result.faults, is_fresh) || result.matrix.job_count() == 0)
        return std::nullopt;
    Strings restored;
    for (const WantedBuild& wanted : wanted_) {
        if (!is_built(result, wanted)) return std::nullopt;
        if (!start_.find(wanted.platform)->builds(wanted.main_key, wanted.cell().text))
            add_once(restored, wanted.cell().text);
    }
    const auto lost = given_up(candidate);
    if (!lost) return std::nullopt;

    Strings steps;
    for (const Edit& edit : candidate.edits) steps.push_back(edit.description);
    Strings proof;
    if (!restored.empty())
        proof.push_back(join_few(restored) + (restored.size() > 1 ? " are" : " is") + " built");
    if (!lost->empty()) proof.push_back("gives up " + join_few(*lost));
    proof.push_back(counted(result.matrix.job_count(), "job"));
    proof.emplace_back("no new fault");
    const bool is_safe = lost->empty() && std::ranges::none_of(candidate.edits, &Edit::chooses);
    return Fix{
        .description = join(steps, ", and "),
        .proof = join(proof, "; "),
        .diff = unified_diff(candidate.changes),
        .safety = is_safe ? "safe" : "unsafe",
        .target = touches(candidate.changes, Owner::Pinning) ? Owner::Pinning : Owner::Feedstock,
        .changes = candidate.changes};
}

}  // namespace varsolve
