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

void check_key(const RenderedPlatform& platform, const Entry& entry) {
    const Linter& linter = platform.linter;
    const std::string& key = entry.key;
    if (linter.uses(key) || platform.spec().is_extended(key)) return;
    Strings values;
    for (const Cell& cell : entry.values) add_once(values, cell.text);
    const bool v1 = platform.inputs.is_recipe_yaml();
    const std::string advice =
        fmt::format("name it under `build: {}:`", v1 ? "variant: use_keys" : "force_use_keys");
    if (const auto read = script_that_reads(platform.inputs, key)) {
        Fault& fault = platform.report(
            key, {*read, "has no value here"},
            fmt::format("{} is read only by {}, which does not count as a use, so no job has it",
                        key, read->file_name()));
        fault.culprits = {{entry.span, "set here"}};
        fault.notes = {advice};
        return;
    }
    const auto is_used = [&](const std::string& other) { return linter.uses(other); };
    const auto fills_zip = [&](const RenderedPlatform& each) {
        return std::ranges::any_of(each.spec().zip_of(key), is_used);
    };
    if (values.size() < 2 || std::ranges::any_of(linter.platforms, fills_zip) ||
        is_explained(linter, key))
        return;
    Fault& fault = platform.report(key, entry.span,
                                   fmt::format("{} gives {} the values {}, and no job has the key",
                                               entry.span.file_name(), key, join_few(values)));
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
    .summary = "A key of the recipe's config is meant to shape the builds, and no job has it.",
    .page = R"(
It has several values, or a script reads it, but nothing that counts as a use names it. For example,
`build.sh` reads `${float_width}` beside a `recipe.yaml`, whose scripts are not searched for keys. There
is then one job, in which the variable is empty. A key that only fills out a zip is left alone.

Name the key under `build: variant: use_keys:`, or in `meta.yaml` under `build: force_use_keys:`.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::idle_key
