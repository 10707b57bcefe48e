#include "lint/rule.hpp"
#include "smithy/jobs/collapse.hpp"
#include "smithy/key_effect.hpp"

namespace varsolve::rules::identical_builds {

/// Whether a script may read the key, or the recipe writes it into a text or asks for it by name.
bool may_act_unseen(const Inputs& inputs, const std::string& key) {
    const std::string& text = inputs.recipe->text();
    const auto mentions = [&](const auto& pair) {
        return !pair.first.ends_with(".yaml") && has_text(pair.second->text(), key);
    };
    return is_always_kept(key) || has_text(text, "use_keys") || has_text(text, "$" + key) ||
           has_text(text, "${" + key) || has_text(text, "%" + key) ||
           has_text(text, "{{ " + key + " }}") ||
           std::ranges::any_of(inputs.recipe_files, mentions);
}

bool is_pinned(const PlatformMatrix& platform, const std::string& key) {
    return std::ranges::any_of(platform.recipe.builds, [&](const Build& build) {
        return std::ranges::any_of(build.requirements,
                                   [&](const Requirement& each) { return each.key() == key; });
    });
}

/// The keys that only the recipe's own config has, that are in no zip, and that give several
/// builds.
std::map<std::string, std::vector<const RenderedPlatform*>> own_switches(const Linter& linter) {
    std::map<std::string, std::vector<const RenderedPlatform*>> found;
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Entry* entry : platform.new_keys()) {
            const Entry* now = platform.spec().find(entry->key);
            if (now != nullptr && now->values.size() > 1 && platform.is_local(now->values[0]) &&
                platform.builds(now->key) && platform.spec().group_of(now->key) == nullptr &&
                platform.render.space->rows({}, now).size() > 1)
                found[now->key].push_back(&platform);
        }
    }
    return found;
}

void check(Linter& linter) {
    if (linter.matrix.failed() || linter.matrix.job_count() == 0) return;
    for (const auto& pair : own_switches(linter)) {
        const std::string& key = pair.first;
        const auto is_idle = [&](const RenderedPlatform* platform) {
            return !is_pinned(platform->render, key) &&
                   reads_alike(linter.inputs, platform->render, *platform->spec().find(key));
        };
        // A fault in a test of the key is the cause, and has been reported.
        const auto is_cause = [&](const Fault& fault) {
            return fault.severity != Severity::Note && fault.where.file != nullptr &&
                   has_word(fault.where.whole_line().text(), key);
        };
        if (may_act_unseen(linter.inputs, key) || std::ranges::any_of(linter.faults, is_cause) ||
            !std::ranges::all_of(pair.second, is_idle))
            continue;
        const SourceFile& recipe = *linter.inputs.recipe;
        const Entry& entry = *pair.second[0]->spec().find(key);
        Fault& fault =
            linter.report(key, entry.span,
                          fmt::format("{} is built as {}, and {} comes out the same for each", key,
                                      join_few(texts(entry.values)), recipe.name()));
        for (int line = 1; line <= std::ssize(recipe.lines()) && fault.culprits.size() < 3;
             ++line) {
            if (has_word(recipe.line(line), key)) fault.add_culprit({{&recipe, line}, "read here"});
        }
        fault.notes = {"compare the key with one of its values, or keep a single value"};
        fault.is_advice = true;
    }
}

extern const Rule rule{.name = "identical-builds",
                       .severity = Severity::Warning,
                       .summary = "A key of the recipe's config gives several builds of one thing.",
                       .page = R"(
The recipe uses the key, and reads the same for all its values, on every platform. For example, it has
`{% if with_mpi == "True" %}`, and the values are `true` and `false`. Correct the test.

A key that pins a package, that a script names, or that is in a zip is left alone.)",
                       .check = check};

}  // namespace varsolve::rules::identical_builds
