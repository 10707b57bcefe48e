#include "smithy/platform_plan.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "feedstock/forge_config.hpp"

namespace varsolve {
namespace {

bool calls_cuda_compiler(const SourceFile& recipe) {
    return std::ranges::any_of(recipe.lines(), [](std::string_view line) {
        line = line.substr(0, line.find('#'));
        return has_text(line, "compiler('cuda')") || has_text(line, "compiler(\"cuda\")");
    });
}

Platform platform_named(const YamlNode& node) {
    const auto platform = Platform::parse(node.text);
    if (platform && split(node.text, '_').size() == 2) return *platform;
    throw invalid("invalid-forge-config", node.span,
                  fmt::format("build_platform names `{}`, which is no platform", node.text),
                  "write it as, for example, linux_64");
}

class Planner {
public:
    explicit Planner(const Inputs& inputs)
        : inputs_(inputs), settings_(forge_settings(inputs.forge_config)) {
        const auto set = [&](const char* name, std::string_view key, const char* otherwise) {
            environment_[name] = settings_[key].is_scalar() ? settings_[key].text : otherwise;
        };
        environment_ = inputs.environment;
        set("CONFIG_VERSION", "config_version", "2");
        set("CF_COMPILER_STACK", "compiler_stack", "comp7");
        set("CF_MIN_PY_VER", "min_py_ver", "27");
        set("CF_MAX_PY_VER", "max_py_ver", "37");
        set("CF_MIN_R_VER", "min_r_ver", "34");
        set("CF_MAX_R_VER", "max_r_ver", "34");
        if (!inputs.recipe || calls_cuda_compiler(*inputs.recipe))
            environment_["CF_CUDA_ENABLED"] = "True";
    }

    std::vector<PlatformPlan> plan(bool add_requested) {
        const std::vector<PlatformPlan> candidates = all_platforms();
        const bool forced = settings_["azure"]["force"].truthy();
        // The order matters, since DEFAULT_LINUX_VERSION stays set from one platform to the next.
        for (const char* provider :
             {"circle", "travis", "appveyor", "azure", "drone", "woodpecker", "github_actions"}) {
            for (const PlatformPlan& candidate : candidates) {
                if (has_text(candidate.provider, provider) ||
                    (forced && provider == std::string_view("azure") &&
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
        for (const auto& [key, value] : settings_["build_platform"].pairs) {
            const Platform platform = platform_named(*key);
            auto found = std::ranges::find(plans, platform, &PlatformPlan::platform);
            if (found == plans.end()) found = plans.insert(found, {platform});
            found->build_platform = platform_named(*value);
            if (plans.size() > limits::kPlatforms) {
                throw past_limit(key->span, fmt::format("{} passes the limit of {} platforms",
                                                        key->span.str(), limits::kPlatforms));
            }
        }
        for (PlatformPlan& plan : plans) choose_provider(plan);
        return plans;
    }

    void choose_provider(PlatformPlan& plan) const {
        const Platform& host = plan.build_platform;
        const YamlNode& providers = settings_["provider"];
        const bool by_os = host.arch == "64" && providers[host.os].truthy();
        const YamlNode* chosen = providers.find(by_os ? host.os : host.slug());
        if (chosen == nullptr) {
            const bool enabled = is_one_of(host.slug(), {"linux_64", "osx_64", "win_64"});
            plan.provider = enabled ? provider_called("default", host) : "";
            return;
        }
        plan.span = chosen->span;
        for (const YamlNode* name : chosen->as_list())
            plan.provider += provider_called(name->text, by_os ? Platform{} : host) + " ";
    }

    std::string provider_called(const std::string& name, const Platform& host) const {
        if (!is_one_of(name, {"default", "emulated", "native"})) return name;
        const bool old = inputs_.emulation == Emulation::V3_57;
        if (host.os == "osx") return "azure";
        if (name != "native") return host.os == "win" && old ? "azure" : "github_actions";
        if (host.os == "win" || host.slug() == "linux_64") return "github_actions";
        if (host.arch == "aarch64") return old ? "travis" : "github_actions";
        return host.arch == "ppc64le" || host.arch == "s390x" ? "travis" : "";
    }

    void add(PlatformPlan plan, const char* provider) {
        const std::string slug = plan.platform.slug();
        environment_["BUILD_PLATFORM"] = plan.build_platform.str();
        if (const YamlNode& os = settings_["os_version"][slug];
            plan.platform.os == "linux" && os.truthy())
            environment_["DEFAULT_LINUX_VERSION"] = os.text;
        plan.provider = provider;
        plan.environment = environment_;
        const YamlNode* noarch = settings_.find("noarch_platforms");
        plan.keeps_noarch = noarch != nullptr ? contains_text(*noarch, slug) : slug == "linux_64";
        if (inputs_.is_bare() && !inputs_.platforms.empty()) plan.keeps_noarch = true;
        plans_[plan.platform.str()] = std::move(plan);
    }

    static bool contains_text(const YamlNode& list, const std::string& text) {
        return std::ranges::count(list.as_list(), text, &YamlNode::text) > 0;
    }

    const Inputs& inputs_;
    const YamlNode& settings_;
    Environment environment_;
    std::map<std::string, PlatformPlan> plans_;
};

}  // namespace

std::vector<PlatformPlan> plan_platforms(const Inputs& inputs, bool add_requested) {
    return Planner(inputs).plan(add_requested);
}

}  // namespace varsolve
