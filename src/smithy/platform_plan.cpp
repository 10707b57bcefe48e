#include "smithy/matrix.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "feedstock/pixi.hpp"
#include "smithy/platform_checks.hpp"

namespace varsolve {
namespace {

bool calls_cuda_compiler(const SourceFile& recipe) {
    return std::ranges::any_of(recipe.lines(), [](std::string_view line) {
        line = line.substr(0, line.find('#'));
        return has_text(line, "compiler('cuda')") || has_text(line, "compiler(\"cuda\")");
    });
}

class Planner {
public:
    explicit Planner(const Inputs& inputs)
        : inputs_(inputs), settings_(inputs.forge()), environment_(inputs.environment) {
        check_settings(inputs);
        for (const auto& [name, value] : settings_.variables) environment_[name] = value;
        if (!inputs.recipe || calls_cuda_compiler(*inputs.recipe))
            environment_["CF_CUDA_ENABLED"] = "True";
    }

    std::vector<PlatformPlan> plan(bool add_requested) {
        const bool has_own = inputs_.pixi && !inputs_.pixi->platforms.empty();
        const auto candidates = has_own ? std::vector<PlatformPlan>{} : all_platforms();
        if (has_own) add_pixi_platforms();

        // The order matters, since DEFAULT_LINUX_VERSION stays set from one platform to the next.
        for (const char* provider :
             {"circle", "travis", "appveyor", "azure", "drone", "woodpecker", "github_actions"}) {
            for (const PlatformPlan& candidate : candidates) {
                if (candidate.provider == provider) add(candidate, provider);
            }
        }
        for (const Platform& platform : inputs_.platforms) {
            if (add_requested && !plans_.contains(platform.str())) add({platform, platform}, "");
        }
        std::vector<PlatformPlan> result;
        for (auto& [name, plan] : plans_) result.push_back(std::move(plan));
        return result;
    }

private:
    /// One of them builds what is noarch.
    void add_pixi_platforms() {
        for (const Platform& platform : inputs_.pixi->platforms) add({platform, platform}, "");
        if (!plans_.contains("linux-64")) plans_.begin()->second.keeps_noarch = true;
    }

    std::vector<PlatformPlan> all_platforms() const {
        std::vector<PlatformPlan> plans;
        for (const Platform& platform : Platform::known()) plans.push_back({platform, platform});
        for (const auto& [target, builder] : settings_.build_platforms) {
            if (builder.text.empty()) continue;
            const Platform platform = *Platform::parse(target.text);
            auto found = std::ranges::find(plans, platform, &PlatformPlan::platform);
            if (found == plans.end()) found = plans.insert(found, {platform});
            found->build_platform = {builder.text.substr(0, builder.text.find('_')),
                                     builder.text.substr(builder.text.find('_') + 1)};
            found->target_span = target.span;
            check_limit(plans.size(), limits::kPlatforms, "platforms", target.span);
        }
        for (PlatformPlan& plan : plans) choose_provider(plan);
        return plans;
    }

    void choose_provider(PlatformPlan& plan) const {
        const Platform& host = plan.build_platform;
        const ForgeConfig::Provider* of_os = settings_.provider(host.os);
        const bool by_os = host.arch == "64" && of_os != nullptr && !of_os->is_empty;
        const ForgeConfig::Provider* chosen = by_os ? of_os : settings_.provider(host.slug());
        if (chosen == nullptr) {
            const bool enabled = is_one_of(host.slug(), {"linux_64", "osx_64", "win_64"});
            plan.provider = enabled ? provider_called("default", host) : "";
            return;
        }
        plan.span = chosen->service.span;
        plan.provider = provider_called(chosen->service.text, by_os ? Platform{} : host);
    }

    /// The aliases that conda-smithy's _load_forge_config resolves. It takes any other name as it
    /// is, so one that is no service switches the platform off.
    std::string_view provider_called(std::string_view name, const Platform& host) const {
        if (!is_one_of(name, {"default", "emulated", "native"})) return name;

        const std::string slug = host.slug();
        const bool is_windows = is_one_of(slug, {"win_64", "win_arm64"});
        if (is_one_of(slug, {"osx_64", "osx_arm64"})) return "azure";
        if (name != "native")
            return is_windows ? inputs_.profile->windows_provider : "github_actions";
        if (is_windows || slug == "linux_64") return "github_actions";
        if (slug == "linux_aarch64") return inputs_.profile->native_aarch64_provider;
        return is_one_of(slug, {"linux_ppc64le", "linux_s390x"}) ? "travis" : "";
    }

    void add(PlatformPlan plan, const char* provider) {
        const std::string slug = plan.platform.slug();
        environment_["BUILD_PLATFORM"] = plan.build_platform.str();
        if (const auto os = settings_.os_versions.find(slug);
            plan.platform.os == "linux" && os != settings_.os_versions.end())
            environment_["DEFAULT_LINUX_VERSION"] = os->second.text;
        plan.provider = provider;
        // These variables are for conda-forge's pinning, and no build tool sets them.
        plan.environment =
            inputs_.is_bare() && !inputs_.pinning ? inputs_.environment : environment_;
        plan.keeps_noarch = contains(settings_.noarch_platforms, slug);
        if (inputs_.is_bare() && !inputs_.platforms.empty()) plan.keeps_noarch = true;
        plans_[plan.platform.str()] = std::move(plan);
    }

    const Inputs& inputs_;
    const ForgeConfig& settings_;
    Environment environment_;
    std::map<std::string, PlatformPlan> plans_;
};

}  // namespace

std::vector<PlatformPlan> plan_platforms(const Inputs& inputs, bool add_requested) {
    return Planner(inputs).plan(add_requested);
}

}  // namespace varsolve
