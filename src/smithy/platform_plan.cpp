#include "smithy/matrix.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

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
        if (settings_.fault) throw *settings_.fault;
        for (const auto& [name, value] : settings_.variables) environment_[name] = value;
        if (!inputs.recipe || calls_cuda_compiler(*inputs.recipe))
            environment_["CF_CUDA_ENABLED"] = "True";
    }

    std::vector<PlatformPlan> plan(bool add_requested) {
        const std::vector<PlatformPlan> candidates = all_platforms();

        // The order matters, since DEFAULT_LINUX_VERSION stays set from one platform to the next.
        for (const char* provider :
             {"circle", "travis", "appveyor", "azure", "drone", "woodpecker", "github_actions"}) {
            for (const PlatformPlan& candidate : candidates) {
                if (has_text(candidate.provider, provider) ||
                    (settings_.forces_azure && provider == std::string_view("azure") &&
                     candidate.platform.arch == "64"))
                    add(candidate, provider);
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
    std::vector<PlatformPlan> all_platforms() const {
        std::vector<PlatformPlan> plans;
        for (const Platform& platform : Platform::known()) plans.push_back({platform, platform});
        for (const auto& [target, builder] : settings_.build_platforms) {
            const Platform platform = *Platform::parse(target.text);
            auto found = std::ranges::find(plans, platform, &PlatformPlan::platform);
            if (found == plans.end()) found = plans.insert(found, {platform});
            found->build_platform = *Platform::parse(builder.text);
            check_limit(plans.size(), limits::kPlatforms, "platforms", target.span);
        }
        for (PlatformPlan& plan : plans) choose_provider(plan);
        return plans;
    }

    void choose_provider(PlatformPlan& plan) const {
        const Platform& host = plan.build_platform;
        const ForgeConfig::Provider* of_os = settings_.provider(host.os);
        const bool by_os = host.arch == "64" && of_os != nullptr && of_os->is_set;
        const ForgeConfig::Provider* chosen = by_os ? of_os : settings_.provider(host.slug());
        if (chosen == nullptr) {
            const bool enabled = is_one_of(host.slug(), {"linux_64", "osx_64", "win_64"});
            plan.provider = enabled ? provider_called("default", host) : "";
            return;
        }
        plan.span = chosen->span;
        for (const std::string& name : chosen->services)
            plan.provider.append(provider_called(name, by_os ? Platform{} : host)) += ' ';
    }

    /// The aliases that conda-smithy's _load_forge_config resolves.
    std::string_view provider_called(const std::string& name, const Platform& host) const {
        if (!is_one_of(name, {"default", "emulated", "native"})) return name;

        if (host.os == "osx") return "azure";
        if (name != "native")
            return host.os == "win" ? inputs_.profile->windows_provider : "github_actions";
        if (host.os == "win" || host.slug() == "linux_64") return "github_actions";
        if (host.arch == "aarch64") return inputs_.profile->native_aarch64_provider;
        return host.arch == "ppc64le" || host.arch == "s390x" ? "travis" : "";
    }

    void add(PlatformPlan plan, const char* provider) {
        const std::string slug = plan.platform.slug();
        environment_["BUILD_PLATFORM"] = plan.build_platform.str();
        if (const auto os = settings_.os_versions.find(slug);
            plan.platform.os == "linux" && os != settings_.os_versions.end())
            environment_["DEFAULT_LINUX_VERSION"] = os->second.text;
        plan.provider = provider;
        plan.environment = environment_;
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
