#include "smithy/meta/text.hpp"

#include <filesystem>

#include "smithy/meta/key_mentions.hpp"
#include "smithy/recipe/pin_call.hpp"

namespace varsolve {
namespace {

/// Orders names as the variant keys that pin them, where a hyphen is an underscore.
bool is_before_as_key(std::string_view left, std::string_view right) {
    const auto in_key = [](char c) { return c == '-' ? '_' : c; };
    return std::ranges::lexicographical_compare(left, right, {}, in_key, in_key);
}

std::string_view name_of_requirement(const Requirement* requirement) { return requirement->name; }

std::vector<const Requirement*> requirements_by_key(const MetaPackage& package) {
    std::vector<const Requirement*> sorted;
    sorted.reserve(package.requirements.size());
    for (const Requirement& requirement : package.requirements) sorted.push_back(&requirement);
    std::ranges::sort(sorted, is_before_as_key, name_of_requirement);
    return sorted;
}

/// conda-build settles the used keys while a pin is still a bare name.
bool is_bare(const Requirement& requirement) {
    const auto pin = PinCall::read(requirement.constraint);
    return pin ? pin->rest.empty() : requirement.constraint.empty();
}

/// conda-build's trim_build_only_deps: a key of the requirements does not count if the package only
/// runs with it, or only builds with it and it is in ignore_build_only_deps.
bool is_passed_over(const Entry& entry, const std::vector<const Requirement*>& by_key,
                    const VariantSpec& spec) {
    bool in_build = false;
    bool bare_in_run = false;
    const auto [first, last] = std::ranges::equal_range(by_key, std::string_view(entry.key),
                                                        is_before_as_key, name_of_requirement);
    for (auto each = first; each != last; ++each) {
        const Requirement& requirement = **each;
        if (requirement.section == Requirement::Section::Host) return false;
        if (requirement.section == Requirement::Section::Build) {
            in_build = true;
        } else if (requirement.name == entry.key && is_bare(requirement)) {
            bare_in_run = true;
        }
    }
    if (bare_in_run) return !in_build;
    const Entry* ignored = spec.find("ignore_build_only_deps");
    return in_build && ignored != nullptr && find_cell(ignored->values, entry.key) != nullptr;
}

/// False if the recipe has no such file.
bool add_script_keys(const RecipeTarget& target, const std::string& path, KeySet& keys) {
    const auto found = target.inputs.recipe_files.find(path);
    if (found == target.inputs.recipe_files.end()) return false;
    for (const std::string& name : found->second->attached<ScriptMentions>().names)
        add_key(keys, target.space.spec().find(name));
    return true;
}

void add_output_script_keys(const RecipeTarget& target, const YamlNode& script, KeySet& keys) {
    if (!script.text.ends_with(".sh") && !script.text.ends_with(".bat")) return;
    const std::string path = std::filesystem::path(script.text).lexically_normal().string();
    if (add_script_keys(target, path, keys)) return;
    if (path.starts_with('.') || path.starts_with('/')) {
        throw unsupported(script.span,
                          fmt::format("the script {} is outside the recipe's folder", script.text));
    }
    throw invalid("invalid-recipe", script.span,
                  fmt::format("the output's script {} is missing", script.text),
                  "add the file beside the recipe; commands go under `build: script:`");
}

}  // namespace

KeySet used_keys(const RecipeTarget& target, MetaText& text, const SelectedText::Outcome& outcome,
                 const MetaPackage& package, Reach reach) {
    const VariantSpec& spec = target.space.spec();
    const TextPart whole{.top_level = true, .all_outputs = true};
    // If selectors or Jinja leave no output, the first in the text passes for the package's own.
    const auto output = package.is_alone ? std::optional<std::size_t>(0) : package.output;
    const TextPart block{.output = output};
    const TextPart with_top{.top_level = true, .output = output};
    const bool wide = package.top_level || reach == Reach::WithTop;
    const TextKeys& found = text.keys(outcome, reach == Reach::Global ? whole
                                               : wide                 ? with_top
                                                                      : block);
    KeySet keys = found.all;
    if (reach != Reach::Global && !found.in_requirements.empty()) {
        const auto by_key = requirements_by_key(package);
        for (const Entry* entry : found.in_requirements) {
            if (is_passed_over(*entry, by_key, spec)) std::erase(keys, entry);
        }
    }
    if (text.keys(outcome, package.top_level ? whole : block).has_package_section) {
        add_script_keys(target, "build.sh", keys);
        if (target.platform.os == "win") add_script_keys(target, "bld.bat", keys);
    } else if (package.script != nullptr) {
        add_output_script_keys(target, *package.script, keys);
    }
    if (!package.noarch) add_key(keys, spec.find("target_platform"));
    add_key(keys, spec.find("channel_targets"));
    for (const YamlNode* key : package.build("force_ignore_keys").as_list())
        remove_key(keys, key->text);
    for (const YamlNode* key : package.build("force_use_keys").as_list())
        add_key(keys, spec.find(key->text));
    return keys;
}

}  // namespace varsolve
