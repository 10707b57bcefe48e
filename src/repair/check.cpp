#include "repair/check.hpp"

#include <fmt/core.h>

#include "edit/unified_diff.hpp"
#include "smithy/jobs/collapse.hpp"

namespace varsolve {
namespace {

bool says_the_same(const Fault& left, const Fault& right) {
    return left.finding.rule == right.finding.rule && left.finding.message == right.finding.message;
}

std::size_t occurrences(const Trial& trial, const Fault& fault) {
    std::size_t count = 0;
    for (const Fault& other : trial.faults()) {
        if (says_the_same(fault, other))
            count += std::max<std::size_t>(other.finding.platforms.size(), 1);
    }
    return count;
}

std::size_t job_count(const Matrix& matrix) {
    std::size_t count = 0;
    for (const PlatformMatrix& platform : matrix.platforms) count += platform.jobs.size();
    return count;
}

bool is_built(const Trial& trial, const WantedRow& wanted) {
    const Scene* scene = trial.examination.find(wanted.platform);
    return scene != nullptr && !scene->platform.failure &&
           scene->builds(wanted.lead, wanted.cell().text) &&
           scene->has_row(wanted.row, wanted.lead);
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
            for (const std::string& other : zip_of(platform.stages.back().spec, key))
                add_once(keys, other);
        }
    }
}

RepairCheck::RepairCheck(const Trial& start, const Fault& target) : start_(start), target_(target) {
    add_zipped(keys_, target.keys, start.matrix);
    for (const Fault& fault : start.faults()) {
        if (&fault == &target || is_related(fault))
            wanted_.insert(wanted_.end(), fault.wanted.begin(), fault.wanted.end());
    }
}

bool RepairCheck::is_related(const Fault& fault) const {
    const auto is_shared = [&](const std::string& key) { return contains(keys_, key); };
    return fault.finding.severity == Severity::Error && !target_.is_advice &&
           std::ranges::any_of(fault.keys, is_shared);
}

bool RepairCheck::is_new(const Trial& trial, const Fault& fault) const {
    if (fault.is_advice || fault.finding.severity == Severity::Note) return false;
    // A failed render hides the warnings that were there all along.
    if (start_.matrix.failed() && fault.finding.severity == Severity::Warning) return false;
    return occurrences(trial, fault) > occurrences(start_, fault);
}

std::vector<const Fault*> RepairCheck::obstacles(const Trial& trial) const {
    std::vector<const Fault*> faults;
    for (const Fault& fault : trial.faults()) {
        if (says_the_same(fault, target_)) {
            const bool is_it = fault.finding.where.origin() == target_.finding.where.origin();
            faults.insert(is_it ? faults.begin() : faults.end(), &fault);
        } else if (is_new(trial, fault) || (is_related(fault) && !fault.wanted.empty())) {
            faults.push_back(&fault);
        }
    }
    return faults;
}

std::optional<Strings> RepairCheck::given_up(const Attempt& attempt) const {
    const bool narrows = std::ranges::any_of(attempt.edits, &Edit::narrows);
    const bool edits_recipe = attempt.trial->matrix.inputs.recipe != start_.matrix.inputs.recipe;
    Strings values;
    for (const Scene* before : start_.examination.rendered()) {
        const Scene* after = attempt.trial->examination.find(before->platform.platform);
        if (after == nullptr || after->platform.failure) return std::nullopt;
        if (narrows && (edits_recipe || attempt.keys.empty())) continue;
        for (const auto& [key, cell] : built_cells(before->platform)) {
            if (after->builds(key, cell->text)) continue;
            if (after->platform.jobs.empty() && !narrows) return std::nullopt;
            // A key leaves the jobs with the last row that needed it.
            const Entry* now = after->spec().find(key);
            if (now != nullptr && find_cell(now->values, cell->text) != nullptr &&
                (!after->builds(key) || narrows || contains(attempt.keys, key)))
                continue;
            if (!contains(attempt.keys, key)) return std::nullopt;
            if (narrows) continue;
            const ZipTable table(before->spec(), zip_of(before->spec(), key));
            const bool names_rows = before->lead_of(table) == key && table.distinct(key).size() > 1;
            const bool is_migrated = before->migrator_of(*cell) != nullptr;
            const bool is_here =
                target_.finding.platforms.empty() ||
                contains(target_.finding.platforms, before->platform.platform.str());
            if (!is_migrated && (!is_here || (names_rows && wanted_.empty()))) return std::nullopt;
            if (is_migrated && names_rows) add_once(values, key + " " + cell->text);
        }
    }
    return values;
}

std::optional<Fix> RepairCheck::verify(const Attempt& attempt) const {
    const Trial& trial = *attempt.trial;
    const std::size_t own = std::max<std::size_t>(target_.finding.platforms.size(), 1);
    const auto is_fresh = [&](const Fault& fault) { return is_new(trial, fault); };
    if (occurrences(trial, target_) + own > occurrences(start_, target_) ||
        std::ranges::any_of(trial.faults(), is_fresh) || job_count(trial.matrix) == 0)
        return std::nullopt;
    Strings restored;
    for (const WantedRow& wanted : wanted_) {
        if (!is_built(trial, wanted)) return std::nullopt;
        if (!is_built(start_, wanted) &&
            !start_.examination.find(wanted.platform)->builds(wanted.lead, wanted.cell().text))
            add_once(restored, wanted.cell().text);
    }
    const auto lost = given_up(attempt);
    if (!lost) return std::nullopt;

    Strings steps;
    for (const Edit& edit : attempt.edits) steps.push_back(edit.description);
    Strings proof;
    if (!restored.empty())
        proof.push_back(values_in_words(restored) + (restored.size() > 1 ? " are" : " is") +
                        " built");
    if (!lost->empty()) proof.push_back("gives up " + values_in_words(*lost));
    proof.push_back(counted(job_count(trial.matrix), "job"));
    proof.emplace_back("no new fault");
    const bool is_safe = lost->empty() && std::ranges::none_of(attempt.edits, &Edit::chooses);
    return Fix{.description = join(steps, ", and "),
               .proof = join(proof, "; "),
               .diff = unified_diff(attempt.changes),
               .safety = is_safe ? "safe" : "unsafe",
               .target = target_of(attempt.changes),
               .changes = attempt.changes};
}

}  // namespace varsolve
