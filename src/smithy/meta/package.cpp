#include "smithy/meta/package.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

using Section = Requirement::Section;
using Layers = std::vector<const YamlNode*>;

/// conda-build's reading of a switch, where any other text is true, "0" too.
bool switched_on(const YamlNode& node) {
    if (!node.is_scalar()) return node.truthy();
    return !is_one_of(to_lower(node.text), {"", "n", "no", "false", "off"});
}

/// A plain list of requirements stands for `host` and `run` alike.
const YamlNode* requirement_list(const YamlNode& requirements, std::string_view section) {
    if (requirements.is_mapping()) return requirements.find(section);
    return section != "build" && !requirements.is_null() ? &requirements : nullptr;
}

std::vector<Requirement> read_requirements(const Layers& layers) {
    std::vector<Requirement> result;
    for (const auto& [section, key] : Requirement::kSections) {
        for (const YamlNode* layer : layers) {
            const YamlNode* list = requirement_list(*layer, key);
            if (list == nullptr) continue;
            result.reserve(result.size() + list->items.size());
            for (const YamlNode* item : list->as_list()) {
                if (item->is_mapping() || item->is_sequence()) {
                    throw invalid("invalid-recipe", item->span, "a requirement must be text",
                                  "write the package's name, then its version after a space");
                }
                if (item->is_scalar() && !item->text.empty())
                    result.push_back(Requirement::parse(section, item->text, item->span));
            }
            break;
        }
    }
    return result;
}

std::optional<std::size_t> output_place(const YamlNode& root, const std::string& name) {
    const Layers outputs = root["outputs"].as_list();
    const auto found = std::ranges::find_if(
        outputs, [&](const YamlNode* output) { return (*output)["name"].text == name; });
    if (found == outputs.end()) return std::nullopt;
    return found - outputs.begin();
}

/// conda-build's combine_top_level_metadata_with_output, for an output of the top level's name: it
/// is laid over the top level, key by key.
MetaPackage merged_package(const YamlNode& root, const YamlNode& output) {
    MetaPackage package = top_package(root);
    package.builds.insert(package.builds.begin(), &output["build"]);
    package.requirements = read_requirements({&output["requirements"], &root["requirements"]});
    package.noarch = switched_on(package.build("noarch"));
    if (const YamlNode* own = output["requirements"].find("run_constrained"))
        package.constraints = own;
    package.script = output.find("script");
    package.node = &output;
    return package;
}

/// In get_output_metadata any other output has the top level's `build` only if it has none.
MetaPackage own_package(const YamlNode& root, const YamlNode& output, const MetaPackage& top) {
    const YamlNode& name = output["name"];
    MetaPackage package{
        .name = name.text,
        .version = output["version"].truthy() ? output["version"].text : top.version,
        .span = name.span,
        .output = output_place(root, name.text),
        .requirements = read_requirements({&output["requirements"]}),
        .constraints = output["requirements"].find("run_constrained"),
        .script = output.find("script"),
        .node = &output};
    const YamlNode* build = output.find("build");
    package.builds = build != nullptr ? Layers{build} : top.builds;
    package.noarch = switched_on((build != nullptr ? *build : output)["noarch"]);
    std::erase_if(package.requirements,
                  [&](const Requirement& requirement) { return requirement.name == name.text; });
    return package;
}

}  // namespace

const YamlNode& MetaPackage::build(std::string_view key) const {
    for (const YamlNode* section : builds) {
        if (const YamlNode* value = section->find(key)) return *value;
    }
    return (*builds.back())[key];
}

bool MetaPackage::skipped() const { return switched_on(build("skip")); }

MetaPackage top_package(const YamlNode& root) {
    const YamlNode& name = root["package"]["name"];
    const YamlNode& version = root["package"]["version"];
    return {.name = name.is_null() ? "" : name.text,
            .version = version.is_null() ? "" : version.text,
            .span = name.span.file != nullptr ? name.span : root.span,
            .top_level = true,
            .output = output_place(root, name.text),
            .is_alone = !root["outputs"].truthy(),
            .noarch = switched_on(root["build"]["noarch"]),
            .builds = {&root["build"]},
            .requirements = read_requirements({&root["requirements"]}),
            .constraints = root["requirements"].find("run_constrained")};
}

std::vector<MetaPackage> output_packages(const YamlNode& root, bool pins_subpackage) {
    MetaPackage top = top_package(root);
    const Layers outputs = root["outputs"].as_list();
    if (outputs.empty()) return {top};
    if (outputs.size() > limits::kOutputs) {
        const Span first = outputs[0]->span;
        throw past_limit(first, fmt::format("{} passes the limit of {} outputs", first.file->path(),
                                            limits::kOutputs));
    }
    const auto runs_output = [&](const Requirement& requirement) {
        return requirement.section == Section::Run && output_place(root, requirement.name);
    };
    const bool implied =
        !top.output && (pins_subpackage || std::ranges::any_of(top.requirements, runs_output));
    if (top.output) top = merged_package(root, *outputs[*top.output]);

    std::vector<MetaPackage> packages;
    for (const YamlNode* output : outputs) {
        const YamlNode& name = (*output)["name"];
        if (name.is_scalar()) {
            packages.push_back(name.text == top.name ? merged_package(root, *output)
                                                     : own_package(root, *output, top));
        } else if ((*output)["type"].is_null()) {
            throw invalid("invalid-recipe", output->span, "this output has no name",
                          output->advice_or("start each output with `- name:`"));
        }
    }
    if (implied) packages.push_back(top);
    return packages;
}

}  // namespace varsolve
