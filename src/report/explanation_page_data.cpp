#include "report/explanation_page.hpp"

#include <set>

#include "report/json.hpp"

namespace varsolve {
namespace {

/// Most requirements and values are the same in many jobs, so each is written once.
class SharedItems {
public:
    std::size_t add(Json item) {
        const auto [found, is_new] = places_.try_emplace(json_text(item, true), items.size());
        if (is_new) items.push_back(std::move(item));
        return found->second;
    }

    Json items = Json::array();

private:
    std::map<std::string, std::size_t> places_;
};

Json package_data(const OutputPackage& package, SharedItems& shared, PageSources& sources) {
    Json requirements = Json::array();
    for (const auto& [section, name] : JobRequirement::kSections) {
        for (const JobRequirement& each : package.requirements) {
            if (each.section != section) continue;
            requirements.push_back(
                shared.add(Json::array({name, each.spec(), sources.place(each.span),
                                        sources.place(each.pinned_by), each.open})));
        }
    }
    return {{"file", package.subdir + "/" + package.file_name()},
            {"open", package.open},
            {"requirements", std::move(requirements)}};
}

Json job_data(const Job& job, std::size_t platform, const JobPackages* made, SharedItems& shared,
              PageSources& sources) {
    Json values = Json::array();
    for (const auto& [key, cells] : job.values) {
        for (const Cell& cell : cells)
            values.push_back(shared.add(Json::array({key, cell.text, sources.place(cell.span)})));
    }
    Json packages = Json::array();
    std::string failure = made == nullptr ? "the recipe was not read for this job" : "";
    if (made != nullptr) {
        for (const OutputPackage& package : made->packages)
            packages.push_back(package_data(package, shared, sources));
        if (made->failure) failure = made->failure->what();
    }
    return {{"name", job.name},
            {"platform", platform},
            {"values", std::move(values)},
            {"packages", std::move(packages)},
            {"failure", failure}};
}

std::set<std::string> keys_on_page(const Explanation& explanation) {
    std::set<std::string> keys;
    for (const PlatformExplanation& platform : explanation.platforms) {
        for (const Trace& trace : platform.traces)
            keys.insert(trace.keys.begin(), trace.keys.end());
        for (const Job& job : platform.matrix->jobs) {
            for (const auto& [key, cells] : job.values) keys.insert(key);
        }
    }
    return keys;
}

/// For each platform, a list of [key, value, events].
Json history_data(const Explanation& explanation, const Solution& solution, PageSources& sources) {
    Json platforms(explanation.platforms.size(), Json::array());
    for (const std::string& key : keys_on_page(explanation)) {
        const Explanation of_key = explain(*explanation.matrix, solution, {.key = key});
        for (std::size_t i = 0; i < of_key.platforms.size(); ++i) {
            for (const ValueHistory& history : of_key.platforms[i].history) {
                Json events = Json::array();
                for (const auto& event : history.events)
                    events.push_back(Json::array({event.text, sources.place(event.span)}));
                platforms[i].push_back(Json::array({key, history.value, std::move(events)}));
            }
        }
    }
    return platforms;
}

}  // namespace

int PageSources::place(Span span) {
    if (span.file == nullptr) return -1;
    const auto [found, is_new] = numbers_.try_emplace({span.file, span.line}, places_.size());
    if (is_new) places_.push_back(span);
    return found->second;
}

void PageSources::add_to(Json& data) const {
    constexpr int kContext = 3;
    constexpr std::size_t kLineBytes = 500;
    std::vector<const SourceFile*> files;
    std::map<const SourceFile*, std::pair<std::size_t, std::set<int>>> shown;
    Json places = Json::array();
    for (const Span& span : places_) {
        const auto [found, is_new] = shown.try_emplace(span.file, files.size(), std::set<int>{});
        if (is_new) files.push_back(span.file);
        auto& [number, lines] = found->second;
        places.push_back(Json::array({number, span.line}));
        const int last = std::min<int>(span.line + kContext, span.file->lines().size());
        for (int line = std::max(span.line - kContext, 1); line <= last; ++line) lines.insert(line);
    }
    data["places"] = std::move(places);
    Json& listed = data["files"] = Json::array();
    for (const SourceFile* file : files) {
        Json lines = Json::array();
        for (const int line : shown[file].second) {
            const std::string_view text = file->line(line);
            lines.push_back(Json::array({line, printable(text.substr(0, kLineBytes)) +
                                                   (text.size() > kLineBytes ? "…" : "")}));
        }
        listed.push_back({{"name", file_in_words(*file)}, {"lines", std::move(lines)}});
    }
}

std::string page_data(const Explanation& explanation, const PageFacts& facts,
                      PageSources& sources) {
    const Matrix& matrix = *explanation.matrix;
    std::map<const Job*, const JobPackages*> made;
    for (const JobPackages& each : facts.packages) made[each.job] = &each;
    SharedItems shared;
    Json jobs = Json::array();
    Json platforms = Json::array();
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs)
            jobs.push_back(job_data(job, platforms.size(), made[&job], shared, sources));
        platforms.push_back(platform.platform.str());
    }
    Json data{{"platforms", std::move(platforms)},
              {"jobs", std::move(jobs)},
              {"items", std::move(shared.items)},
              {"history", history_data(explanation, facts.solution, sources)}};
    sources.add_to(data);
    // `<` could end the element, and `#` start a CI runner's command, which would be rewritten.
    return replace_all(replace_all(json_text(data, true), "<", "\\u003c"), "#", "\\u0023");
}

}  // namespace varsolve
