#include "report/pinning_impact.hpp"

#include <set>

#include "report/changes.hpp"
#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/pin_changes.hpp"

namespace varsolve {
namespace {

std::string pinning_verdict(const PinningReview& review) {
    if (!review.is_config_edited && review.migrators.empty()) return "the pinning does not change";
    std::set<std::string_view> keys;
    for (const PinChange& change : review.pins) keys.insert(change.key);
    const std::size_t faults = review.findings.size();
    return fmt::format("{} and {} changed, on {}; {}", counted(keys.size(), "key"),
                       counted(review.migrators.size(), "migrator"),
                       counted(review.platforms.size(), "platform"),
                       faults == 0 ? "no new fault" : "new: " + count_findings(review.findings));
}

/// What follows the migrator's name.
std::string fate_of_migrator(const MigratorChange& change) {
    if (!change.after) {
        return change.is_folded_in ? "is deleted, and the config has its pins"
                                   : "is deleted, and not folded in";
    }
    const bool is_paused = !change.before && !change.is_started;
    return fmt::format("is {}{}{}", change.kind(), is_paused ? ", paused" : "",
                       change.pins.empty() ? ", and changes no pin" : "");
}

Strings field_lines(const MigratorChange& change) {
    constexpr std::size_t kLongestLine = 200;
    Strings lines;
    for (const auto& [name, values] : change.fields)
        lines.push_back(shortened(describe_change(name, values), kLongestLine));
    return lines;
}

constexpr std::string_view kOnlyLayout = "is edited, and no platform gets another value";

std::string pinning_impact_text(const PinningImpact& impact, const Style& style, bool verbose) {
    const PinningReview& review = impact.review;
    const std::size_t platforms = review.platforms.size();
    std::string text;
    if (review.is_config_edited) {
        text += fmt::format("conda_build_config.yaml {}\n{}",
                            review.pins.empty() ? kOnlyLayout : "is edited",
                            pins_text(review.pins, platforms, "    "));
    }
    for (const MigratorChange& change : review.migrators) {
        text += fmt::format("{} {}\n", printable(change.file().name()), fate_of_migrator(change));
        for (const std::string& line : field_lines(change)) text += "    " + printable(line) + "\n";
        text += pins_text(change.pins, platforms, "    ");
    }
    text += style.paint(Style::Ink::Bold, pinning_verdict(review)) + "\n";
    if (impact.groups.empty()) return text;
    text += "\nAt the next rerender:\n" + changes_text(impact.changes, style, verbose) +
            groups_text(impact.groups, style);
    for (const auto& [name, groups] : impact.once_taken)
        text +=
            fmt::format("\nOnce they take {}:\n{}", printable(name), groups_text(groups, style));
    return text;
}

std::string groups_markdown(std::string_view heading, const std::vector<ImpactGroup>& groups) {
    constexpr std::size_t kMostGroups = 30;
    std::string text = fmt::format("\n#### {}\n\n{}.\n{}\n", heading, groups_tally(groups),
                                   unrendered_remark(groups));
    std::size_t count = 0;
    for (const ImpactGroup& group : groups) {
        if (group.kind == FeedstockImpact::Kind::Unaffected || ++count > kMostGroups) continue;
        Strings names;
        for (const std::string& name : group.feedstocks) names.push_back(markdown_code(name));
        text += fmt::format("- **{}** {} ({}{}): {}\n", to_string(group.kind),
                            markdown_code(group.cause), counted(names.size(), "feedstock"),
                            job_counts(group), join_few(names));
    }
    if (count > kMostGroups)
        text += fmt::format("- and {}\n", counted(count - kMostGroups, "smaller group"));
    return text;
}

/// The feedstocks come before the pins, since a comment that is too long loses its end.
std::string pinning_impact_markdown(const PinningImpact& impact, bool verbose) {
    const PinningReview& review = impact.review;
    const std::size_t platforms = review.platforms.size();
    std::string text = fmt::format("### The pinning: {}\n", pinning_verdict(review));
    if (!impact.groups.empty()) text += groups_markdown("At the next rerender", impact.groups);
    if (!impact.changes.empty())
        text += "\n" + markdown_block(changes_text(impact.changes, {}, verbose), "diff");
    for (const auto& [name, groups] : impact.once_taken)
        text += groups_markdown("Once they take " + markdown_code(name), groups);
    if (review.is_config_edited || !review.migrators.empty()) text += "\n#### What changes\n\n";
    if (review.is_config_edited) {
        text += fmt::format("- `conda_build_config.yaml` {}\n{}",
                            review.pins.empty() ? kOnlyLayout : "is edited",
                            pins_markdown(review.pins, platforms, "  "));
    }
    for (const MigratorChange& change : review.migrators) {
        text +=
            fmt::format("- {} {}\n", markdown_code(change.file().name()), fate_of_migrator(change));
        for (const std::string& line : field_lines(change))
            text += "  - " + markdown_code(line) + "\n";
        text += pins_markdown(change.pins, platforms, "  ");
    }
    if (impact.groups.empty()) text += "\nNo feedstock was rendered.\n";
    return text;
}

Json migrator_change_json(const MigratorChange& change) {
    Json json{{"name", change.file().name()}, {"kind", change.kind()}, {"pins", change.pins}};
    json["fields"] = Json::object();
    for (const auto& [name, values] : change.fields)
        json["fields"][name] = {{"from", values.from}, {"to", values.to}};
    if (!change.after) json["folded_in"] = change.is_folded_in;
    return json;
}

void add_pinning_impact_json(Json& json, const PinningImpact& impact) {
    json["base_pinning"] = impact.base;
    json["pins"] = impact.review.pins;
    json["migrators"] = Json::array();
    for (const MigratorChange& change : impact.review.migrators)
        json["migrators"].push_back(migrator_change_json(change));
    json["causes"] = groups_json(impact.groups);
    json["once_taken"] = Json::array();
    for (const auto& [name, groups] : impact.once_taken) {
        for (Json& group : groups_json(groups)) {
            group["migrator"] = name;
            json["once_taken"].push_back(std::move(group));
        }
    }
    json["changes"] = impact.changes;
}

}  // namespace

Document pinning_impact_document(PinningImpact impact, bool verbose) {
    const auto shared = std::make_shared<const PinningImpact>(std::move(impact));
    return {
        .findings = shared->review.findings,
        .findings_are_result = true,
        .text = [=](const Style& style) { return pinning_impact_text(*shared, style, verbose); },
        .json = [=](Json& json) { add_pinning_impact_json(json, *shared); },
        .markdown = [=] { return pinning_impact_markdown(*shared, verbose); }};
}

}  // namespace varsolve
