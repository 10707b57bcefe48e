#include "solve/solve.hpp"

#include "solve/facts.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kNoValidJob = "no-valid-job";
constexpr std::string_view kSeeRepair = "`varsolve lint --show-fixes` looks for a repair";

/// The clashes that removed some rows, as the body of a finding.
void add_cause(Finding& finding, const Violation& violation) {
    add_once(finding.notes, violation.message);
    for (const Label& place : violation.places) finding.add_culprit(place);
    if (!finding.where.file && !finding.culprits.empty()) finding.where = finding.culprits.front();
}

class PlatformSolver {
public:
    PlatformSolver(const Matrix& matrix, const PlatformMatrix& platform, const RuleSet& rules,
                   Solution& solution)
        : matrix_(matrix), platform_(platform), rules_(rules), solution_(solution) {}

    void run() {
        std::vector<SolvedJob> jobs;
        for (const Job& job : platform_.jobs) {
            const auto rows = judge_job(job, platform_, rules_);
            for (const Verdict& row : rows) note_row(job, row);
            for (SolvedJob& part : regroup(job, rows, rules_)) jobs.push_back(std::move(part));
        }
        settle_names(jobs);
        report_losses(jobs.empty() && !platform_.jobs.empty());
        for (SolvedJob& job : jobs) keep(std::move(job));
    }

private:
    /// What became of the rows of one CUDA version.
    struct Fate {
        Fact cuda;
        bool kept = false;
        Finding loss{.rule = "cuda-version-lost"};
    };

    Fate* fate_of(const Row& row) {
        auto cuda = find_fact(kCudaFact, row, platform_.platform, rules_);
        if (!cuda) return nullptr;
        const Version version = cuda->version;
        return &fates_.try_emplace(version, Fate{std::move(*cuda)}).first->second;
    }

    void note_row(const Job& job, const Verdict& row) {
        if (row.builds.empty()) return;
        Fate* fate = fate_of(row.row);
        if (const Violation* fatal = row.fatal()) {
            solution_.pruned.push_back(
                {cut_to_rows(job, {row.row}), fatal->rule, fatal->sentence(), fatal->keys});
            add_cause(fate != nullptr ? fate->loss : no_jobs_, *fatal);
            return;
        }
        if (fate != nullptr) fate->kept = true;
        for (const Violation& violation : row.violations) {
            if (!violation.lower_key.empty()) continue;
            Finding finding = violation.finding();
            finding.notes.emplace_back("the recipe writes this pin, so solve leaves it as it is");
            report(std::move(finding));
        }
    }

    void report_losses(bool no_job_left) {
        for (auto& [version, fate] : fates_) {
            if (fate.kept) continue;
            solution_.lost.push_back({platform_.platform, fate.cuda.key, fate.cuda.cell});
            fate.loss.message = fmt::format("{} {} is lost: none of its variants can be built",
                                            fate.cuda.key, fate.cuda.cell.text);
            fate.loss.notes.emplace_back(kSeeRepair);
            report(std::move(fate.loss));
        }
        if (!no_job_left || no_jobs_.notes.empty()) return;
        no_jobs_.message = "no job is left: none of the variants can be built";
        no_jobs_.notes.emplace_back(kSeeRepair);
        report(std::move(no_jobs_));
    }

    void keep(SolvedJob solved) {
        for (Lowered& lowered : solved.lowered) {
            lowered.job = solved.job.name;
            solution_.lowered.push_back(std::move(lowered));
        }
        solution_.jobs.push_back(std::move(solved.job));
        solution_.builds.push_back(std::move(solved.builds));
    }

    void report(Finding finding) {
        finding.feedstock = matrix_.inputs.root;
        finding.platforms = {platform_.platform.str()};
        merge_finding(solution_.findings, std::move(finding));
    }

    const Matrix& matrix_;
    const PlatformMatrix& platform_;
    const RuleSet& rules_;
    Solution& solution_;
    std::map<Version, Fate> fates_;
    /// Gathers why rows with no CUDA were pruned.
    Finding no_jobs_{.rule = std::string(kNoValidJob)};
};

Finding everything_skipped(const Matrix& matrix) {
    return {.rule = std::string(kNoValidJob),
            .message = "the recipe has no job on any platform",
            .where = Span{matrix.inputs.recipe.get(), 0},
            .notes = {std::string(kSeeRepair)},
            .feedstock = matrix.inputs.root};
}

}  // namespace

Solution solve(const Matrix& matrix, const RuleSet& rules) {
    Solution solution;
    if (matrix.failed()) return solution;
    for (const PlatformMatrix& platform : matrix.platforms) {
        PlatformSolver(matrix, platform, rules, solution).run();
    }
    // A recipe may well skip a platform that the call names.
    if (solution.jobs.empty() && solution.pruned.empty() && matrix.inputs.platforms.empty()) {
        solution.findings.push_back(everything_skipped(matrix));
    }
    return solution;
}

}  // namespace varsolve
