
#include <unordered_set>

#include "base/error.hpp"
#include "smithy/recipe/variant_finder.hpp"
#include "smithy/v1/outputs.hpp"

namespace varsolve {
namespace {

constexpr const char* kCacheAdvice = "`rattler-build migrate-recipe` makes a staging output of it";

/// rattler-build's render_with_variants: one loop, over every key that the recipe names anywhere.
class V1Loop {
public:
    explicit V1Loop(const RecipeTarget& target)
        : target_(target),
          source_(target.inputs.recipe->attached<V1Source>()),
          finder_(target.space, {}),
          visible_(keys_always_used(target)) {
        add_keys(visible_, source_.named_keys(target.space.spec()));
    }

    RecipeBuilds run() {
        if (!target_.inputs.is_bare()) {
            if (const auto* cache = source_.root().find_pair("cache")) {
                throw invalid("invalid-recipe", cache->key->span,
                              "a recipe.yaml with outputs has no section `cache`", kCacheAdvice);
            }
            source_.check_for_rerender();
        }
        for (std::size_t known = 0; known != visible_.size();) {
            known = visible_.size();
            evaluate_variants();
        }
        check_early_read();
        warn_of_cache();
        check_exact_pins();
        if (result_.builds.empty()) add_unrendered_build();
        for (Build& build : result_.builds) finish(build);
        return std::move(result_);
    }

private:
    /// Stops when a template's requirement brings in a new key, as in expand_variants_tree.
    void evaluate_variants() {
        result_ = {.unused_keys_collapse = true};
        output_names_.clear();
        skipped_outputs_.clear();
        std::unordered_set<std::string> seen_variants;
        std::unordered_set<std::string> seen_builds;
        for (const Variant& variant : target_.space.expand({}, finder_.varying(visible_))) {
            if (!seen_variants.insert(finder_.signature(variant, visible_)).second) continue;
            for (V1Output& output : evaluate_outputs(target_, source_, variant, visible_)) {
                if (!output.discovered.empty()) return add_keys(visible_, output.discovered);
                Build& build = output.build;
                if (output.skip != nullptr) {
                    result_.record_skip(output.skip->span, target_.space, variant, visible_);
                    if (!output.recipe_skipped) add_once(skipped_outputs_, build.output);
                } else if (seen_builds
                               .insert(build.output + " " + finder_.signature(variant, build.used))
                               .second) {
                    add_once(output_names_, normal_key(build.output));
                    build.variant = variant;
                    result_.builds.push_back(std::move(build));
                }
            }
        }
    }

    void check_early_read() {
        std::optional<Finding> finding = source_.early_read();
        if (!finding || target_.inputs.is_bare()) return;
        if (!target_.inputs.profile->fails_on_early_read)
            return result_.warnings.push_back(std::move(*finding));
        finding->severity = Severity::Error;
        finding->message = replace_all(finding->message, "can fail", "fails");
        throw Error(Exit::Failed, std::move(*finding));
    }

    /// A project chooses its own rattler-build, and some keep an older one for this.
    void warn_of_cache() {
        const auto* cache = source_.root().find_pair("cache");
        if (cache == nullptr) return;
        result_.warnings.push_back(
            {.rule = "invalid-recipe",
             .severity = Severity::Warning,
             .message = "only an older rattler-build takes a `cache` section",
             .where = cache->key->span,
             .notes = {kCacheAdvice}});
    }

    /// An exact pin needs the build string of the output that it names.
    void check_exact_pins() const {
        Strings absent = skipped_outputs_;
        std::erase_if(absent, [&](const std::string& name) {
            return contains(output_names_, normal_key(name));
        });
        for (const Build& build : result_.builds) {
            for (const Requirement& requirement : build.requirements) {
                if (!contains(absent, requirement.name)) continue;
                const std::string line = to_lower(
                    replace_all(requirement.span.file->line(requirement.span.line), " ", ""));
                if (!has_text(line, "pin_subpackage(") || !has_text(line, "exact=true")) continue;
                throw invalid("invalid-recipe", requirement.span,
                              fmt::format("{} pins {} exactly, which is skipped here", build.output,
                                          requirement.name),
                              "skip both outputs on the same platforms");
            }
        }
    }

    /// With every output skipped, rattler-build-conda-compat's render_recipe falls back on the
    /// unrendered recipe, which counts as a build unless it has a top-level skip.
    void add_unrendered_build() {
        const YamlNode& root = source_.root();
        if (root["build"]["skip"].truthy()) return;
        result_.builds.push_back({.output = root["recipe"]["name"].text,
                                  .feedstock_name = "None",
                                  .noarch = root["build"]["noarch"].truthy()});
    }

    /// An older conda-smithy finds no variant for such a build, as it compares `true` with `True`.
    void check_booleans(const Build& build) const {
        if (target_.inputs.profile->takes_boolean_variants || target_.inputs.is_bare()) return;
        for (const Entry* entry : build.used) {
            const Cell& cell = target_.space.value(build.variant, *entry);
            if (cell.type != Cell::Type::Boolean) continue;
            throw invalid("invalid-config", cell.span,
                          fmt::format("conda-smithy {} fails on this boolean value of {}",
                                      target_.inputs.profile->version, entry->key),
                          "put it in quotes; the recipe still reads it as a boolean");
        }
    }

    /// A key named like the output itself, an earlier one or one that it requires does not count.
    void finish(Build& build) {
        bool earlier = true;
        for (const std::string& name : output_names_) {
            const auto names_it = [&](const Requirement& requirement) {
                return normal_key(requirement.name) == name;
            };
            if (has_key(build.used, name) &&
                (earlier || std::ranges::any_of(build.requirements, names_it)))
                remove_key(build.used, name);
            earlier = earlier && name != normal_key(build.output);
        }
        check_booleans(build);
        build.box = finder_.agreeing(build.variant, build.used, VariantFinder::Match::Equal);
        build.used_with_top = build.used;
        build.job_keys = finder_.varying(build.used);
    }

    const RecipeTarget& target_;
    const V1Source& source_;
    VariantFinder finder_;
    KeySet visible_;
    Strings output_names_;
    Strings skipped_outputs_;
    RecipeBuilds result_;
};

}  // namespace

RecipeBuilds recipe_yaml_builds(const RecipeTarget& target) { return V1Loop(target).run(); }

}  // namespace varsolve
