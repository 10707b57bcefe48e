#include "cli/pinning_impact.hpp"

#include "cli/channel_flags.hpp"
#include "cli/fleet.hpp"
#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "feedstock/pinning_history.hpp"
#include "report/changes.hpp"
#include "report/pinning_impact.hpp"
#include "report/rule_pages.hpp"

namespace varsolve {
namespace {

/// What the change does to one feedstock: at its next rerender, and with each migrator that starts.
struct FeedstockFate {
    FeedstockImpact now;
    std::map<std::string, FeedstockImpact> once_taken;
    /// Of all of these.
    std::vector<Finding> findings;
    Exit exit = Exit::Fine;
    RulePages pages;
};

class PinningImpactRun {
public:
    explicit PinningImpactRun(const Call& call)
        : call_(call),
          workspace_(call),
          channels_(call),
          options_(workspace_.without_feedstock(call.operands.empty() ? "." : call.operands[0])),
          base_(load_named_pinning(*call.value("--base-pinning"))),
          rules_(rules_for(call)),
          review_(review_pinning(base_, options_, rules_)) {}

    Exit run() {
        const Exit own = exit_for(review_.findings, call_.has("--strict"));
        if (call_.operands.empty()) {
            Document alone = document();
            note_unasked_channel(call_, alone);
            print(call_, std::move(alone));
            return own;
        }
        const Fleet fleet(call_, call_.operands);
        const auto task = [&](const FeedstockPlace& place) {
            return fleet.is_single() ? as_only_one(place) : as_one_of_many(place);
        };
        const Exit printed = fleet.run(task, [&] { return document(); });
        return std::max({own, printed, worst_});
    }

private:
    FeedstockFate fate_of(const FeedstockPlace& place, bool renders_all) {
        Feedstock feedstock = workspace_.open(place);
        feedstock.inputs.pinning = options_.pinning;
        const LintOptions options{
            .rules = feedstock.settings.rule_files.empty() ? rules_ : rules_for(call_, feedstock),
            .settings = feedstock.settings,
            .channels = channels_.find(feedstock),
            .repairs = false};
        ChangeReach* reach = renders_all ? nullptr : &reach_;
        FeedstockFate fate{find_pinning_impact(base_, feedstock.inputs, options, reach)};
        fate.findings = fate.now.findings;
        fate.exit = fate.now.exit;
        if (format_of(call_) == "sarif") fate.pages = rule_pages(options.rules);
        for (const MigratorChange& change : review_.migrators) {
            if (!change.is_started) continue;
            const std::string name(change.after->name());
            const FeedstockImpact& later = fate.once_taken[name] =
                find_impact_once_taken(change.after, feedstock.inputs, options, reach);
            for (Finding finding : later.findings) {
                const auto is_known = [&](const Finding& each) { return each.reads_like(finding); };
                if (std::ranges::any_of(fate.findings, is_known)) continue;
                if (later.kind != FeedstockImpact::Kind::Unknown)
                    finding.notes.push_back(
                        fmt::format("this is once the feedstock takes {}", name));
                fate.findings.push_back(std::move(finding));
            }
            fate.exit = std::max(fate.exit, later.exit);
        }
        fate.exit = std::max(fate.exit, exit_for(fate.findings, call_.has("--strict")));
        return fate;
    }

    /// The step that adds the feedstock to the groups.
    Step counting(const std::string& root, const FeedstockFate& fate, bool lists_changes) {
        const auto group = [&](const FeedstockImpact& impact, bool lists) {
            ImpactGroup own = group_of(root, impact);
            if (lists) own.changes = {changes_text(impact.changes, {}, true)};
            return own;
        };
        std::map<std::string, ImpactGroup> later;
        for (const auto& [name, impact] : fate.once_taken)
            later[name] = group(impact, call_.has("--verbose"));
        return [this, now = group(fate.now, lists_changes), later = std::move(later)] {
            groups_.add(now);
            for (const auto& [name, each] : later) once_taken_[name].add(each);
        };
    }

    FeedstockResult as_only_one(const FeedstockPlace& place) {
        FeedstockFate fate = fate_of(place, true);
        counting(place.root, fate, false)();
        FeedstockResult result{fate.exit, document(std::move(fate.now.changes))};
        append(result.document.findings, std::move(fate.findings));
        append(result.document.rules, std::move(fate.pages));
        return result;
    }

    FeedstockResult as_one_of_many(const FeedstockPlace& place) {
        FeedstockFate fate;
        try {
            fate = fate_of(place, call_.has("--render-all"));
        } catch (const std::exception&) {
            fate = {impact_of_error(place)};
            fate.findings = fate.now.findings;
            fate.exit = fate.now.exit;
        }
        Step count = counting(place.root, fate, call_.has("--verbose"));
        if (format_of(call_) == "markdown") return as_part_of_comment(std::move(count), fate);
        FeedstockResult result{fate.exit, feedstock_impact_document(std::move(fate.now)),
                               std::move(count)};
        result.document.findings = std::move(fate.findings);
        result.document.rules = std::move(fate.pages);
        result.document.pinning = options_.pinning->location;
        return result;
    }

    /// A comment has no room for a section on each feedstock. It shows one finding of each rule.
    FeedstockResult as_part_of_comment(Step count, const FeedstockFate& fate) {
        return {.then = [this, count = std::move(count), exit = fate.exit,
                         findings = fate.findings] {
            count();
            worst_ = std::max(worst_, exit);
            for (const Finding& finding : findings) {
                if (std::ranges::count(examples_, finding.rule, &Finding::rule) > 0) continue;
                examples_.push_back(finding);
                examples_.back().notes.push_back(fmt::format(
                    "this is in {}, the first feedstock with such a finding", finding.feedstock));
            }
        }};
    }

    Document document(std::vector<JobChange> changes = {}) const {
        PinningImpact impact{base_->location, review_, groups_.sorted(), {}, std::move(changes)};
        for (const auto& [name, groups] : once_taken_) impact.once_taken[name] = groups.sorted();
        Document result = pinning_impact_document(std::move(impact), call_.has("--verbose"));
        append(result.findings, examples_);
        result.pinning = options_.pinning->location;
        if (format_of(call_) == "sarif") result.rules = rule_pages(rules_);
        return result;
    }

    const Call& call_;
    Workspace workspace_;
    ChannelChecks channels_;
    const Inputs options_;
    const std::shared_ptr<const Pinning> base_;
    const RuleSet rules_;
    const PinningReview review_;
    ChangeReach reach_;
    ImpactGroups groups_;
    std::map<std::string, ImpactGroups> once_taken_;
    std::vector<Finding> examples_;
    Exit worst_ = Exit::Fine;
};

}  // namespace

Exit run_pinning_impact(const Call& call) { return PinningImpactRun(call).run(); }

FeedstockImpact impact_of_error(const FeedstockPlace& place) {
    Error error = current_error();
    error.finding().feedstock = place.root;
    return {.kind = FeedstockImpact::Kind::Unknown,
            .cause = error.finding().rule,
            .findings = {error.finding()},
            .exit = error.exit()};
}

void note_unasked_channel(const Call& call, Document& document) {
    if (!call.has("--channel")) return;
    document.findings.push_back(
        {.rule = "channel-not-asked",
         .severity = Severity::Note,
         .message = "the channel was not asked, since no feedstock is named",
         .notes = {
             "name feedstocks that use the pins, and their new jobs are checked against it"}});
}

}  // namespace varsolve
