

#include "report/jobs.hpp"
#include "report/json.hpp"

namespace varsolve {
namespace {

/// One platform's part of a solution. What has the same reason is shown together.
struct PlatformSolution {
    Platform platform;
    std::vector<Job> jobs;
    std::map<std::string_view, std::vector<const Pruned*>> pruned;
    std::map<std::string_view, std::vector<const Lowered*>> lowered;
};

std::map<std::string, PlatformSolution> solution_by_platform(const Solution& solution) {
    std::map<std::string, PlatformSolution> parts;
    const auto part = [&](const Platform& platform) -> PlatformSolution& {
        return parts.try_emplace(platform.str(), PlatformSolution{platform}).first->second;
    };
    for (const Job& job : solution.jobs) part(job.platform).jobs.push_back(job);
    for (const Pruned& each : solution.pruned) {
        part(each.job.platform).pruned[each.reason].push_back(&each);
    }
    for (const Lowered& each : solution.lowered) {
        part(each.platform).lowered[each.reason].push_back(&each);
    }
    return parts;
}

/// A line for each clause.
std::string reason_lines(std::string_view reason) {
    return "  " + replace_all(printable(reason), "; ", ";\n  ") + "\n";
}

/// The keys that vary between all the rendered rows, the pruned ones included.
Strings rendered_varying_keys(const PlatformSolution& part) {
    std::vector<Job> rendered = part.jobs;
    for (const auto& [reason, group] : part.pruned) {
        for (const Pruned* pruned : group) rendered.push_back(pruned->job);
    }
    return varying_keys(rendered);
}

std::string pruned_text(const PlatformSolution& part, const Strings& keys, const Style& style) {
    std::string text;
    for (const auto& [reason, group] : part.pruned) {
        std::vector<Job> rows;
        for (const Pruned* pruned : group) rows.push_back(pruned->job);
        text += fmt::format(
            "\n{}: {}\n{}{}", style.paint(Style::Ink::Red, "pruned[" + group.front()->rule + "]"),
            counted(rows.size(), "variant"), reason_lines(reason), jobs_table(rows, keys, style));
    }
    return text;
}

std::string_view availability_of(const std::vector<const Lowered*>& group) {
    const auto is_missing = [](const Lowered* each) { return each->available == false; };
    if (std::ranges::any_of(group, is_missing)) return ", which the channel cannot install";
    return group.front()->available ? ", which the channel has" : "";
}

std::string lowered_text(const PlatformSolution& part, const Style& style) {
    std::string text;
    for (const auto& [reason, group] : part.lowered) {
        const Lowered& first = *group.front();
        text += fmt::format("\n{}: in {}, {}{}\n{}",
                            style.paint(Style::Ink::Yellow, "lowered[" + first.rule + "]"),
                            counted(group.size(), "job"),
                            printable(fmt::format("{} {} -> {}", first.key, first.from, first.to)),
                            availability_of(group), reason_lines(reason));
    }
    return text;
}

}  // namespace

std::string solution_text(const Solution& solution, const Style& style) {
    std::string text;
    for (const auto& [name, part] : solution_by_platform(solution)) {
        const Strings keys = rendered_varying_keys(part);
        text += platform_jobs_text(part.platform, part.jobs, style, keys) +
                pruned_text(part, keys, style) + lowered_text(part, style) + "\n";
    }
    const std::string totals = fmt::format(
        "{}, {} pruned, {} lowered", counted(solution.jobs.size(), "job"),
        counted(solution.pruned.size(), "variant"), counted(solution.lowered.size(), "pin"));
    return text + style.paint(Style::Ink::Bold, totals) + "\n";
}

static void to_json(Json& json, const Pruned& pruned) {
    json = {{"platform", pruned.job.platform.str()},
            {"variant", variant_json(pruned.job)},
            {"rule", pruned.rule},
            {"reason", pruned.reason}};
}

static void to_json(Json& json, const Lowered& lowered) {
    json = {{"job", lowered.job},
            {"key", lowered.key},
            {"from", lowered.from},
            {"to", lowered.to},
            {"rule", lowered.rule},
            {"reason", lowered.reason},
            {"available", lowered.available ? Json(*lowered.available) : Json()}};
}

static void to_json(Json& json, const Lost& lost) {
    json = {{"platform", lost.platform.str()}, {"key", lost.key}, {"value", lost.value.text}};
}

void add_solution_json(Json& json, const Solution& solution) {
    json["jobs"] = solution.jobs;
    json["pruned"] = solution.pruned;
    json["lowered"] = solution.lowered;
    json["lost"] = solution.lost;
}

std::optional<Finding> github_matrix_refusal(const Solution& solution, const Matrix& matrix) {
    const std::size_t count = solution.jobs.size();
    if (count > 0 && count <= kGithubMatrixJobs) return std::nullopt;
    return Finding{
        .rule = "github-matrix-size",
        .message = fmt::format("GitHub takes a matrix of 1 to {} jobs, and this one has {}",
                               kGithubMatrixJobs, count),
        .notes = {count == 0 ? "leave out the workflow's job for these platforms"
                             : "solve one --platform at a time, or build fewer variants"},
        .feedstock = matrix.inputs.root};
}

std::string github_matrix_text(const Solution& solution, const Matrix& matrix) {
    Json include = solution.jobs;
    for (std::size_t index = 0; index < solution.jobs.size(); ++index) {
        for (const Job& config : variant_configs(solution.jobs[index], matrix)) {
            include[index]["configs"].push_back(config.name + ".yaml");
        }
    }
    return json_text({{"include", std::move(include)}}, true);
}

}  // namespace varsolve
