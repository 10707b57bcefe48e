#include "smithy/key_effect.hpp"

#include "base/work_meter.hpp"
#include "smithy/meta/document.hpp"
#include "smithy/v1/evaluator.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/unknowns.hpp"

namespace varsolve {
namespace {

void write_v1_node(const V1Evaluator& evaluator, const YamlNode& node, std::string& text) {
    for (const YamlNode* item : evaluator.items(node)) {
        if (item->is_sequence()) write_v1_node(evaluator, *item, text);
        if (item->is_scalar()) {
            try {
                text += evaluator.text(*item) + "\n";
            } catch (const Error& error) {
                // A script or a build string may read names that only the build has.
                if (error.exit() != Exit::Failed) throw;
                text += item->text;
            }
        }
        for (const auto& [key, value] : item->pairs) {
            text += key->text + ":";
            if (key->text == "skip") {
                text += evaluator.holding_skip(*value) != nullptr ? "true" : "false";
            } else {
                write_v1_node(evaluator, *value, text);
            }
        }
    }
}

std::string recipe_as_read(const RecipeTarget& target, const Variant& variant,
                           const std::optional<MetaDocument>& first) {
    std::string text;
    if (first) {
        const MetaDocument document = render_meta_yaml(target, variant, &*first);
        if (document.ignored) throw *document.ignored;
        document.root->visit([&](const YamlNode& node) {
            text += node.text + "\n";
            for (const auto& pair : node.pairs) text += pair.key->text + ":";
        });
        return text;
    }
    const Budget budget;
    const SourceFile& file = *target.inputs.recipe;
    WorkMeter::spend(file.text().size() / WorkMeter::kBytesPerStep, {&file});
    const auto& source = file.attached<V1Source>();
    const KeySet visible = source.named_keys(target.space.spec());
    V1Names names(target, variant, visible);
    V1Evaluator evaluator(source, names);
    evaluator.read_context();
    names.define("hash", "");
    names.define("build_number", 0);
    write_v1_node(evaluator, source.root(), text);
    return text;
}

}  // namespace

bool reads_alike(const Inputs& inputs, const PlatformMatrix& platform, const Entry& key) {
    const WorkMeter meter;
    const Unknowns unknowns;
    const RecipeTarget target{inputs, platform.platform, platform.environment, *platform.space};
    try {
        std::optional<MetaDocument> first;
        if (!inputs.is_recipe_yaml()) first = first_pass(target);
        for (const Build& build : platform.recipe.builds) {
            const std::string text = recipe_as_read(target, build.variant, first);
            Variant other = build.variant;
            for (const Position row : target.space.rows({}, &key)) {
                other.set(&key, row);
                if (row != build.variant.row(&key) && recipe_as_read(target, other, first) != text)
                    return false;
            }
        }
    } catch (const Error&) {
        return false;
    }
    return unknowns.assumption() == nullptr;
}

}  // namespace varsolve
