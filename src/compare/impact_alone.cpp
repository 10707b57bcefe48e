#include <utility>

#include "base/disk.hpp"
#include "compare/impact.hpp"
#include "lint/finding_counts.hpp"
#include "smithy/matrix.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

using Migrators = std::vector<FilePtr>;

/// The pinning under some migrators.
struct LintedPinning {
    std::vector<Finding> findings;
    /// Where the render failed, which hides any other fault there.
    Strings failed_platforms;
    std::vector<Error> failures;
    std::size_t platforms = 0;
};

/// Tries one migrator under one conda-forge.yml.
class MigratorReviewer {
public:
    MigratorReviewer(FilePtr migrator, Inputs inputs, const RuleSet& rules, MigratorReview& review)
        : migrator_(std::move(migrator)),
          inputs_(std::move(inputs)),
          options_{.rules = rules},
          review_(review) {}

    void run(OtherMigrators others) {
        const Migrators ground = awaited_by(*migrator_);
        const LintedPinning before = lint_with(ground);
        const LintedPinning alone = lint_with(joined(ground, {migrator_}));
        if (!before.failures.empty() && before.failures.size() >= before.platforms)
            throw before.failures.front();
        for (const Error& failure : alone.failures) {
            if (failure.exit() > Exit::Failed) throw failure;
        }
        add_new(alone, {&before}, {});
        if (others == OtherMigrators::LeftOut) return;
        review_.others = 0;
        for (const FilePtr& other : inputs_.pinning->migrators) {
            if (other->text() == migrator_->text()) continue;
            ++review_.others;
            if (contains(ground, other)) continue;
            Migrators theirs = joined(ground, joined(awaited_by(*other), {other}));
            const Migrators both = joined(theirs, {migrator_});
            // One that waits for this migrator never applies without it.
            if (std::erase(theirs, migrator_) > 0) std::erase(theirs, other);
            const LintedPinning without = lint_with(theirs);
            add_new(lint_with(both), {&before, &alone, &without}, other->name());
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
        const YamlNode& directives = AsWritten::of(migrator).root()["__migrator"];
        for (const YamlNode* name : directives["wait_for_migrators"].as_list()) {
            for (const FilePtr& open : inputs_.pinning->migrators) {
                if (open->name() == name->text + ".yaml" && open->name() != migrator.name())
                    awaited.push_back(open);
            }
        }
        return awaited;
    }

    LintedPinning lint_with(Migrators migrators) {
        Inputs inputs = inputs_;
        inputs.migrators = std::move(migrators);
        RowProbes probes;
        const Linter linter(render_variants(inputs), options_, {}, probes);
        const Matrix& matrix = linter.matrix;
        LintedPinning result{.findings = {linter.faults.begin(), linter.faults.end()},
                             .platforms = matrix.platforms.size()};
        if (matrix.failure) result.failures.push_back(*matrix.failure);
        for (const PlatformMatrix& platform : matrix.platforms) {
            add_once(review_.platforms, platform.platform.str());
            if (!platform.failure) continue;
            result.failures.push_back(*platform.failure);
            result.failed_platforms.push_back(platform.platform.str());
        }
        return result;
    }

    /// Keeps what `tried` shows and none of `controls` does.
    void add_new(const LintedPinning& tried, const std::vector<const LintedPinning*>& controls,
                 std::string_view other) {
        std::vector<Finding> findings = tried.findings;
        for (const LintedPinning* control : controls) {
            findings = new_findings(std::move(findings), control->findings);
            for (const std::string& platform : control->failed_platforms) {
                std::erase_if(findings, [&](const Finding& each) {
                    return each.platforms == Strings{platform};
                });
                for (Finding& finding : findings) std::erase(finding.platforms, platform);
            }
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
        const auto own = std::ranges::find(finding.culprits, migrator_.get(), &Label::file);
        if (finding.where.file == migrator_.get() || own == finding.culprits.end()) return;
        const Label first = std::exchange(finding.where, *own);
        if (std::ranges::count(finding.culprits, first.whole_line(), &Span::whole_line) == 0)
            *own = first;
    }

    FilePtr migrator_;
    Inputs inputs_;
    const LintOptions options_;
    MigratorReview& review_;
};

}  // namespace

MigratorReview review_migrator(const FilePtr& migrator, const Inputs& options, const RuleSet& rules,
                               OtherMigrators others) {
    MigratorReview review;
    Inputs inputs = options;
    inputs.pinning = pinning_with(*options.pinning, migrator);
    for (const char* name : {"impact_native.yml", "impact_cross.yml"}) {
        inputs.forge_config = embedded_file(name);
        MigratorReviewer(migrator, inputs, rules, review).run(others);
    }
    for (Finding& finding : review.findings) std::ranges::sort(finding.platforms);
    std::ranges::stable_sort(review.findings, std::greater{}, &Finding::severity);
    return review;
}

}  // namespace varsolve
