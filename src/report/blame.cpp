#include "report/blame.hpp"

#include "report/changes.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kShortId = 10;

std::string_view repository_name(const BlamedCommit& blamed) {
    return blamed.repository == Owner::Pinning ? "pinning" : "feedstock";
}

/// Each heading with its changes.
std::vector<std::pair<std::string, const std::vector<JobChange>*>> blame_sections(
    const Blame& blame) {
    std::vector<std::pair<std::string, const std::vector<JobChange>*>> sections;
    for (const BlamedCommit& blamed : blame.commits) {
        std::string heading = fmt::format("{} {} {} {}", repository_name(blamed),
                                          blamed.commit.id.substr(0, kShortId),
                                          day_text(blamed.commit.date), blamed.commit.subject);
        if (!blamed.merged_by.empty())
            heading += fmt::format(" (merged by {})", blamed.merged_by.substr(0, kShortId));
        if (blamed.follows_failure)
            heading += " (or a commit just before, which cannot be rendered)";
        sections.emplace_back(std::move(heading), &blamed.changes);
    }
    if (!blame.uncommitted.empty())
        sections.emplace_back("edits that are not committed", &blame.uncommitted);
    if (!blame.unexplained.empty()) {
        sections.emplace_back(
            "no commit found; another conda-smithy may have written the job files",
            &blame.unexplained);
    }
    return sections;
}

std::string blame_verdict(const Blame& blame) {
    Strings parts;
    if (!blame.commits.empty()) parts.push_back(counted(blame.commits.size(), "commit"));
    if (!blame.uncommitted.empty()) parts.emplace_back("edits that are not committed");
    std::string verdict = parts.empty() ? "" : "the drift comes from " + join_and(parts);
    if (blame.unexplained.empty()) return parts.empty() ? "no job file would change" : verdict;
    return fmt::format("{}no commit was found for {}", verdict + (parts.empty() ? "" : "; "),
                       counted(blame.unexplained.size(), "job"));
}

Json blamed_commit_json(const BlamedCommit& blamed) {
    return {{"repository", repository_name(blamed)},
            {"commit", blamed.commit.id},
            {"date", moment_text(blamed.commit.date)},
            {"subject", blamed.commit.subject},
            {"merged_by", text_or_null(blamed.merged_by)},
            {"follows_failure", blamed.follows_failure},
            {"changes", blamed.changes}};
}

}  // namespace

void show_blame(Document& document, Blame blame, bool verbose) {
    const auto shared = std::make_shared<const Blame>(std::move(blame));
    document.text = [shared, verbose](const Style& style) {
        std::string text;
        for (const auto& [heading, changes] : blame_sections(*shared)) {
            text += style.paint(Style::Ink::Bold, heading) + "\n";
            const std::string body = changes_text(*changes, style, verbose);
            for (const std::string_view line : split_lines(body))
                text += line.empty() ? "\n" : fmt::format("    {}\n", line);
            text += "\n";
        }
        return text + style.paint(Style::Ink::Bold, blame_verdict(*shared)) + "\n";
    };
    document.markdown = [shared, verbose] {
        std::string text = fmt::format("### varsolve: {}\n", blame_verdict(*shared));
        for (const auto& [heading, changes] : blame_sections(*shared)) {
            text += fmt::format("\n#### {}\n\n{}", markdown_text(heading),
                                markdown_block(changes_text(*changes, {}, verbose), "diff"));
        }
        return text;
    };
    document.json = [shared](Json& json) {
        json["commits"] = Json::array();
        for (const BlamedCommit& blamed : shared->commits)
            json["commits"].push_back(blamed_commit_json(blamed));
        json["uncommitted"] = shared->uncommitted;
        json["unexplained"] = shared->unexplained;
    };
}

}  // namespace varsolve
