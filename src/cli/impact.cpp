#include "report/impact.hpp"

#include "cli/channel_flags.hpp"
#include "cli/fleet.hpp"
#include "cli/output.hpp"
#include "cli/pinning_impact.hpp"
#include "cli/workspace.hpp"
#include "compare/pinning_lint.hpp"
#include "report/changes.hpp"
#include "report/rule_pages.hpp"

namespace varsolve {
namespace {

/// Without --pinning, a migrator in a pinning's migrations folder is tried against that pinning.
Call with_migrators_pinning(Call call) {
    const fs::path folder = fs::path(call.operands.front()).parent_path();
    const fs::path config = (folder / "../conda_build_config.yaml").lexically_normal();
    if (!call.has("--pinning") && fs::is_regular_file(config) &&
        fs::weakly_canonical(folder / ".").filename() == "migrations") {
        call.flags["--pinning"] = {config.string()};
    }
    return call;
}

/// A file, or else the name of an open migrator.
FilePtr named_migrator(const std::string& operand, const Pinning& pinning) {
    for (const FilePtr& open : pinning.migrators) {
        if (is_one_of(open->name(), {operand, operand + ".yaml"}) &&
            !fs::is_regular_file(operand)) {
            return open;
        }
    }
    return read_source(operand, operand, Owner::Pinning);
}

class ImpactRun {
public:
    explicit ImpactRun(const Call& call)
        : call_(call),
          workspace_(call),
          channels_(call),
          options_(workspace_.without_feedstock(call.operands.size() > 1 ? call.operands[1] : ".")),
          migrator_(named_migrator(call.operands.front(), *options_.pinning)),
          rules_(rules_for(call)),
          review_(review_migrator(migrator_, options_, rules_)) {
        if (auto edited = edited_timestamp(*options_.pinning, *migrator_))
            review_.findings.insert(review_.findings.begin(), std::move(*edited));
    }

    Exit run() {
        const Strings operands(call_.operands.begin() + 1, call_.operands.end());
        const Exit own = exit_for(review_.findings, call_.has("--strict"));
        if (operands.empty()) {
            Document alone = document({});
            note_unasked_channel(call_, alone);
            print(call_, std::move(alone));
            return own;
        }
        const Fleet fleet(call_, operands);
        const auto task = [&](const FeedstockPlace& place) {
            return fleet.is_single() ? as_only_one(place) : as_one_of_many(place);
        };
        return std::max(own, fleet.run(task, [&] { return document(groups_.sorted()); }));
    }

private:
    FeedstockImpact impact_on(const FeedstockPlace& place, RulePages& pages, ChangeReach* reach) {
        const Feedstock feedstock = workspace_.open(place);
        const LintOptions options{
            .rules = feedstock.settings.rule_files.empty() ? rules_ : rules_for(call_, feedstock),
            .settings = feedstock.settings,
            .channels = channels_.find(feedstock),
            .repairs = false};
        if (format_of(call_) == "sarif") pages = rule_pages(options.rules);
        FeedstockImpact impact = find_impact(migrator_, feedstock.inputs, options, reach);
        impact.exit = std::max(impact.exit, exit_for(impact.findings, call_.has("--strict")));
        return impact;
    }

    FeedstockResult as_only_one(const FeedstockPlace& place) {
        RulePages pages;
        const FeedstockImpact impact = impact_on(place, pages, nullptr);
        FeedstockResult result{impact.exit,
                               document({group_of(place.root, impact)}, impact.changes)};
        append(result.document.findings, impact.findings);
        append(result.document.rules, std::move(pages));
        return result;
    }

    FeedstockResult as_one_of_many(const FeedstockPlace& place) {
        FeedstockImpact impact;
        RulePages pages;
        try {
            impact = impact_on(place, pages, call_.has("--render-all") ? nullptr : &reach_);
        } catch (const std::exception&) {
            impact = impact_of_error(place);
        }
        ImpactGroup group = group_of(place.root, impact);
        if (call_.has("--verbose")) group.changes = {changes_text(impact.changes, {}, true)};
        FeedstockResult result{.exit = impact.exit,
                               .then = [this, own = std::move(group)] { groups_.add(own); }};
        result.document = feedstock_impact_document(std::move(impact));
        result.document.rules = std::move(pages);
        result.document.pinning = options_.pinning->location;
        return result;
    }

    Document document(std::vector<ImpactGroup> groups, std::vector<JobChange> changes = {}) const {
        Document result = impact_document(*migrator_, review_, std::move(groups),
                                          std::move(changes), call_.has("--verbose"));
        result.pinning = options_.pinning->location;
        if (format_of(call_) == "sarif") result.rules = rule_pages(rules_);
        return result;
    }

    const Call& call_;
    Workspace workspace_;
    ChannelChecks channels_;
    const Inputs options_;
    const FilePtr migrator_;
    const RuleSet rules_;
    MigratorReview review_;
    ChangeReach reach_;
    ImpactGroups groups_;
};

Exit run_impact(const Call& call) {
    if (call.has("--base-pinning")) return run_pinning_impact(call);
    if (call.operands.empty())
        throw bad_call("impact needs MIGRATOR, or --base-pinning", "see `varsolve impact --help`");
    return ImpactRun(with_migrators_pinning(call)).run();
}

const Registration kImpactCommand({
    .name = "impact",
    .rank = 70,
    .summary = "Say what a migrator, or any change to the pinning, would do to feedstocks.",
    .operands = "[MIGRATOR] [FEEDSTOCK...]",
    .flags = Flags{{"--base-pinning", "DIR|FILE",
                    "In place of MIGRATOR: the change from this pinning to --pinning. Also as "
                    "REPO@REV or REPO@DATE."},
                   {"--render-all", "", "Render also the feedstocks that the change cannot reach."},
                   {"--strict", "", "Exit 1 on a warning too."}} +
             resolve_flag() + verbose_flag() + fleet_flags() +
             format_flag({"jsonl", "markdown", "github", "sarif"}) + common_flags(),
    .examples = {"varsolve impact recipe/migrations/cuda130.yaml",
                 "varsolve impact cuda130 feedstocks/ --format jsonl",
                 "varsolve impact --base-pinning .@main --pinning . ../feedstocks/"},
    .run = run_impact,
});

}  // namespace
}  // namespace varsolve
