#include "report/job_lists.hpp"

#include <nlohmann/json.hpp>

#include "edit/edit.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

std::string list_change_text(const ListChange& change) {
    Strings fields;
    for (const auto& [key, values] : change.fields) fields.push_back(describe_change(key, values));
    if (change.job.empty()) return join(fields, "; ");
    if (change.kind == JobChange::Kind::Changed)
        return fmt::format("{} needs {}", change.job, join(fields, "; "));
    return change.job +
           (change.kind == JobChange::Kind::Added ? " is missing" : " does not belong there");
}

std::string uncompared_text(const ListUpdate::Uncompared& each) {
    return fmt::format("not compared: {}, since {}",
                       each.file.empty() ? "the job lists" : each.file, each.reason);
}

Strings changed_files(const ListUpdate& lists) {
    Strings files;
    for (const ListChange& change : lists.changes) add_once(files, change.file);
    return files;
}

std::string lists_text(const ListUpdate& lists, bool names_jobs) {
    constexpr std::size_t kMostJobs = 8;
    std::string text;
    for (const std::string& file : changed_files(lists)) {
        Strings lines;
        for (const ListChange& change : lists.changes) {
            if (change.file == file) lines.push_back(list_change_text(change));
        }
        text += fmt::format("{}: {}\n", file, counted(lines.size(), "change"));
        for (std::size_t i = 0; names_jobs && i < std::min(lines.size(), kMostJobs); ++i)
            text += "    " + printable(lines[i]) + "\n";
        if (names_jobs && lines.size() > kMostJobs)
            text += fmt::format("    and {} more\n", lines.size() - kMostJobs);
    }
    for (const auto& each : lists.uncompared) text += printable(uncompared_text(each)) + "\n";
    if (!lists.obstacles.empty())
        text += printable("only conda-smithy can do this rerender, because " + lists.obstacles[0]) +
                "\n";
    return text;
}

Json lists_json(const ListUpdate& lists) {
    Json json{{"compared", lists.compared},
              {"not_compared", Json::array()},
              {"changes", Json::array()},
              {"obstacles", lists.obstacles}};
    for (const auto& [file, reason] : lists.uncompared)
        json["not_compared"].push_back(
            {{"file", file.empty() ? Json() : Json(file)}, {"reason", reason}});
    for (const ListChange& change : lists.changes) {
        Json keys = Json::object();
        for (const auto& [key, values] : change.fields)
            keys[key] = {{"from", values.from}, {"to", values.to}};
        json["changes"].push_back({{"file", change.file},
                                   {"kind", to_string(change.kind)},
                                   {"job", change.job.empty() ? Json() : Json(change.job)},
                                   {"keys", std::move(keys)}});
    }
    return json;
}

Strings new_files(const std::vector<FileChange>& changes) {
    Strings paths;
    for (const auto& [before, after] : changes) {
        if (!before) paths.push_back(after->path());
    }
    return paths;
}

/// As one word of a shell's command.
std::string shell_word(const std::string& text) {
    const auto is_plain = [](char c) { return is_word(c) || has_text("./+=-", {&c, 1}); };
    return std::ranges::all_of(text, is_plain) ? text
                                               : "'" + replace_all(text, "'", R"('\'')") + "'";
}

}  // namespace

void show_lists(Document& document, const ListUpdate& lists, bool names_jobs) {
    const std::string own = lists_text(lists, names_jobs);
    // The verdict stays the last line.
    document.text = [jobs = document.text, own](const Style& style) {
        std::string text = jobs(style);
        return text.insert(text.rfind('\n', text.size() - 2) + 1, own);
    };
    document.markdown = [jobs = document.markdown, own] {
        return jobs() + (own.empty() ? "" : "\n" + markdown_block(own, "text"));
    };
    document.json = [jobs = document.json, own_json = lists_json(lists)](Json& json) {
        jobs(json);
        json["job_lists"] = own_json;
    };
}

std::vector<Finding> list_findings(const ListUpdate& lists, const Tree& tree,
                                   const std::string& feedstock) {
    std::vector<Finding> findings;
    for (const std::string& path : changed_files(lists)) {
        Finding finding{.rule = "needs-rerender", .feedstock = feedstock};
        for (const ListChange& change : lists.changes) {
            if (change.file != path) continue;
            if (const FilePtr file = finding.notes.empty() ? tree.read(path) : nullptr)
                finding.where = Span{file.get(), change.line};
            finding.notes.push_back(list_change_text(change));
        }
        finding.message =
            fmt::format("a rerender makes {} in {}", counted(finding.notes.size(), "change"), path);
        findings.push_back(std::move(finding));
    }
    for (const auto& each : lists.uncompared) {
        findings.push_back({.rule = "list-not-compared",
                            .severity = Severity::Note,
                            .message = uncompared_text(each),
                            .feedstock = feedstock});
    }
    return findings;
}

std::string rerender_text(const Rerender& rerender, const std::string& root, bool is_dry_run) {
    std::string text;
    for (const auto& each : rerender.uncompared) text += printable(uncompared_text(each)) + "\n";
    if (rerender.changes.empty() && rerender.kept_migrators == 0)
        return text + ".ci_support is up to date\n";
    Strings done{rerender.written_jobs + rerender.stale_jobs == 0
                     ? "no job file changes"
                     : (is_dry_run ? "would write " : "wrote ") +
                           counted(rerender.written_jobs, "job file")};
    Strings deleted;
    if (rerender.stale_jobs > 0) deleted.push_back(counted(rerender.stale_jobs, "stale job file"));
    if (rerender.finished_migrators > 0)
        deleted.push_back(counted(rerender.finished_migrators, "finished migrator"));
    if (!deleted.empty())
        done.push_back((is_dry_run ? "would delete " : "deleted ") + join_and(deleted));
    if (!rerender.lists.empty())
        done.push_back((is_dry_run ? "would update " : "updated ") + join_and(rerender.lists));
    if (rerender.kept_migrators > 0)
        done.push_back(fmt::format("kept {} that may still be open",
                                   counted(rerender.kept_migrators, "migrator")));
    text += printable(join(done, "; ")) + "\n";
    const Strings added = new_files(rerender.changes);
    if (added.empty() || is_dry_run) return text;
    text +=
        fmt::format("conda-smithy's .gitignore can hide new files. Add them with:\n  git {}add -f",
                    root == "." ? "" : "-C " + printable(shell_word(root)) + " ");
    for (const std::string& path : added) text += " \\\n    " + printable(shell_word(path));
    return text + "\n";
}

void add_rerender_json(Json& json, const std::vector<FileChange>& changes, bool is_dry_run) {
    json["written"] = Json::array();
    json["deleted"] = Json::array();
    for (const auto& [before, after] : changes)
        json[after ? "written" : "deleted"].push_back((after ? after : before)->path());
    json["new_files"] = new_files(changes);
    if (is_dry_run) json["diff"] = unified_diff(changes);
}

}  // namespace varsolve
