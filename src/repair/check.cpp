#include "repair/repair.hpp"

#include "edit/edit.hpp"

namespace varsolve {
namespace {

bool is_built(const LintedFeedstock& result, const WantedBuild& wanted) {
    const RenderedPlatform* platform = result.find(wanted.platform);
    return platform != nullptr && platform->builds(wanted.main_key, wanted.cell().text) &&
           platform->has_row(wanted.row, wanted.main_key);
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

std::string Candidate::description() const {
    Strings steps;
    for (const Edit& edit : edits) steps.push_back(edit.description);
    return join(steps, ", and ");
}

RepairCheck::RepairCheck(const Baseline& baseline, const Fault& target)
    : baseline_(baseline), start_(baseline.start), target_(target) {
    add_zipped(keys_, target.keys, start_.matrix);
    for (const Fault& fault : start_.faults) {
        if (&fault == &target || is_related(fault)) append(wanted_, fault.wanted);
    }
}

bool RepairCheck::is_related(const Fault& fault) const {
    const auto is_shared = [&](const std::string& key) { return contains(keys_, key); };
    return fault.severity == Severity::Error && !target_.is_advice &&
           std::ranges::any_of(fault.keys, is_shared);
}

bool RepairCheck::appears(const LintedFeedstock& result, const Fault& fault) const {
    // A repair that puts another wrong value into an old fault answers for that fault.
    return fault.severity != Severity::Note &&
           (!result.counts.new_on(fault, start_.counts).empty() ||
            !baseline_.marked.contains({fault.identity(), fault.where.text()}));
}

bool RepairCheck::is_new(const LintedFeedstock& result, const Fault& fault) const {
    // A failed render hides the warnings that were there all along. The proof names them.
    return !fault.is_advice && !(start_.matrix.failed() && fault.severity == Severity::Warning) &&
           appears(result, fault);
}

bool RepairCheck::is_mended(const LintedFeedstock& result) const {
    // One line can break several platforms, in other words on each.
    const auto is_same = [&](const Fault& fault) {
        return fault.is_fatal && fault.identity() == target_.identity();
    };
    return start_.counts.is_mended(target_, result.counts) &&
           std::ranges::none_of(result.faults, is_same);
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

bool RepairCheck::keeps_the_rest(const Candidate& candidate) const {
    const bool narrows = std::ranges::any_of(candidate.edits, &Edit::narrows);
    const bool edits_recipe = candidate.result->matrix.inputs.recipe != start_.matrix.inputs.recipe;
    const bool only_undoes = std::ranges::all_of(candidate.edits, &Edit::undoes_slip);
    for (const RenderedPlatform& before : start_.platforms) {
        const RenderedPlatform* after = candidate.result->find(before.render.platform);
        // What a slip did to the matrix is nothing to keep.
        if (only_undoes && !candidate.result->matrix.failed()) continue;
        if (after == nullptr) return false;
        if (narrows && (edits_recipe || candidate.keys.empty())) continue;
        for (const auto& [key, cell] : built_cells(before.render)) {
            if (after->builds(key, cell->text)) continue;
            if (after->render.jobs.empty() && !narrows) return false;
            // A key leaves the jobs with the last row that needed it.
            const Entry* now = after->spec().find(key);
            if (now != nullptr && find_cell(now->values, cell->text) != nullptr &&
                (!after->builds(key) || narrows || contains(candidate.keys, key)))
                continue;
            if (!contains(candidate.keys, key)) return false;
            if (narrows || before.render.migrator_of(*cell) != nullptr) continue;
            const ZipTable table(before.spec(), before.spec().zip_of(key));
            const bool names_rows =
                before.main_key_of(table) == key && table.distinct(key).size() > 1;
            const bool is_here = target_.platforms.empty() ||
                                 contains(target_.platforms, before.render.platform.str());
            if (!is_here || (names_rows && wanted_.empty())) return false;
        }
    }
    return true;
}

std::string RepairCheck::objection_to(const Candidate& candidate) const {
    for (const Edit& edit : candidate.edits) {
        if (!edit.objection.empty()) return edit.objection;
    }
    // A slip of layout can change any key.
    const bool is_slip = std::ranges::any_of(candidate.edits, &Edit::undoes_slip);
    if (!baseline_.committed.empty() &&
        baseline_.committed.distance_to(candidate.result->matrix,
                                        is_slip ? Strings{} : candidate.keys) == 0)
        return {};
    if (std::ranges::any_of(candidate.edits, &Edit::is_guess))
        return "the files allow more than one meaning";
    // Where one choice calls for another, the first was wrong, and the second hides that.
    const auto is_choice = [](const Edit& edit) { return edit.chooses && !edit.undoes_slip; };
    if (std::ranges::count_if(candidate.edits, is_choice) > 1)
        return "it rewrites lines that may be right";
    return {};
}

std::optional<Verified> RepairCheck::verify(const Candidate& candidate) const {
    const LintedFeedstock& result = *candidate.result;
    const auto is_fresh = [&](const Fault& fault) { return is_new(result, fault); };
    if (!is_mended(result) || std::ranges::any_of(result.faults, is_fresh) ||
        result.matrix.job_count() == 0 || !keeps_the_rest(candidate))
        return std::nullopt;
    Strings restored;
    for (const WantedBuild& wanted : wanted_) {
        if (!is_built(result, wanted)) return std::nullopt;
        if (!start_.find(wanted.platform)->builds(wanted.main_key, wanted.cell().text))
            add_once(restored, wanted.cell().text);
    }
    Strings warnings;
    for (const Fault& fault : result.faults) {
        if (appears(result, fault)) add_once(warnings, fault.rule);
    }
    const Losses lost(baseline_, candidate);
    Strings given_up = lost.values;
    if (lost.jobs > 0)
        given_up.insert(given_up.begin(), fmt::format("{} of today's jobs", lost.jobs));

    Strings proof;
    if (!restored.empty())
        proof.push_back(join_few(restored) + (restored.size() > 1 ? " are" : " is") + " built");
    if (!given_up.empty()) proof.push_back("gives up " + join_few(given_up));
    proof.push_back(counted(result.matrix.job_count(), "job"));
    const bool has_witness = !baseline_.committed.empty();
    const std::size_t distance = has_witness ? baseline_.committed.distance_to(result.matrix) : 0;
    const bool is_as_committed = has_witness && distance == 0;
    if (is_as_committed) proof.back() += ", as committed";
    if (result.matrix.failed()) proof.emplace_back("the rerender still fails on another fault");
    proof.push_back(warnings.empty() ? "no new fault"
                                     : "no new error; lint then warns of " + join_few(warnings));

    const auto is_open = [](const Edit& edit) { return edit.chooses || edit.is_guess; };
    const bool is_safe = lost.empty() && !result.matrix.failed() &&
                         distance <= baseline_.distance &&
                         (is_as_committed || std::ranges::none_of(candidate.edits, is_open));
    Verified verified{
        {.description = candidate.description(),
         .proof = join(proof, "; "),
         .diff = unified_diff(candidate.changes),
         .safety = is_safe ? "safe" : "unsafe",
         .target = touches(candidate.changes, Owner::Pinning) ? Owner::Pinning : Owner::Feedstock,
         .changes = candidate.changes},
        objection_to(candidate),
        {distance, lost.asked_for}};
    if (lost.comments > 0) verified.objection = "it loses " + counted(lost.comments, "comment");
    if (!lost.committed_jobs.empty()) {
        verified.objection =
            fmt::format("it drops {}: {}", counted(lost.committed_jobs.size(), "committed job"),
                        join_few(lost.committed_jobs));
    }
    return verified;
}

}  // namespace varsolve
