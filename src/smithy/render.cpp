#include "smithy/matrix.hpp"

#include "base/work_meter.hpp"
#include "smithy/jobs/collapse.hpp"
#include "smithy/platform_checks.hpp"
#include "smithy/readable.hpp"
#include "smithy/recipe/recipe.hpp"
#include "smithy/unknown_values.hpp"
#include "smithy/v1/variant_files.hpp"
#include "smithy/variants/selector_names.hpp"
#include "smithy/variants/stages.hpp"

namespace varsolve {
namespace {

ConfigPtr parse_for(const PlatformMatrix& platform, const SourceFile& file, ConfigSyntax syntax) {
    return parse_config(file, syntax, platform.platform, platform.environment);
}

VariantSpec layer_as_conda_build(const Inputs& inputs, PlatformMatrix& result) {
    const ConfigPtr pinning =
        inputs.pinning ? parse_for(result, *inputs.pinning->config, ConfigSyntax::Config) : nullptr;
    std::vector<ConfigPtr> locals;
    const bool v1 = inputs.recipe && inputs.is_recipe_yaml();
    for (const FilePtr& file : inputs.variant_files()) {
        const bool conditional =
            file == inputs.variants_yaml ||
            (v1 && file->name() != "conda_build_config.yaml" && has_text(file->text(), "- if:"));
        locals.push_back(parse_for(
            result, *file, conditional ? ConfigSyntax::VariantsYaml : ConfigSyntax::Config));
    }
    return layer_configs(default_config(result.platform), pinning, locals, result.stages);
}

/// Returns a zipped key that the migrators have left with no value, or null.
EntryPtr combine_variants(const Matrix& matrix, PlatformMatrix& result) {
    const Inputs& inputs = matrix.inputs;
    VariantSpec spec = inputs.is_for_rattler_build() ? merge_as_rattler_build(inputs, result)
                                                     : layer_as_conda_build(inputs, result);

    std::vector<ConfigPtr> migrators;
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied)
            migrators.push_back(parse_for(result, *choice.applied, ConfigSyntax::Migrator));
    }
    sort_migrators(migrators);
    for (const ConfigPtr& migrator : migrators) {
        Decisions decisions = apply_migrator(spec, *migrator);
        result.stages.push_back({Stage::Kind::Migrator, migrator, spec, std::move(decisions)});
        result.stages.back().spec.drop_emptied();
    }
    EntryPtr emptied = spec.drop_emptied();
    validate_stages(result.stages);
    result.space = std::make_shared<VariantSpace>(std::move(spec));
    return emptied;
}

Error emptied_zip(const Entry& entry) {
    return invalid(
        "invalid-migrator", entry.span,
        fmt::format("{} removes the only row of the zip of {}", entry.span.file->name(), entry.key),
        "give the key another value, or delete the migrator");
}

CollapseOptions collapse_options(const Inputs& inputs, const PlatformPlan& plan) {
    const ForgeConfig& settings = inputs.forge();
    CollapseOptions options{.platform = plan.platform,
                            .in_docker = plan.build_platform.os == "linux"};
    if (has_text(inputs.recipe->text(), "{{ python_min }}")) options.extra_keys = {"python_min"};
    if (inputs.profile->keeps_runner_labels
            ? plan.provider == "github_actions" || settings.enables_github_actions
            : settings.has_own_runners)
        options.extra_keys.emplace_back("github_actions_labels");
    if (const auto& image = settings.fallback_image) {
        options.fallback_image = Cell{image->text, image->span};
    } else if (!inputs.is_bare()) {
        options.fallback_image = Cell{"quay.io/condaforge/linux-anvil-comp7"};
    }
    return options;
}

void make_jobs_once(const Inputs& inputs, const PlatformPlan& plan, PlatformMatrix& result) {
    check_provider(plan, result.space->spec());
    const RecipeTarget target{inputs, result.platform, result.environment, *result.space};
    result.recipe = inputs.is_recipe_yaml() ? recipe_yaml_builds(target) : meta_yaml_builds(target);
    if (!plan.keeps_noarch)
        std::erase_if(result.recipe.builds, [](const Build& build) { return build.noarch; });
    std::vector<Job> jobs = collapse(*result.space, result.recipe, collapse_options(inputs, plan));
    check_runner(inputs, plan, jobs);
    result.jobs = std::move(jobs);
    if (!result.jobs.empty()) check_yum_requirements(inputs, plan);
}

void make_jobs(const Inputs& inputs, const PlatformPlan& plan, PlatformMatrix& result) {
    make_jobs_for_any_value(inputs, result,
                            [&](PlatformMatrix& made) { make_jobs_once(inputs, plan, made); });
}

FilePlaces places_of(const std::vector<MigratorChoice>& choices) {
    FilePlaces places;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        places.emplace(choices[i].local.get(), i);
        if (choices[i].global) places.emplace(choices[i].global.get(), i);
    }
    return places;
}

FilePlaces places_of(const std::vector<Stage>& stages) {
    FilePlaces places;
    for (std::size_t i = 0; i < stages.size(); ++i) places.emplace(stages[i].file->source, i);
    return places;
}

Matrix render_platforms(const Inputs& inputs, bool with_recipe) {
    const WorkMeter meter;
    Matrix matrix{.inputs = inputs};
    std::vector<PlatformPlan> plans;
    try {
        check_readable(inputs);
        matrix.migrators = choose_migrators(inputs);
        matrix.migrator_places = places_of(matrix.migrators);
        plans = plan_platforms(inputs, inputs.is_bare() || !with_recipe);
    } catch (const Error& error) {
        matrix.failure = error;
    }
    for (const PlatformPlan& plan : plans) {
        if (!inputs.platforms.empty() && !contains(inputs.platforms, plan.platform)) continue;
        PlatformMatrix& result =
            matrix.platforms.emplace_back(PlatformMatrix{plan.platform, plan.environment});
        try {
            if (with_recipe) check_platform(inputs, plan);
            const EntryPtr emptied = combine_variants(matrix, result);
            if (with_recipe) make_jobs(inputs, plan, result);
            if (emptied && (!with_recipe || !result.jobs.empty())) throw emptied_zip(*emptied);
        } catch (const Error& error) {
            result.failure = error;
        }
        result.stage_places = places_of(result.stages);
        // Input past a limit would cost as much again on each further platform.
        if (result.failure && result.failure->exit() == Exit::BadCall) break;
    }
    return matrix;
}

}  // namespace

Matrix render(const Inputs& inputs) { return render_platforms(inputs, true); }

Matrix render_variants(const Inputs& inputs) { return render_platforms(inputs, false); }

PlatformMatrix render_spec(const Matrix& matrix, const PlatformMatrix& platform, VariantSpec spec) {
    PlatformMatrix result{platform.platform, platform.environment};
    try {
        result.space = std::make_shared<VariantSpace>(std::move(spec));
        for (const PlatformPlan& plan : plan_platforms(matrix.inputs, matrix.inputs.is_bare())) {
            if (plan.platform == platform.platform) make_jobs(matrix.inputs, plan, result);
        }
    } catch (const Error& error) {
        result.failure = error;
    }
    return result;
}

}  // namespace varsolve
