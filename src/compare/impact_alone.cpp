#include "compare/impact_alone.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/embedded.hpp"
#include "compare/impact.hpp"
#include "repair/lint.hpp"
#include "smithy/render.hpp"
#include "solve/judge.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {
namespace {

using Migrators = std::vector<FilePtr>;

/// Each row that the rules can tell apart, judged as a recipe that uses every key would be.
std::vector<Finding> broken_rules(const PlatformMatrix& platform, const RuleSet& rules) {
    const VariantSpace& space = *platform.space;
    std::vector<const Entry*> entries;
    std::vector<Axis> axes;
    for (const std::string& key : judged_keys(rules)) {
        if (const Entry* entry = space.spec().find(key)) {
            entries.push_back(entry);
            axes.push_back(space.axis_of(*entry));
        }
    }
    std::vector<Finding> findings;
    for (const Variant& variant : space.expand({}, axes)) {
        KeyRow row;
        for (const Entry* entry : entries) row[entry->key] = &space.value(variant, *entry);
        for (const Violation& violation : judge_row(row, platform.platform, rules)) {
            Finding finding = violation.finding();
            finding.platforms = {platform.platform.str()};
            merge_finding(findings, std::move(finding));
        }
    }
    return findings;
}

/// The pinning under some migrators.
struct MigratorTrial {
    std::vector<Finding> findings;
    /// Where the render failed, which hides any other fault there.
    Strings failed_platforms;
    std::vector<Error> failures;
    std::size_t platforms = 0;
};

/// Tries one migrator under one conda-forge.yml.
class MigratorTrials {
public:
    MigratorTrials(FilePtr migrator, Inputs inputs, const RuleSet& rules, MigratorReview& review)
        : migrator_(std::move(migrator)),
          inputs_(std::move(inputs)),
          rules_(rules),
          review_(review) {}

    void run() {
        const Migrators ground = awaited_by(*migrator_);
        const MigratorTrial before = trial(ground);
        const MigratorTrial alone = trial(joined(ground, {migrator_}));
        if (!before.failures.empty() && before.failures.size() >= before.platforms)
            throw before.failures.front();
        for (const Error& failure : alone.failures) {
            if (failure.exit() > Exit::Failed) throw failure;
        }
        add_new(alone, {&before}, {});
        review_.others = 0;
        for (const FilePtr& other : inputs_.pinning->migrators) {
            if (other->text() == migrator_->text()) continue;
            ++review_.others;
            if (contains(ground, other)) continue;
            Migrators theirs = joined(ground, joined(awaited_by(*other), {other}));
            const Migrators both = joined(theirs, {migrator_});
            // One that waits for this migrator never applies without it.
            if (std::erase(theirs, migrator_) > 0) std::erase(theirs, other);
            const MigratorTrial without = trial(theirs);
            add_new(trial(both), {&before, &alone, &without}, other->name());
        }
    }

private:
    static Migrators joined(Migrators first, const Migrators& second) {
        for (const FilePtr& file : second) add_once(first, file);
        return first;
    }

    /// The open migrators that the bot gives a feedstock before this one.
    Migrators awaited_by(const SourceFile& migrator) const {
        Migrators awaited;
        try {
            const YamlPtr root = parse_yaml(migrator);
            for (const YamlNode* name : (*root)["__migrator"]["wait_for_migrators"].as_list()) {
                for (const FilePtr& open : inputs_.pinning->migrators) {
                    if (open->name() == name->text + ".yaml") awaited.push_back(open);
                }
            }
        } catch (const Error&) {
            // Its render reports this.
        }
        return awaited;
    }

    MigratorTrial trial(Migrators migrators) {
        Inputs inputs = inputs_;
        inputs.migrators = std::move(migrators);
        const Matrix matrix = render_variants(inputs);
        MigratorTrial result{.findings = diagnose(matrix, rules_),
                             .platforms = matrix.platforms.size()};
        if (matrix.failure) result.failures.push_back(*matrix.failure);
        for (const PlatformMatrix& platform : matrix.platforms) {
            add_once(review_.platforms, platform.platform.str());
            if (platform.failure) {
                result.failures.push_back(*platform.failure);
                result.failed_platforms.push_back(platform.platform.str());
            } else {
                std::ranges::move(broken_rules(platform, rules_),
                                  std::back_inserter(result.findings));
            }
        }
        return result;
    }

    /// Keeps what `tried` shows and none of `controls` does.
    void add_new(const MigratorTrial& tried, const std::vector<const MigratorTrial*>& controls,
                 std::string_view other) {
        std::vector<Finding> findings = tried.findings;
        for (const MigratorTrial* control : controls) {
            findings = new_findings(std::move(findings), control->findings);
            drop_platforms(findings, [&](const Finding&, const std::string& platform) {
                return contains(control->failed_platforms, platform);
            });
        }
        for (Finding& finding : findings) {
            if (finding.severity == Severity::Note) continue;
            point_at_migrator(finding);
            if (!other.empty()) {
                finding.message = fmt::format("together with {}, {}", other, finding.message);
            }
            merge_finding(review_.findings, std::move(finding));
        }
    }

    /// Of the values that clash, the author can change only those in the migrator.
    void point_at_migrator(Finding& finding) const {
        const auto own = std::ranges::find(finding.culprits, migrator_, &Label::file);
        if (finding.where.file == migrator_ || own == finding.culprits.end()) return;
        const Label first = std::exchange(finding.where, *own);
        if (std::ranges::count(finding.culprits, first.origin(), &Label::origin) == 0) *own = first;
    }

    FilePtr migrator_;
    Inputs inputs_;
    const RuleSet& rules_;
    MigratorReview& review_;
};

}  // namespace

MigratorReview review_migrator(const FilePtr& migrator, const Inputs& options,
                               const RuleSet& rules) {
    MigratorReview review;
    Inputs inputs = options;
    inputs.pinning = pinning_with(*options.pinning, migrator);
    for (const char* name : {"impact_native.yml", "impact_cross.yml"}) {
        inputs.forge_config = embedded_file(name);
        MigratorTrials(migrator, inputs, rules, review).run();
    }
    for (Finding& finding : review.findings) std::ranges::sort(finding.platforms);
    std::ranges::stable_sort(review.findings, std::greater{}, &Finding::severity);
    return review;
}

}  // namespace varsolve
