#include "smithy/matrix.hpp"

#include <fmt/core.h>

namespace varsolve {

void PlatformMatrix::index_builds() {
    if (jobs.empty()) return;
    for (std::size_t place = 0; place < recipe.builds.size(); ++place) {
        Strings values;
        for (const std::string& key : jobs.front().name_keys)
            values.push_back(space->value(recipe.builds[place].variant, key)->text);
        build_index[values].push_back(place);
    }
}

std::vector<const Build*> PlatformMatrix::builds_of(const Job& job) const {
    Strings values;
    for (const std::string& key : job.name_keys) values.push_back(job.values.at(key).front().text);
    std::vector<const Build*> builds;
    if (const auto found = build_index.find(values); found != build_index.end()) {
        for (const std::size_t place : found->second) builds.push_back(&recipe.builds[place]);
    }
    return builds;
}

Exit Matrix::exit() const {
    Exit worst = failure ? failure->exit() : Exit::Fine;
    for (const PlatformMatrix& platform : platforms) {
        if (platform.failure) worst = std::max(worst, platform.failure->exit());
    }
    return worst;
}

std::vector<Finding> Matrix::findings() const {
    std::vector<Finding> result;
    const auto add = [&](Finding finding, Strings where) {
        finding.feedstock = inputs.root;
        finding.platforms = std::move(where);
        merge_finding(result, std::move(finding));
    };
    if (failure) add(failure->finding(), {});
    for (const PlatformMatrix& platform : platforms) {
        if (platform.failure) add(platform.failure->finding(), {platform.platform.str()});
        for (const Finding& warning : platform.recipe.warnings)
            add(warning, {platform.platform.str()});
    }
    for (const Platform& wanted : inputs.platforms) {
        if (failed() || std::ranges::count(platforms, wanted, &PlatformMatrix::platform) > 0)
            continue;
        add({.rule = "platform-not-enabled",
             .severity = Severity::Note,
             .message = fmt::format("conda-forge.yml does not enable {}", wanted),
             .where = Span{inputs.forge_config.get()}},
            {wanted.str()});
    }
    return result;
}

std::vector<Job> Matrix::jobs() const {
    std::vector<Job> result;
    if (failed()) return result;
    for (const PlatformMatrix& platform : platforms)
        result.insert(result.end(), platform.jobs.begin(), platform.jobs.end());
    return result;
}

}  // namespace varsolve
