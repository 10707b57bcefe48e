#include "smithy/platform_checks.hpp"

namespace varsolve {
namespace {

using ForgeReader = ForgeSetting::Reader;

template <class Test>
void throw_first_fault(const Inputs& inputs, const Test& is_read) {
    const auto& faults = inputs.forge().faults;
    const auto found = std::ranges::find_if(faults, is_read);
    if (found != faults.end()) throw found->reported();
}

bool is_renderable(const Platform& platform) {
    return is_one_of(platform.os, {"linux", "osx", "win"});
}

void check_recipe_format(const Inputs& inputs) {
    const ForgeConfig::Setting& tool = inputs.forge().conda_build_tool;
    const bool rattler = tool.text == "rattler-build";
    if (inputs.is_bare() || !inputs.recipe || rattler == inputs.is_recipe_yaml()) return;
    // `conda smithy init` sets the tool by the recipe's format.
    if (inputs.is_staged && tool.span.file == nullptr) return;
    Error error =
        invalid("invalid-forge-config",
                tool.span.file == nullptr ? Span{inputs.forge_config.get(), 1} : tool.span,
                fmt::format("conda_build_tool calls for {}{}, but the recipe has the other format",
                            inputs.recipe_folder(), rattler ? "recipe.yaml" : "meta.yaml"),
                rattler ? "remove `conda_build_tool: rattler-build`"
                        : "set `conda_build_tool: rattler-build`");
    error.finding().subject = "conda_build_tool";
    throw error;
}

/// The error for a platform that its name under build_platform or provider has switched on.
Error unknown_platform(const PlatformPlan& plan, std::string_view effect, std::string advice) {
    const std::string slug = plan.platform.slug();
    const Span where = plan.target_span.file != nullptr ? plan.target_span : plan.span;
    const auto resembles = [&](const Platform& known) { return is_near(slug, known.slug()); };
    if (!contains(Platform::known(), plan.platform) &&
        std::ranges::any_of(Platform::known(), resembles)) {
        return invalid("misspelled-platform", where,
                       fmt::format("`{}` is no platform, so its jobs cannot be built", slug));
    }
    return invalid("invalid-forge-config", where,
                   fmt::format("conda-smithy fails on {}: {}", slug, effect), std::move(advice));
}

bool has_runner(const PlatformPlan& plan, const Job& job) {
    const Platform& builder = plan.build_platform;
    if (plan.provider == "github_actions") {
        return is_one_of(builder.slug(), {"linux_64", "linux_aarch64", "linux_ppc64le", "osx_64",
                                          "osx_arm64", "win_64", "win_arm64"});
    }
    if (plan.provider == "azure")
        return builder.os == "osx" ? is_one_of(builder.arch, {"64", "arm64"})
                                   : is_renderable(builder);
    return plan.provider != "woodpecker" || job.find("docker_image") != nullptr;
}

}  // namespace

void check_settings(const Inputs& inputs) {
    throw_first_fault(inputs, [&](const ForgeFault& fault) {
        return fault.reader == ForgeReader::All ||
               (fault.reader == ForgeReader::WithWorkflowSettings &&
                inputs.profile->has_workflow_settings);
    });
    if (const auto& matrix = inputs.forge().matrix; matrix && !inputs.local_config) {
        throw invalid("invalid-forge-config", *matrix, "conda-smithy no longer takes `matrix`",
                      "move its values to the recipe's conda_build_config.yaml");
    }
    check_recipe_format(inputs);
}

void check_platform(const Inputs& inputs, const PlatformPlan& plan) {
    if (plan.provider.empty()) return;
    if (!is_renderable(plan.platform)) {
        throw unknown_platform(plan, "conda-build renders only for linux, osx and win",
                               "delete this line");
    }
    if (plan.platform.os != "linux") return;
    const std::string slug = plan.platform.slug();
    throw_first_fault(inputs, [&](const ForgeFault& fault) {
        return fault.reader == ForgeReader::Linux ||
               (fault.reader == ForgeReader::OwnPlatform && fault.key == slug);
    });
    if (!contains(Platform::known(), plan.platform) &&
        (*inputs.forge().root)["os_version"].find(slug) == nullptr) {
        throw unknown_platform(plan, "it has no os_version for it",
                               "correct the name, or add it under `os_version`");
    }
}

void check_provider(const PlatformPlan& plan, const VariantSpec& spec) {
    const Entry* targets = spec.find("channel_targets");
    const auto is_conda_forge = [](const Cell& cell) {
        return cell.text.starts_with("conda-forge ");
    };
    if (plan.provider != "travis" || targets == nullptr ||
        std::ranges::none_of(targets->values, is_conda_forge) ||
        is_one_of(plan.platform.str(), {"linux-aarch64", "linux-ppc64le", "linux-s390x"}))
        return;
    throw invalid("invalid-forge-config", plan.span,
                  fmt::format("conda-forge does not build {} on Travis CI", plan.platform),
                  "set this provider to `default`");
}

void check_runner(const Inputs& inputs, const PlatformPlan& plan, const std::vector<Job>& jobs) {
    if (jobs.empty()) return;
    throw_first_fault(inputs, [&](const ForgeFault& fault) {
        return (fault.reader == ForgeReader::AzureJobs && plan.provider == "azure") ||
               (fault.reader == ForgeReader::WindowsJobs && plan.build_platform.os == "win");
    });
    if (has_runner(plan, jobs[0])) return;
    throw invalid(
        "invalid-forge-config", plan.span,
        fmt::format("conda-smithy has no {} runner for {}", plan.provider, plan.build_platform),
        "name another provider, or cross-compile the platform under `build_platform`");
}

}  // namespace varsolve
