#include <set>

#include "edit/forge_edits.hpp"
#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::provider_without_effect {

/// Compares what the lines about platforms ask for with the platforms that they enable together.
class Check {
public:
    explicit Check(Linter& linter) : linter_(linter), config_(linter.inputs.forge()) {
        for (const PlatformPlan& plan : plan_platforms(linter.inputs, false)) {
            enabled_.insert(plan.platform.slug());
            builders_.insert(plan.build_platform.slug());
        }
    }

    void check(const WrittenSetting& written) {
        if (!written.is_known || written.replaced_by != nullptr || !written.odd_values.empty())
            return;
        if (written.setting->path == "provider.*") check_provider(written);
        if (written.setting->path == "build_platform.*") check_builder(written);
        if (written.setting->path == "noarch_platforms") check_noarch(written);
    }

private:
    bool has_jobs(const std::string& slug) const {
        const PlatformMatrix* platform = linter_.matrix.find(replace_all(slug, "_", "-"));
        return platform != nullptr && !platform->jobs.empty();
    }

    /// The entry under `provider` that decides for jobs that run on the platform; null if none
    /// does.
    const ForgeConfig::Provider* provider_of(const std::string& slug) const {
        const auto* of_system =
            slug.ends_with("_64") ? config_.provider(slug.substr(0, slug.find('_'))) : nullptr;
        return of_system != nullptr && !of_system->is_empty ? of_system : config_.provider(slug);
    }

    bool is_switched_off(const std::string& slug) const {
        const auto* provider = provider_of(slug);
        return provider != nullptr && switches_off(provider->service.text);
    }

    /// A warning if the guess, made in its place, gives other jobs. With no guess, if `is_harmful`.
    Fault& report(const WrittenSetting& written, Span where, std::string message,
                  std::string advice, std::optional<Slip> guess, bool is_harmful = false) {
        UnheardSetting unheard{fmt::format("{} {}", written.path(), where.text()),
                               where,
                               std::move(message),
                               std::move(advice),
                               {},
                               is_harmful ? Severity::Warning : Severity::Note,
                               Severity::Warning};
        if (guess) unheard.mends.emplace_back(std::move(*guess)).is_certain = false;
        return report_unheard(linter_, std::move(unheard));
    }

    std::optional<Slip> provider_for(const std::string& slug, Span cause) const {
        const auto added = add_to_section(*config_.root, "provider", {slug + ": default"});
        if (!added || config_.provider(slug) != nullptr) return std::nullopt;
        return Slip{cause, fmt::format("add `{}: default` under provider", slug), {*added}};
    }

    void check_provider(const WrittenSetting& written) {
        const std::string& name = written.key->text;
        const YamlNode& service = *written.value;
        const bool is_system = !has_text(name, "_");
        const std::string slug = is_system ? name + "_64" : name;
        const bool is_off = switches_off(service.text);
        const ForgeConfig::Provider* decider = provider_of(slug);
        const YamlNode& builder = (*config_.root)["build_platform"][slug];
        if (is_system && service.is_null()) {
            if (decider != nullptr || !has_jobs(slug)) return;
            report(written, written.key->span,
                   fmt::format("an empty `{}` does not switch {} off", name, slug),
                   fmt::format("write `{}: null` to do that", slug), {});
        } else if (decider != nullptr && decider->platform.text != name) {
            if (decider->service.text == service.text ||
                (is_off && switches_off(decider->service.text)))
                return;
            const bool is_contrary = is_off ? has_jobs(slug) : switches_off(decider->service.text);
            report(written, written.key->span,
                   fmt::format("`{}` decides the provider of {}, so this line is ignored",
                               decider->platform.text, slug),
                   "keep one of the two lines", {}, is_contrary)
                .add_culprit({decider->platform.span, "this one counts"});
        } else if (builder.is_scalar() && builder.text != slug) {
            if (!is_off || service.is_null() || !has_jobs(slug) || builders_.contains(slug)) return;
            report(written, written.key->span,
                   fmt::format("{} is built on {}, so this line does not switch it off", slug,
                               builder.text),
                   "delete its line under build_platform, or skip it in the recipe", {}, true)
                .add_culprit({builder.span, "its provider counts"});
        } else if (service.text == "native" && !enabled_.contains(slug)) {
            report(written, service.span,
                   fmt::format("conda-smithy has no native provider for `{}`", name),
                   "name a provider, or write `default`", respell(service, "default"));
        }
    }

    void check_builder(const WrittenSetting& written) {
        const std::string& target = written.key->text;
        const std::string& builder = written.value->text;
        if (enabled_.contains(target) || builder.empty() || is_switched_off(target)) return;
        const bool is_asked_for = provider_of(target) != nullptr && target != builder;
        if (provider_of(builder) != nullptr && !(is_asked_for && is_switched_off(builder))) return;
        // Each platform is its own builder unless the file says otherwise.
        report(written, written.value->span,
               fmt::format("{} gets no jobs, since {} has no provider", target,
                           target == builder ? "it" : builder),
               fmt::format("give {} one under `provider`", builder),
               target == builder ? std::nullopt : provider_for(builder, written.value->span),
               is_asked_for);
    }

    void check_noarch(const WrittenSetting& written) {
        for (const YamlNode* item : written.value->as_list()) {
            if (!item->is_scalar() || enabled_.contains(item->text) ||
                is_switched_off(item->text) ||
                (*config_.root)["build_platform"].find(item->text) != nullptr)
                continue;
            const bool is_noarch = has_text(linter_.inputs.recipe->text(), "noarch:");
            report(written, item->span,
                   fmt::format("{} gets no noarch job, since it has no provider", item->text),
                   "add it under `build_platform` or `provider` too",
                   is_noarch ? provider_for(item->text, item->span) : std::nullopt);
        }
    }

    Linter& linter_;
    const ForgeConfig& config_;
    std::set<std::string> enabled_;
    std::set<std::string> builders_;
};

void check(Linter& linter) {
    if (linter.inputs.is_bare() || !linter.inputs.recipe) return;
    // A slip in one line can be why another has no effect.
    const auto is_slip_here = [&](const Fault& fault) {
        return fault.is_slip && fault.severity != Severity::Note &&
               fault.where.file == linter.inputs.forge_config.get();
    };
    if (std::ranges::any_of(linter.faults, is_slip_here)) return;
    Check platforms(linter);
    for (const WrittenSetting& written : WrittenSettings::of(linter.inputs.forge_config))
        platforms.check(written);
}

extern const Rule rule{
    .name = "provider-without-effect",
    .severity = Severity::Warning,
    .summary = "A line of conda-forge.yml does not switch its platform on or off as it seems to.",
    .page = R"(
A platform gets jobs if the platform that builds it has a provider. So these lines do not do what they
say:

| line | why |
|---|---|
| `osx_64: osx_arm64` under `build_platform` | `osx_arm64` has no provider unless you give it one. |
| `osx_arm64` under `noarch_platforms` | The same. |
| `linux_aarch64: None` under `provider`, if it is cross-compiled | The provider of its builder counts. |
| `win_64: None` beside `win: azure` | `win` comes first. |
| `linux: native` | `native` works only with a platform's whole name, and not with all of them. |

It is a warning if a platform gains or loses its jobs by it, and otherwise a note. The file does not
say which line is the wrong one, so any edit is a suggestion.)",
    .check = check};

}  // namespace varsolve::rules::provider_without_effect
