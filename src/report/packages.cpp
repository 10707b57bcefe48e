#include "report/packages.hpp"

#include <nlohmann/json.hpp>

#include "report/jobs.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

Json requirement_json(const JobRequirement& each) {
    Json json = {{"spec", each.spec()}};
    json.update(origin_json(each.span));
    json["key"] = text_or_null(each.key);
    json["pinned_by"] = each.pinned_by.file != nullptr ? origin_json(each.pinned_by) : Json();
    json["open"] = text_or_null(each.open);
    return json;
}

Json package_json(const OutputPackage& package) {
    Json json = {{"name", package.name},
                 {"version", package.version},
                 {"build", package.open.empty() ? Json(package.build) : Json()},
                 {"build_pattern", package.build},
                 {"build_reason", text_or_null(package.open)},
                 {"hash", text_or_null(package.hash)},
                 {"subdir", package.subdir},
                 {"variant", Json::object()},
                 {"takes_run_exports", package.takes_run_exports()}};
    for (const auto& [key, cell] : package.variant) json["variant"][key] = cell.text;
    Json specs = Json::object();
    Json origins = Json::object();
    for (const auto& [section, name] : JobRequirement::kSections) {
        Json& listed = specs[std::string(name)] = Json::array();
        Json& traced = origins[std::string(name)] = Json::array();
        for (const JobRequirement& each : package.requirements) {
            if (each.section != section) continue;
            listed.push_back(each.spec());
            traced.push_back(requirement_json(each));
        }
    }
    json["requirements"] = std::move(specs);
    json["origins"] = std::move(origins);
    return json;
}

/// "meta.yaml:12", or "the pinning's cuda130.yaml:40".
std::string short_place(Span span) {
    if (span.file == nullptr) return span.file_name();
    return fmt::format("{}{}:{}", span.file->owner() == Owner::Pinning ? "the pinning's " : "",
                       span.file_name(), span.line);
}

std::string requirements_table(const OutputPackage& package, const Style& style) {
    Table table;
    for (const auto& [section, name] : JobRequirement::kSections) {
        std::string_view heading = name;
        for (const JobRequirement& each : package.requirements) {
            if (each.section != section) continue;
            Strings remarks;
            if (!each.key.empty() || each.pinned_by.file != nullptr)
                remarks.push_back("pinned by " + short_place(each.pinned_by));
            if (!each.open.empty()) remarks.push_back("open: " + each.open);
            table.add_fields({{std::string(heading)},
                              {each.spec()},
                              {short_place(each.span), Style::Ink::Dim},
                              {join(remarks, "; "), Style::Ink::Dim}});
            heading = "";
        }
    }
    return table.str(style);
}

std::string package_count(const JobPackages& job) {
    return job.failure ? "the recipe fails" : counted(job.packages.size(), "package");
}

/// Each thing that happens, with the number of jobs that it happens in.
std::vector<std::pair<std::string, std::size_t>> package_change_lines(
    const std::vector<PackageChange>& changes) {
    std::map<std::string, Strings> jobs;
    Strings order;
    for (const PackageChange& change : changes) {
        for (const std::string& line : change.in_words()) {
            if (!jobs.contains(line)) order.push_back(line);
            add_once(jobs[line], change.job);
        }
    }
    std::vector<std::pair<std::string, std::size_t>> lines;
    for (const std::string& line : order) lines.emplace_back(line, jobs[line].size());
    return lines;
}

Json package_change_json(const PackageChange& change) {
    const auto side = [](const std::optional<PackageChange::Side>& each) {
        if (!each) return Json();
        return Json{{"version", each->version},
                    {"build", each->is_open ? Json() : Json(each->build)},
                    {"build_pattern", each->build}};
    };
    Json requirements = Json::object();
    for (const auto& [section, specs] : change.requirements)
        requirements[section] = {{"removed", specs.from}, {"added", specs.to}};
    return {{"job", change.job},
            {"name", change.name},
            {"kind", !change.before  ? "added"
                     : !change.after ? "removed"
                                     : "changed"},
            {"from", side(change.before)},
            {"to", side(change.after)},
            {"requirements", std::move(requirements)}};
}

}  // namespace

Json job_packages_json(const JobPackages& job) {
    Json json = *job.job;
    Json& packages = json["packages"] = job.failure ? Json() : Json::array();
    for (const OutputPackage& package : job.packages) packages.push_back(package_json(package));
    return json;
}

std::string packages_text(const std::vector<JobPackages>& jobs, const Style& style) {
    std::string text;
    bool has_open = false;
    for (const JobPackages& job : jobs) {
        text += fmt::format("{}: {}\n", style.paint(Style::Ink::Blue, job.job->name),
                            package_count(job));
        for (const OutputPackage& package : job.packages) {
            text += fmt::format("  {}\n", printable(package.subdir + "/" + package.file_name()));
            has_open = has_open || !package.open.empty();
        }
    }
    if (has_open)
        text += "\nA * is not known before the build; `varsolve explain --job NAME` says why.\n";
    return jobs.empty() ? "no jobs\n" : text;
}

std::string job_text(const JobPackages& job, const Style& style) {
    std::string text =
        fmt::format("{}: {}\n", style.paint(Style::Ink::Blue, job.job->name), package_count(job));
    Table keys;
    for (const auto& [key, cells] : job.job->values) {
        Strings places;
        for (const Cell& cell : cells) add_once(places, short_place(cell.span));
        keys.add_fields({{key}, {join(texts(cells), ", ")}, {join_few(places), Style::Ink::Dim}});
    }
    text += keys.str(style);
    for (const OutputPackage& package : job.packages) {
        text += fmt::format(
            "\n{}\n", style.paint(Style::Ink::Bold, package.subdir + "/" + package.file_name()));
        if (!package.open.empty())
            text += fmt::format("  the build string is open: {}\n", printable(package.open));
        text += requirements_table(package, style);
        if (package.takes_run_exports()) text += "  run exports may add to host and run\n";
    }
    if (!job.skips.empty()) text += "\n";
    for (const Span& skip : job.skips)
        text += fmt::format("{} skips a package here\n", printable(short_place(skip)));
    return text;
}

void show_package_changes(Document& document, const std::vector<PackageChange>& changes) {
    const auto lines = package_change_lines(changes);
    const std::string verdict =
        changes.empty() ? "no package changes" : counted(changes.size(), "package") + " changed";
    document.json = [before = document.json, changes](Json& json) {
        before(json);
        Json& list = json["package_changes"] = Json::array();
        for (const PackageChange& change : changes) list.push_back(package_change_json(change));
    };
    document.text = [before = document.text, lines, verdict](const Style& style) {
        Table table;
        for (const auto& [line, count] : lines) table.add({counted(count, "job"), line});
        return fmt::format("{}\n{}{}\n", before(style), table.str(style),
                           style.paint(Style::Ink::Bold, verdict));
    };
    document.markdown = [before = document.markdown, lines, verdict] {
        std::string text = fmt::format("{}\n#### {}\n\n", before(), verdict);
        for (const auto& [line, count] : lines)
            text += fmt::format("- {} ({})\n", markdown_text(line), counted(count, "job"));
        return text;
    };
}

}  // namespace varsolve
