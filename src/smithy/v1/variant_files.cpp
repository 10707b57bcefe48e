#include "smithy/v1/variant_files.hpp"

#include "feedstock/pixi.hpp"
#include "smithy/v1/evaluator.hpp"
#include "smithy/variants/selector_names.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/evaluate.hpp"
#include "syntax/template/unknowns.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

/// rattler-build's evaluation of a variant file: conditions at any depth, and templates.
class VariantFileReader {
public:
    explicit VariantFileReader(const Names& names) : names_(names) {}

    ConfigPtr read(const YamlNode& root, const SourceFile& file) {
        YamlNode result = root;
        for (auto& [key, value] : result.pairs) {
            if (key->text == "pin_run_as_build") continue;
            const bool is_zip = key->text == "zip_keys";
            key = as_key(*key);
            value = list_of(value, is_zip);
        }
        return read_config(result, file, ConfigSyntax::VariantsYaml, std::move(decisions_));
    }

private:
    static YamlPtr as_key(YamlNode node) {
        node.text = normal_key(node.text);
        return std::make_shared<YamlNode>(std::move(node));
    }

    YamlPtr list_of(const YamlPtr& node, bool is_zip) {
        auto list = std::make_shared<YamlNode>(
            YamlNode{.kind = YamlNode::Kind::Sequence, .span = node->span});
        add_items(list->items, node, is_zip);
        return list;
    }

    void add_items(std::vector<YamlPtr>& out, const YamlPtr& node, bool is_zip) {
        for (const YamlPtr& item : node->is_sequence() ? node->items : std::vector{node}) {
            if (is_conditional(*item)) {
                add_branch(out, *item, is_zip);
            } else if (item->is_sequence()) {
                out.push_back(list_of(item, is_zip));
            } else if (item->is_scalar() && has_text(item->text, "${{")) {
                YamlNode rendered = *item;
                rendered.text = rendered_text(*item, item->text);
                if (!rendered.text.empty()) out.push_back(std::make_shared<YamlNode>(rendered));
            } else if (!item->is_null()) {
                out.push_back(is_zip ? as_key(*item) : item);
            }
        }
    }

    void add_branch(std::vector<YamlPtr>& out, const YamlNode& item, bool is_zip) {
        const YamlNode& condition = item["if"];
        const std::string chosen = rendered_text(
            condition, fmt::format("${{{{ 'then' if ({}) else 'else' }}}}", condition.text));
        for (const std::string_view branch : {"then", "else"}) {
            const auto* pair = item.find_pair(branch);
            if (pair == nullptr) continue;
            if (branch == chosen) {
                add_items(out, pair->value, is_zip);
            } else {
                decisions_.push_back(
                    {Decision::Cause::Condition, pair->value->span, condition.span});
            }
        }
    }

    std::string rendered_text(const YamlNode& node, const std::string& text) const {
        try {
            Unknowns unknowns;
            const std::vector<int> lines(std::ranges::count(text, '\n') + 1, node.span.line);
            std::string result =
                render_template(parse_template({text, lines}, Dialect::MiniJinja), names_).text;
            if (const auto* assumed = unknowns.assumption())
                stop_at_unknown(*assumed, *node.span.file);
            require_known(result, node.span);
            return result;
        } catch (const EvalError& error) {
            throw located(error, node.span, "invalid-template", "the Jinja here",
                          "a variant file sees the platform and `env`, and no variant key");
        }
    }

    const Names& names_;
    Decisions decisions_;
};

Decisions replace_keys(VariantSpec& spec, const ConfigFile& file) {
    Decisions decisions;
    for (const EntryPtr& entry : file.entries) {
        // rattler-build takes the target from its command line alone.
        if (entry->key == "target_platform") continue;
        if (const Entry* old = spec.find(entry->key)) {
            const Strings kept = texts(entry->values);
            const std::set<std::string_view> lookup(kept.begin(), kept.end());
            for (std::size_t i = 0; i < old->values.size(); ++i) {
                if (!lookup.contains(old->values[i].text))
                    decisions.push_back(
                        Decision::about(*old, i, Decision::Cause::Overridden, entry->span));
            }
        }
        spec.set(entry);
    }
    if (!file.zip_groups.empty()) spec.zip_groups = file.zip_groups;
    return decisions;
}

}  // namespace

VariantSpec merge_as_rattler_build(const Inputs& inputs, PlatformMatrix& platform) {
    VariantSpec spec;
    for (const char* key : {"target_platform", "extend_keys"})
        spec.set(default_config(platform.platform)->find(key));
    const VariantSpace no_variants(spec);
    const RecipeTarget target{inputs, platform.platform, platform.environment, no_variants};
    const Variant variant;
    const KeySet no_keys;
    const V1Names names(target, variant, no_keys);
    const SelectorNames selectors(platform.platform, platform.environment);

    const auto apply = [&](const ConfigPtr& config) {
        Decisions decisions = replace_keys(spec, *config);
        const bool is_pinning = config->source->owner() == Owner::Pinning;
        platform.stages.push_back({is_pinning ? Stage::Kind::Pinning : Stage::Kind::Local, config,
                                   spec, std::move(decisions)});
    };
    if (inputs.pinning)
        apply(parse_config(*inputs.pinning->config, ConfigSyntax::Config, selectors));
    for (const FilePtr& file : inputs.variant_files()) {
        if (file->name() == "conda_build_config.yaml") {
            apply(parse_config(*file, ConfigSyntax::Config, selectors));
        } else if (inputs.pixi && file == inputs.pixi->manifest) {
            apply(VariantFileReader(names).read(*inputs.pixi->variants(platform.platform), *file));
        } else {
            apply(VariantFileReader(names).read(AsWritten::of(*file).whole(), *file));
        }
    }
    return spec;
}

}  // namespace varsolve
