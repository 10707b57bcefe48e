#include "varsolve/varsolve.hpp"

#include "feedstock/locate.hpp"
#include "feedstock/pinning_history.hpp"
#include "feedstock/stray_files.hpp"
#include "feedstock/surroundings.hpp"
#include "repair/lint.hpp"
#include "smithy/jobs/job_file.hpp"
#include "smithy/matrix.hpp"
#include "solve/solve.hpp"

namespace varsolve {
namespace {

static_assert(static_cast<int>(api::Status::InternalError) == static_cast<int>(Exit::Bug));
static_assert(static_cast<int>(api::Severity::Error) == static_cast<int>(Severity::Error));

std::vector<FilePtr> read_sources(const std::vector<fs::path>& paths) {
    std::vector<FilePtr> files;
    for (const fs::path& path : paths) files.push_back(read_source(path));
    return files;
}

bool names_pinning(const api::Request& request) {
    return !request.pinning.empty() && request.pinning != "none";
}

Inputs inputs_of(const api::Request& request) {
    const FeedstockPlace place = locate_feedstock(request.feedstock, !names_pinning(request));
    Inputs inputs = load_feedstock_at(DiskTree(place.root), place);
    if (names_pinning(request)) {
        inputs.pinning = load_named_pinning(request.pinning);
    } else if (!inputs.is_bare()) {
        throw bad_call("a feedstock needs the global pinning, and the request names none");
    }
    inputs.extra_configs = read_sources(request.variant_configs);
    for (const std::string& name : request.platforms) {
        add_once(inputs.platforms, platform_option(name));
    }
    if (!request.emulate.empty()) inputs.profile = profile_option(request.emulate);
    add_surroundings(inputs, DiskTree(place.root));
    return inputs;
}

api::Job public_job(const Job& job) {
    api::Job result{.name = job.name, .platform = job.platform.str(), .text = job_file_text(job)};
    for (const auto& [key, cells] : job.values) result.variant[key] = texts(cells);
    return result;
}

api::Result public_result(Exit exit, const std::vector<Job>& jobs,
                          const std::vector<Finding>& findings) {
    api::Result result;
    for (const Job& job : jobs) result.jobs.push_back(public_job(job));
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::Error) exit = std::max(exit, Exit::Failed);
        result.findings.push_back(
            {finding.rule, static_cast<api::Severity>(finding.severity), finding.message,
             finding.where.file ? finding.where.file->path() : "", finding.where.line});
    }
    result.status = static_cast<api::Status>(exit);
    return result;
}

/// No internal exception crosses the interface.
template <class Work>
api::Result reporting_errors(const Work& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        const Error error = current_error();
        return public_result(error.exit(), {}, {error.finding()});
    }
}

}  // namespace

api::Result api::render(const Request& request) {
    return reporting_errors([&] {
        const Matrix matrix = varsolve::render(inputs_of(request));
        return public_result(matrix.exit(), matrix.jobs(), matrix.findings());
    });
}

api::Result api::solve(const Request& request) {
    return reporting_errors([&] {
        const RuleSet rules(read_sources(request.rules));
        const Matrix matrix = varsolve::render(inputs_of(request));
        const Solution solution = varsolve::solve(matrix, rules);
        auto findings = matrix.findings();
        append(findings, solution.findings);
        return public_result(matrix.exit(), solution.jobs, findings);
    });
}

api::Result api::lint(const Request& request) {
    return reporting_errors([&] {
        Inputs inputs = inputs_of(request);
        add_files_for_lint(inputs, DiskTree(inputs.root));
        const LintResult result =
            varsolve::lint(inputs, {.rules = RuleSet(read_sources(request.rules)),
                                    .settings = load_settings(DiskTree(inputs.root)),
                                    .repairs = false});
        return public_result(result.refusal, {}, result.findings);
    });
}

std::string_view api::version() { return VARSOLVE_VERSION; }

}  // namespace varsolve
