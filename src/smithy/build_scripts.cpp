#include "smithy/build_scripts.hpp"

#include "smithy/meta/document.hpp"
#include "smithy/v1/evaluator.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

/// Adds the recipe's file of that name, which may lack its ending. False if there is none.
bool add_script_file(BuildScript& script, const RecipeTarget& target, const std::string& name) {
    const auto& files = target.inputs.recipe_files;
    auto found = files.find(name);
    if (found == files.end()) found = files.find(name + (script.batch ? ".bat" : ".sh"));
    if (found == files.end()) return false;
    script.batch = found->first.ends_with(".bat");
    script.commands.push_back({found->second->text(), {found->second.get(), 1}});
    return true;
}

void add_script_entry(BuildScript& script, const RecipeTarget& target, const std::string& text,
                      Span span) {
    if (!has_text(text, ".") || !add_script_file(script, target, text)) {
        script.commands.push_back({text, span});
    }
}

BuildScript meta_script(const RecipeTarget& target, const MetaPackage& package) {
    BuildScript script{.batch = target.platform.os == "win"};
    for (const YamlNode* item : package.build("script_env").as_list()) {
        script.environment.push_back({item->text, item->span});
    }
    const YamlNode& entries = package.script != nullptr ? *package.script : package.build("script");
    for (const YamlNode* item : entries.as_list()) {
        add_script_entry(script, target, item->text, item->span);
    }
    if (entries.is_null() && package.top_level) {
        add_script_file(script, target, script.batch ? "bld" : "build");
    }
    return script;
}

std::vector<BuildScript> meta_scripts(const RecipeTarget& target, const Build& build) {
    const MetaDocument document = render_meta_yaml(target, build.variant, nullptr);
    std::vector<BuildScript> scripts{meta_script(target, document.top)};
    for (const MetaPackage& package : output_packages(*document.root, false)) {
        if (package.output && package.name == build.output) {
            scripts.push_back(meta_script(target, package));
        }
    }
    return scripts;
}

class V1ScriptReader {
public:
    V1ScriptReader(const RecipeTarget& target, const Build& build)
        : target_(target),
          source_(target.inputs.recipe->attached<V1Source>()),
          visible_(build.used),
          names_(target, build.variant, visible_),
          evaluator_(source_, names_) {
        add_keys(visible_, source_.named_keys(target.space.spec()));
    }

    /// The output's own script, after that of the staging output that it inherits.
    std::vector<BuildScript> scripts_of(const std::string& output) {
        evaluator_.read_context();
        const YamlNode& root = source_.root();
        if (root.find("outputs") == nullptr) return {script_of(root, true)};
        const auto nodes = evaluator_.items(root["outputs"]);
        std::vector<BuildScript> scripts;
        for (const YamlNode* node : nodes) {
            if (to_lower(evaluator_.text((*node)["package"]["name"])) != output ||
                evaluator_.holding_skip((*node)["build"]["skip"]) != nullptr) {
                continue;
            }
            const YamlNode& inherit = (*node)["inherit"];
            const std::string from =
                evaluator_.text(inherit.is_mapping() ? inherit["from"] : inherit);
            for (const YamlNode* staging : nodes) {
                if (!from.empty() && evaluator_.text((*staging)["staging"]["name"]) == from) {
                    scripts.push_back(script_of(*staging, false));
                }
            }
            scripts.push_back(script_of(*node, false));
        }
        return scripts;
    }

private:
    BuildScript script_of(const YamlNode& output, bool has_default) const {
        BuildScript script{.batch = target_.platform.os == "win"};
        for (const YamlNode* item : evaluator_.items(output["build"]["script"])) {
            for (const auto& [name, value] : (*item)["env"].pairs) {
                for (const YamlNode* text : evaluator_.items(*value)) {
                    script.environment.push_back(
                        {name->text + "=" + deferred_text(*text), name->span});
                }
            }
            for (const YamlNode* file : evaluator_.items((*item)["file"])) {
                add_script_file(script, target_, deferred_text(*file));
                has_default = false;
            }
            for (const YamlNode* entry :
                 evaluator_.items(item->is_mapping() ? (*item)["content"] : *item)) {
                add_script_entry(script, target_, deferred_text(*entry), entry->span);
                has_default = false;
            }
        }
        if (has_default) add_script_file(script, target_, "build");
        return script;
    }

    /// A script may use names that exist only while it is built. Its expressions then stay as they
    /// are written, and with a statement among them nothing is sure.
    std::string deferred_text(const YamlNode& scalar) const {
        try {
            return evaluator_.text(scalar);
        } catch (const Error&) {
            return has_text(scalar.text, "{%") ? "" : scalar.text;
        }
    }

    const RecipeTarget& target_;
    const V1Source& source_;
    KeySet visible_;
    V1Names names_;
    V1Evaluator evaluator_;
};

}  // namespace

std::vector<BuildScript> build_scripts(const RecipeTarget& target, const Build& build) {
    const Unknowns unknowns;
    try {
        if (!target.inputs.is_recipe_yaml()) return meta_scripts(target, build);
        const Budget budget;
        return V1ScriptReader(target, build).scripts_of(build.output);
    } catch (const Error&) {
        // The render has reported whatever conda-smithy does not pass over.
        return {};
    }
}

}  // namespace varsolve
