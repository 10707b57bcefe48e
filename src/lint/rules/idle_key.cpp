#include "lint/made_packages.hpp"
#include "lint/recipe_words.hpp"
#include "lint/unheard_keys.hpp"

namespace varsolve::rules::idle_key {

/// Whether another rule has a closer account of why the key reaches no job.
bool is_explained(const Linter& linter, const std::string& key) {
    if (std::ranges::count(linter.shared<UnheardKeys>().keys, key, &UnheardKey::key) > 0)
        return true;
    bool is_bounded = false;
    linter.shared<MadePackages>().visit([&](const JobPackages&, const OutputPackage& package) {
        is_bounded = is_bounded || std::ranges::any_of(package.requirements, [&](const auto& each) {
                         return each.section == JobRequirement::Section::Host &&
                                key_of_package(each.name) == key;
                     });
    });
    return is_bounded;
}

/// A run requirement on the key's package, if no package uses the key. That alone puts the key into
/// the job files of a meta.yaml.
const JobRequirement* only_in_run(const Linter& linter, const std::string& key) {
    const JobRequirement* found = nullptr;
    for (const JobPackages& job : linter.shared<MadePackages>().jobs) {
        if (job.failure) return nullptr;
        for (const OutputPackage& package : job.packages) {
            if (package.value(key) != nullptr) return nullptr;
            for (const JobRequirement& each : package.requirements) {
                if (found == nullptr && each.section == JobRequirement::Section::Run &&
                    each.constraint.empty() && key_of_package(each.name) == key)
                    found = &each;
            }
        }
    }
    return found;
}

void check_key(const RenderedPlatform& platform, const Entry& entry) {
    const Linter& linter = platform.linter;
    const std::string& key = entry.key;
    const JobRequirement* in_run = only_in_run(linter, key);
    if ((linter.uses(key) && in_run == nullptr) || platform.spec().is_extended(key)) return;
    Strings values;
    for (const Cell& cell : entry.values) add_once(values, cell.text);
    const bool v1 = platform.inputs.is_recipe_yaml();
    const std::string advice =
        fmt::format("name it under `build: {}:`", v1 ? "variant: use_keys" : "force_use_keys");
    if (const auto read = script_that_reads(platform.inputs, key); read && !linter.uses(key)) {
        Fault& fault = platform.report(
            key, {*read, "has no value here"},
            fmt::format("{} is read only by {}, which does not count as a use, so no job has it",
                        key, script_in_words(platform.inputs, *read)));
        fault.culprits = {{entry.span, "set here"}};
        fault.notes = {advice};
        return;
    }
    const auto is_used = [&](const std::string& other) {
        return other != key && linter.uses(other);
    };
    const auto fills_zip = [&](const RenderedPlatform& each) {
        return std::ranges::any_of(each.spec().zip_of(key), is_used);
    };
    if (values.size() < 2 || std::ranges::any_of(linter.platforms, fills_zip) ||
        is_explained(linter, key))
        return;
    Fault& fault = platform.report(
        key, entry.span,
        fmt::format("{} gives {} the values {}, and {}", entry.span.file_name(), key,
                    join_few(values),
                    in_run != nullptr ? "only `run` names it" : "no job has the key"));
    if (in_run != nullptr) fault.culprits = {{in_run->span, "takes no pin"}};
    fault.notes = {"require its package in host, " + advice + ", or delete it"};
    fault.is_advice = true;
}

void check_platform(const RenderedPlatform& platform) {
    if (platform.render.jobs.empty() || platform.matrix.failed()) return;
    for (const Stage& stage : platform.render.stages) {
        if (stage.kind != Stage::Kind::Local || stage.file->source->owner() != Owner::Feedstock)
            continue;
        for (const EntryPtr& entry : stage.file->entries) check_key(platform, *entry);
    }
}

extern const Rule rule{
    .name = "idle-key",
    .severity = Severity::Warning,
    .summary = "A key of the recipe's config is meant to shape the builds, and no build uses it.",
    .page = R"(
It has several values, or a script reads it, but nothing that counts as a use names it. For example,
`build.sh` reads `${float_width}` beside a `recipe.yaml`, whose scripts are not searched for keys. There
is then one job, in which the variable is empty. A name in `run` alone takes no pin either. A key that
only fills out a zip is left alone.

Name the key under `build: variant: use_keys:`, or in `meta.yaml` under `build: force_use_keys:`.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::idle_key
