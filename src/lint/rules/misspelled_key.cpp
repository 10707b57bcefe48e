#include "lint/rule.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve::rules::misspelled_key {

/// The keys that would reach the recipe: those in its jobs, and those of its unpinned requirements.
std::set<std::string> keys_that_count(const RenderedPlatform& platform) {
    std::set<std::string> keys{"zip_keys", "pin_run_as_build"};
    for (const Job& job : platform.render.jobs) {
        for (const auto& column : job.values) keys.insert(column.first);
    }
    for (const Build& build : platform.render.recipe.builds) {
        for (const Requirement& requirement : build.requirements) {
            if (requirement.section != Requirement::Section::Run && requirement.constraint.empty())
                keys.insert(requirement.key());
        }
    }
    if (!platform.matrix.inputs.recipe) {
        for (const Entry* entry : platform.render.stages.front().spec.entries())
            keys.insert(entry->key);
    }
    return keys;
}

void check_spelling(const RenderedPlatform& platform, const Entry& entry,
                    const std::set<std::string>& known) {
    const Inputs& inputs = platform.inputs;
    const SourceFile& file = *entry.span.file;
    for (const std::string& key : known) {
        const bool is_same = same_but_for_punctuation(entry.key, key);
        if (key == entry.key || (!is_same && !one_slip_apart(entry.key, key)) ||
            platform.render.stage_of(&file)->file->find(key))
            continue;
        if (inputs.pinning &&
            !AsWritten::of(*inputs.pinning->config).definitions(entry.key).empty())
            return;
        if (!is_same && inputs.recipe && recipe_mentions(inputs, entry.key)) return;
        Fault& fault = platform.report(
            entry.key, {entry.span, "did you mean " + key + "?"},
            fmt::format("the key {} in {} matches nothing, so {} does not get {}", entry.key,
                        file.name(), key, join_few(texts(entry.values))));
        if (!is_same) fault.severity = Severity::Warning;
        if (const Entry* real = platform.spec().find(key))
            fault.notes = {fmt::format("{} stays at {}, from {}", key,
                                       join_few(texts(real->values)), real->span.str())};
        fault.keys = {key, entry.key};
        fault.edits = [&file, &entry, key, is_same](const Strings&) -> Edits {
            return {{.description = fmt::format("write {} in {}", key, file.path()),
                     .changes = {apply_edits(file, {{entry.span, key}})},
                     .chooses = !is_same,
                     .narrows = true}};
        };
        return;
    }
}

void check_platform(const RenderedPlatform& platform) {
    std::optional<std::set<std::string>> known;
    for (const Entry* entry : platform.new_keys()) {
        if (platform.inputs.recipe && platform.linter.uses(entry->key)) continue;
        if (!known) known = keys_that_count(platform);
        check_spelling(platform, *entry, *known);
    }
}

extern const Rule rule{
    .name = "misspelled-key",
    .summary = "A key matches nothing, and is very like one that the recipe uses.",
    .page = R"(
Its value is never used, as with `libjpegturbo` for `libjpeg_turbo`. It is an error when only case
or punctuation differs, and a warning for a slip of one letter. Correct the key.)",
    .check_platform = check_platform};

}  // namespace varsolve::rules::misspelled_key
