#include "report/changes.hpp"

#include <nlohmann/json.hpp>

#include "report/markdown.hpp"

namespace varsolve {
namespace {

/// Keeps a comment within what GitHub accepts.
constexpr std::size_t kCommentLines = 300;

std::string changes_markdown(const std::vector<JobChange>& changes) {
    if (changes.empty()) return {};
    const std::string text = changes_text(changes, {});
    const auto lines = split_lines(text);
    if (lines.size() <= kCommentLines) return markdown_block(text, "diff");
    return markdown_block(text.substr(0, lines[kCommentLines].data() - text.data()), "diff") +
           fmt::format("\n{} left out.\n", counted(lines.size() - kCommentLines, "line"));
}

}  // namespace

std::string count_changes(const std::vector<JobChange>& changes) {
    using enum JobChange::Kind;
    Strings counts;
    for (const auto kind : {Added, Removed, Changed}) {
        const std::size_t count = std::ranges::count(changes, kind, &JobChange::kind);
        if (count == 0) continue;
        counts.push_back(fmt::format("{} {}",
                                     counts.empty() ? counted(count, "job") : std::to_string(count),
                                     to_string(kind)));
    }
    return counts.empty() ? "no job changes" : join_and(counts);
}

void to_json(Json& json, const JobChange& change) {
    json = {{"feedstock", change.feedstock},
            {"kind", to_string(change.kind)},
            {"job", change.job},
            {"keys", Json::object()}};
    for (const auto& [key, values] : change.keys) {
        json["keys"][key] = {{"from", values.from}, {"to", values.to}};
    }
    if (!change.renamed_from.empty()) json["renamed_from"] = change.renamed_from;
}

std::string changes_text(const std::vector<JobChange>& changes, const Style& style) {
    std::string result;
    std::map<std::map<std::string, KeyChange>, Strings> alike;
    for (const JobChange& change : changes) {
        if (change.kind == JobChange::Kind::Added) {
            result += style.paint(Style::Ink::Green, "+ " + change.job) + "\n";
        } else if (change.kind == JobChange::Kind::Removed) {
            result += style.paint(Style::Ink::Red, "- " + change.job) + "\n";
        } else {
            const std::string& old = change.renamed_from;
            alike[change.keys].push_back(change.job + (old.empty() ? "" : ", renamed from " + old));
        }
    }
    for (const auto& [keys, jobs] : alike) {
        for (const std::string& job : jobs) {
            result += style.paint(Style::Ink::Yellow, "! " + job) + "\n";
        }
        for (const auto& [key, values] : keys) {
            result += "    " + printable(describe_change(key, values)) + "\n";
        }
    }
    return result;
}

void show_changes(Document& document, const std::vector<JobChange>& changes, std::string verdict) {
    document.json = [changes](Json& json) { json["changes"] = changes; };
    document.text = [changes, verdict](const Style& style) {
        return changes_text(changes, style) + style.paint(Style::Ink::Bold, verdict) + "\n";
    };
    document.markdown = [changes, verdict] {
        return fmt::format("### varsolve: {}\n\n{}", markdown_text(verdict),
                           changes_markdown(changes));
    };
}

}  // namespace varsolve
