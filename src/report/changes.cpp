#include "report/changes.hpp"

#include <array>
#include <set>

#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

/// These keep each block of a comment within what GitHub accepts.
constexpr std::size_t kCommentLines = 300;
constexpr std::size_t kCommentBlockBytes = 24'000;

/// What happens to a job, in the order in which the text has it.
enum class JobFate { Removed, Added, Renamed, Changed };

struct FateWords {
    const char* mark;
    Style::Ink ink;
    const char* of_one;
    const char* of_many;
};

const FateWords& words_for(JobFate fate) {
    static constexpr std::array<FateWords, 4> kWords{
        {{"-", Style::Ink::Red, "goes", "go"},
         {"+", Style::Ink::Green, "comes", "come"},
         {"!", Style::Ink::Yellow, "is renamed", "are renamed"},
         {"!", Style::Ink::Yellow, "changes", "change"}}};
    return kWords.at(static_cast<std::size_t>(fate));
}

JobFate fate_of(const JobChange& change, bool is_renamed) {
    if (change.kind == JobChange::Kind::Added) return JobFate::Added;
    if (change.kind == JobChange::Kind::Removed) return JobFate::Removed;
    return is_renamed ? JobFate::Renamed : JobFate::Changed;
}

std::string marked_line(JobFate fate, const std::string& text, const Style& style) {
    return style.paint(words_for(fate).ink, fmt::format("{} {}", words_for(fate).mark, text)) +
           "\n";
}

/// The jobs whose causes read the same, but for the number of the line that they end in.
struct CauseGroup {
    std::set<const JobChange*> jobs;
    std::set<int> lines;
};

/// "line 7", "lines 7-9" or "lines 7 and 12".
std::string lines_in_words(const std::set<int>& lines) {
    if (lines.empty()) return {};
    const int first = *lines.begin();
    const int last = *lines.rbegin();
    if (first == last) return fmt::format("line {}", first);
    if (last - first + 1 == std::ssize(lines)) return fmt::format("lines {}-{}", first, last);
    Strings numbers;
    for (const int line : lines) numbers.push_back(std::to_string(line));
    return "lines " + join_few(std::move(numbers));
}

std::string causes_text(const std::vector<JobChange>& changes, const Style& style) {
    std::map<std::pair<JobFate, std::string_view>, CauseGroup> groups;
    for (const JobChange& change : changes) {
        // Of the causes that share a message, the last has the line that it ends in.
        std::map<std::string_view, const ChangeCause*> by_message;
        for (const ChangeCause& cause : change.causes) by_message[cause.message] = &cause;
        for (const auto& [message, cause] : by_message) {
            const std::string ending = lines_in_words({cause->where.line});
            const bool ends_in_line = message.ends_with(ending);
            CauseGroup& group =
                groups[{fate_of(change, cause->only_renames),
                        message.substr(0, message.size() - (ends_in_line ? ending.size() : 0))}];
            group.jobs.insert(&change);
            if (ends_in_line) group.lines.insert(cause->where.line);
        }
    }
    std::string text;
    for (const auto& [subject, group] : groups) {
        const auto& [fate, words] = subject;
        const std::size_t jobs = group.jobs.size();
        const char* verb = jobs == 1 ? words_for(fate).of_one : words_for(fate).of_many;
        text += marked_line(fate,
                            fmt::format("{}{}: {} {}", words, lines_in_words(group.lines),
                                        counted(jobs, "job"), verb),
                            style);
    }
    return text;
}

/// A line for each job. Jobs that change alike share their lines of keys.
std::string job_lines(const std::vector<JobChange>& changes, const Style& style, bool lists_all) {
    std::string text;
    std::map<std::map<std::string, KeyChange>, Strings> alike;
    for (const JobChange& change : changes) {
        if (!lists_all && !change.causes.empty()) continue;
        if (change.kind != JobChange::Kind::Changed) {
            text += marked_line(fate_of(change, false), change.job, style);
        } else {
            const std::string& old = change.renamed_from;
            alike[change.keys].push_back(change.job + (old.empty() ? "" : ", renamed from " + old));
        }
    }
    for (const auto& [keys, jobs] : alike) {
        for (const std::string& job : jobs) text += marked_line(JobFate::Changed, job, style);
        for (const auto& [key, values] : keys) {
            text += "    " + printable(describe_change(key, values)) + "\n";
        }
    }
    return text;
}

std::string comment_block(const std::string& text) {
    const auto lines = split_lines(text);
    std::size_t kept = 0;
    std::size_t bytes = 0;
    while (kept < std::min(lines.size(), kCommentLines) &&
           bytes + lines[kept].size() < kCommentBlockBytes)
        bytes += lines[kept++].size() + 1;
    const std::string block = markdown_block(text.substr(0, bytes), "diff");
    if (kept == lines.size()) return block;
    return block + fmt::format("\n{} left out.\n", counted(lines.size() - kept, "line"));
}

/// The jobs are folded away below the causes, unless `verbose` is set.
std::string changes_markdown(const std::vector<JobChange>& changes, bool verbose) {
    if (changes.empty()) return {};
    const std::string causes = causes_text(changes, {});
    std::string jobs = comment_block(job_lines(changes, {}, true));
    if (causes.empty()) return jobs;
    return fmt::format("{}\n<details{}><summary>{}</summary>\n\n{}\n</details>\n",
                       comment_block(causes), verbose ? " open" : "",
                       counted(changes.size(), "job"), jobs);
}

/// An object with room for its fields. One that has to grow copies all that it holds.
Json::object_t& object_of_size(Json& json, std::size_t fields) {
    auto& object = (json = Json::object()).get_ref<Json::object_t&>();
    object.reserve(fields);
    return object;
}

Json cause_json(const ChangeCause& cause) {
    Json json;
    Json::object_t& fields = object_of_size(json, 5);
    const Span& where = cause.where;
    fields.emplace_back("key", cause.key);
    fields.emplace_back("file", where.file != nullptr ? Json(where.file->path()) : Json());
    fields.emplace_back("line", where.line > 0 ? Json(where.line) : Json());
    fields.emplace_back("message", cause.message);
    if (cause.is_old) fields.emplace_back("old", true);
    return json;
}

}  // namespace

std::string count_changes(const std::vector<JobChange>& changes) {
    using enum JobFate;
    Strings counts;
    for (const auto& [fate, word] :
         {std::pair(Added, "added"), std::pair(Removed, "removed"), std::pair(Renamed, "renamed"),
          std::pair(Changed, "changed")}) {
        const std::size_t count = std::ranges::count(changes, fate, [](const JobChange& change) {
            return fate_of(change, !change.renamed_from.empty());
        });
        if (count == 0) continue;
        counts.push_back(fmt::format(
            "{} {}", counts.empty() ? counted(count, "job") : std::to_string(count), word));
    }
    return counts.empty() ? "no job changes" : join_and(counts);
}

void to_json(Json& json, const JobChange& change) {
    Json::object_t& fields = object_of_size(json, 6);
    fields.emplace_back("feedstock", change.feedstock);
    fields.emplace_back("kind", to_string(change.kind));
    fields.emplace_back("job", change.job);
    Json::object_t& keys =
        object_of_size(fields.emplace_back("keys", nullptr).second, change.keys.size());
    for (const auto& [key, values] : change.keys) {
        Json::object_t& sides = object_of_size(keys.emplace_back(key, nullptr).second, 2);
        sides.emplace_back("from", values.from);
        sides.emplace_back("to", values.to);
    }
    if (!change.renamed_from.empty()) fields.emplace_back("renamed_from", change.renamed_from);
    Json& causes = fields.emplace_back("causes", Json::array()).second;
    for (const ChangeCause& cause : change.causes) causes.push_back(cause_json(cause));
}

std::string changes_text(const std::vector<JobChange>& changes, const Style& style, bool verbose) {
    const std::string causes = causes_text(changes, style);
    const std::string jobs = job_lines(changes, style, verbose);
    return causes + (causes.empty() || jobs.empty() ? "" : "\n") + jobs;
}

void show_changes(Document& document, const std::vector<JobChange>& changes, std::string verdict,
                  bool verbose) {
    const auto kept = std::make_shared<const std::vector<JobChange>>(changes);
    document.json = [kept](Json& json) { json["changes"] = *kept; };
    document.text = [kept, verdict, verbose](const Style& style) {
        return changes_text(*kept, style, verbose) + style.paint(Style::Ink::Bold, verdict) + "\n";
    };
    document.markdown = [kept, verdict, verbose] {
        return fmt::format("### varsolve: {}\n\n{}", markdown_text(verdict),
                           changes_markdown(*kept, verbose));
    };
}

}  // namespace varsolve
