#include "smithy/matrix.hpp"

#include "smithy/variants/selector_names.hpp"

namespace varsolve {

std::vector<const Build*> PlatformMatrix::builds_of(const Job& job) const {
    std::vector<const Build*> builds;
    for (const std::size_t place : job.builds) builds.push_back(&recipe.builds[place]);
    return builds;
}

const Stage* PlatformMatrix::stage_of(const SourceFile* file) const {
    const auto found = stage_places.find(file);
    return found != stage_places.end() ? &stages[found->second] : nullptr;
}

const ConfigFile* PlatformMatrix::migrator_of(const Cell& cell) const {
    const Stage* stage = stage_of(cell.span.file);
    return stage != nullptr && stage->kind == Stage::Kind::Migrator ? stage->file.get() : nullptr;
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
    append(result, not_enabled(inputs.platforms));
    return result;
}

std::vector<Finding> Matrix::not_enabled(const std::vector<Platform>& asked) const {
    std::vector<Finding> notes;
    for (const Platform& platform : asked) {
        if (failed() || find(platform.str()) != nullptr) continue;
        notes.push_back({.rule = "platform-not-enabled",
                         .severity = Severity::Note,
                         .message = fmt::format("conda-forge.yml does not enable {}", platform),
                         .where = Span{inputs.forge_config.get()},
                         .feedstock = inputs.root,
                         .platforms = {platform.str()}});
    }
    return notes;
}

std::size_t Matrix::job_count() const {
    std::size_t count = 0;
    for (const PlatformMatrix& platform : platforms) count += platform.jobs.size();
    return count;
}

const PlatformMatrix* Matrix::find(std::string_view platform) const {
    const auto found = std::ranges::find(
        platforms, platform, [](const PlatformMatrix& each) { return each.platform.str(); });
    return found != platforms.end() ? &*found : nullptr;
}

const MigratorChoice* Matrix::choice_of(const SourceFile* file) const {
    const auto found = migrator_places.find(file);
    return found != migrator_places.end() ? &migrators[found->second] : nullptr;
}

ConfigPtr Matrix::config_on(const PlatformMatrix& platform, const SourceFile& file) const {
    if (const Stage* stage = platform.stage_of(&file)) return stage->file;
    ConfigSyntax syntax =
        choice_of(&file) != nullptr ? ConfigSyntax::Migrator : ConfigSyntax::Config;
    if (&file == inputs.variants_yaml.get()) syntax = ConfigSyntax::VariantsYaml;
    try {
        return parse_config(file, syntax, platform.platform, platform.environment);
    } catch (const Error&) {
        return nullptr;
    }
}

std::vector<Job> Matrix::jobs() const {
    std::vector<Job> result;
    if (failed()) return result;
    for (const PlatformMatrix& platform : platforms)
        result.insert(result.end(), platform.jobs.begin(), platform.jobs.end());
    return result;
}

}  // namespace varsolve
