#include "report/resolution.hpp"

#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

using Status = ResolvedJob::Status;

Json lists_json(const std::map<std::string, Strings>& lists,
                std::initializer_list<const char*> names, const Json& if_absent) {
    Json json = Json::object();
    for (const char* name : names)
        json[name] = lists.contains(name) ? Json(lists.at(name)) : if_absent;
    return json;
}

Json resolved_package_json(const ResolvedPackage& package) {
    return {{"name", package.name},
            {"version", package.version},
            {"build", package.open.empty() ? Json(package.build) : Json()},
            {"build_pattern", package.build},
            {"build_reason", text_or_null(package.open)},
            {"subdir", package.subdir},
            {"final", package.is_final},
            {"requirements",
             lists_json(package.requirements, {"build", "host", "run", "test", "run_constraints"},
                        Json::array())},
            {"installed", lists_json(package.installed, {"build", "host"}, Json())}};
}

Json resolved_job_json(const ResolvedJob& job) {
    Json json = {
        {"name", job.name},         {"platform", job.platform}, {"status", to_string(job.status)},
        {"reasons", Json::array()}, {"channels", job.channels}, {"tested", job.is_tested},
        {"packages", Json::array()}};
    for (const Finding& finding : job.findings) json["reasons"].push_back(finding.message);
    for (const ResolvedPackage& package : job.packages)
        json["packages"].push_back(resolved_package_json(package));
    return json;
}

std::string resolution_tally(const Resolution& resolution) {
    const std::size_t all = resolution.jobs.size();
    if (all == 0) return "no jobs, so nothing was solved";
    const std::size_t fine = resolution.count(Status::Solves);
    std::string text =
        fmt::format("{} of {} solve{}", fine, counted(all, "job"), fine == 1 ? "s" : "");
    if (const std::size_t count = resolution.count(Status::Fails))
        text += fmt::format(", {} fail{}", count, count == 1 ? "s" : "");
    if (const std::size_t count = resolution.count(Status::Unknown))
        text += fmt::format(", {} unknown", count);
    return text;
}

std::string job_remark(const ResolvedJob& job) {
    if (job.status != Status::Solves) return "";
    if (job.packages.empty()) return "it builds nothing";
    return job.is_tested ? "" : "build and host only: CI skips its tests";
}

std::string resolution_text(const Resolution& resolution, bool verbose, const Style& style) {
    std::string text;
    for (const ResolvedJob& job : resolution.jobs) {
        const Style::Ink ink = job.status == Status::Solves  ? Style::Ink::Green
                               : job.status == Status::Fails ? Style::Ink::Red
                                                             : Style::Ink::Yellow;
        const std::string remark = job_remark(job);
        text += fmt::format(
            "{}  {}{}\n", style.paint(ink, fmt::format("{:7}", to_string(job.status))),
            printable(job.name), remark.empty() ? "" : style.paint(Style::Ink::Dim, "  " + remark));
        if (!verbose) continue;
        for (const ResolvedPackage& each : job.packages) {
            text += printable(fmt::format("  {}/{}-{}-{}", each.subdir, each.name, each.version,
                                          each.build)) +
                    "\n";
            const auto run = each.requirements.find("run");
            if (each.is_final && run != each.requirements.end())
                text += "    run: " + printable(join(run->second, "; ")) + "\n";
        }
    }
    return text + style.paint(Style::Ink::Bold, resolution_tally(resolution)) + "\n";
}

}  // namespace

void show_resolution(Document& document, Resolution resolution, const std::string& feedstock,
                     bool verbose) {
    append(document.findings, resolution.findings);
    const auto kept = std::make_shared<const Resolution>(std::move(resolution));
    document.findings_are_result = true;
    document.text = [kept, verbose](const Style& style) {
        return resolution_text(*kept, verbose, style);
    };
    document.json = [kept, feedstock](Json& json) {
        Json& jobs = json["jobs"] = Json::array();
        for (const ResolvedJob& job : kept->jobs)
            jobs.emplace_back(resolved_job_json(job))["feedstock"] = feedstock;
    };
    document.markdown = [kept] {
        std::string text = fmt::format("#### {}\n\n", resolution_tally(*kept));
        for (const ResolvedJob& job : kept->jobs) {
            if (job.status != Status::Solves)
                text += fmt::format("- {}: {}\n", markdown_text(job.name), to_string(job.status));
        }
        return text;
    };
}

}  // namespace varsolve
