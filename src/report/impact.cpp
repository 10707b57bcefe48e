#include "report/impact.hpp"

#include "report/changes.hpp"
#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

using ImpactKind = FeedstockImpact::Kind;

/// How many of a group's feedstocks the text names. JSON has them all.
constexpr std::size_t kNamedFeedstocks = 10;

std::string review_verdict(const SourceFile& migrator, const MigratorReview& review) {
    return fmt::format("{}: {} against the pinning and {}, on {}", migrator.name(),
                       count_findings(review.findings),
                       counted(review.others, "other open migrator"),
                       counted(review.platforms.size(), "platform"));
}

std::string group_text(const ImpactGroup& group, const Style& style) {
    const std::size_t size = group.feedstocks.size();
    const auto ink = group.kind == ImpactKind::Broken ? Style::Ink::Red : Style::Ink::Yellow;
    std::string text =
        fmt::format("{}: {} ({}{})\n", style.paint(ink, to_string(group.kind)),
                    printable(group.cause), counted(size, "feedstock"), job_counts(group));
    const std::size_t named = group.changes.empty() ? std::min(size, kNamedFeedstocks) : size;
    for (std::size_t i = 0; i < named; ++i) {
        text += "    " + printable(group.feedstocks[i]) + "\n";
        if (group.changes.empty()) continue;
        for (const std::string_view line : split_lines(group.changes[i])) {
            if (!line.empty()) text += fmt::format("        {}\n", line);
        }
    }
    if (size > named) text += fmt::format("    and {} more\n", size - named);
    return text;
}

}  // namespace

std::string job_counts(const ImpactGroup& group) {
    Strings counts;
    for (const auto& [count, verb] :
         {std::pair(group.added, "added"), std::pair(group.lost, "lost"),
          std::pair(group.changed, "changed")}) {
        if (count > 0) counts.push_back(fmt::format("{} {}", counted(count, "job"), verb));
    }
    return counts.empty() ? "" : "; " + join(counts, ", ");
}

std::string groups_tally(const std::vector<ImpactGroup>& groups) {
    std::map<ImpactKind, std::size_t> sizes;
    std::size_t total = 0;
    for (const ImpactGroup& group : groups) {
        sizes[group.kind] += group.feedstocks.size();
        total += group.feedstocks.size();
    }
    Strings counts;
    for (const auto& [kind, size] : sizes) {
        counts.push_back(fmt::format("{} {}", size, to_string(kind)));
    }
    return counted(total, "feedstock") + ": " + join_and(counts);
}

std::string unrendered_remark(const std::vector<ImpactGroup>& groups) {
    std::size_t count = 0;
    for (const ImpactGroup& group : groups) count += group.unrendered;
    if (count == 0) return {};
    return fmt::format("Not rendered: {} that the change cannot reach.\n",
                       counted(count, "feedstock"));
}

std::string groups_text(const std::vector<ImpactGroup>& groups, const Style& style) {
    if (groups.empty()) return {};
    std::string text;
    for (const ImpactGroup& group : groups) {
        if (group.kind != ImpactKind::Unaffected) text += group_text(group, style);
    }
    return text + unrendered_remark(groups) + style.paint(Style::Ink::Bold, groups_tally(groups)) +
           "\n";
}

Json groups_json(const std::vector<ImpactGroup>& groups) {
    Json list = Json::array();
    for (const ImpactGroup& group : groups) {
        if (group.kind == ImpactKind::Unaffected) continue;
        list.push_back({{"impact", to_string(group.kind)},
                        {"cause", group.cause},
                        {"feedstocks", group.feedstocks},
                        {"added", group.added},
                        {"lost", group.lost},
                        {"changed", group.changed}});
    }
    return list;
}

ImpactGroup group_of(const std::string& feedstock, const FeedstockImpact& impact) {
    ImpactGroup group{impact.kind, impact.cause, {feedstock}};
    group.added = std::ranges::count(impact.changes, JobChange::Kind::Added, &JobChange::kind);
    group.lost = std::ranges::count(impact.changes, JobChange::Kind::Removed, &JobChange::kind);
    group.changed = impact.changes.size() - group.added - group.lost;
    group.unrendered = impact.was_rendered ? 0 : 1;
    return group;
}

void ImpactGroups::add(const ImpactGroup& group) {
    const auto [place, is_new] = groups_.try_emplace({group.kind, group.cause}, group);
    if (is_new) return;
    ImpactGroup& known = place->second;
    append(known.feedstocks, group.feedstocks);
    append(known.changes, group.changes);
    known.added += group.added;
    known.lost += group.lost;
    known.changed += group.changed;
    known.unrendered += group.unrendered;
}

std::vector<ImpactGroup> ImpactGroups::sorted() const {
    std::vector<ImpactGroup> groups;
    for (const auto& [identity, group] : groups_) groups.push_back(group);
    std::ranges::stable_sort(groups, {}, [](const ImpactGroup& group) {
        return std::pair(group.kind, -std::ssize(group.feedstocks));
    });
    return groups;
}

Document feedstock_impact_document(FeedstockImpact impact) {
    Document document{.findings = std::move(impact.findings)};
    document.json = [impact = std::move(impact)](Json& json) {
        json["impact"] = to_string(impact.kind);
        json["cause"] = text_or_null(impact.cause);
        json["rendered"] = impact.was_rendered;
        json["changes"] = impact.changes;
    };
    return document;
}

Document impact_document(const SourceFile& migrator, const MigratorReview& review,
                         std::vector<ImpactGroup> groups, std::vector<JobChange> changes,
                         bool verbose) {
    Document document{.findings = review.findings, .findings_are_result = true};
    document.text = [=, verdict = review_verdict(migrator, review)](const Style& style) {
        return style.paint(Style::Ink::Bold, verdict) + "\n" + (groups.empty() ? "" : "\n") +
               changes_text(changes, style, verbose) + groups_text(groups, style);
    };
    document.markdown = [text = document.text] { return markdown_block(text({})); };
    document.json = [path = migrator.path(), groups = std::move(groups),
                     changes = std::move(changes)](Json& json) {
        json["migrator"] = path;
        json["causes"] = groups_json(groups);
        json["changes"] = changes;
    };
    return document;
}

}  // namespace varsolve
