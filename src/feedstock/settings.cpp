#include "feedstock/settings.hpp"

#include "base/error.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

std::string setting_text(const YamlNode& node, std::string_view name) {
    if (!node.is_scalar()) throw bad_call(fmt::format("`{}` takes text here", name), {}, node.span);
    return node.text;
}

Strings setting_texts(const YamlNode& node, std::string_view name) {
    Strings result;
    for (const YamlNode* item : node.as_list()) result.push_back(setting_text(*item, name));
    return result;
}

void read_lint_settings(const YamlNode& node, Settings& settings) {
    if (!node.is_mapping() && !node.is_null()) {
        throw bad_call("`lint` must map rule names to severities",
                       "write, for example, `repeated-key: off`", node.span);
    }
    for (const auto& [rule, level] : node.pairs) {
        const auto severity = parse_severity(level->text);
        if (!severity && level->text != "off") {
            throw bad_call(fmt::format("`{}` is not a severity", level->text),
                           "use error, warning, note or off", level->span);
        }
        settings.lint[rule->text] = {severity, rule->span};
    }
}

}  // namespace

Settings load_settings(const Tree& tree) {
    Settings settings{tree.read(".varsolve.yaml")};
    if (!settings.file) return settings;
    YamlPtr root;
    try {
        root = parse_own_yaml(*settings.file);
    } catch (const Error& error) {
        throw Error(Exit::BadCall, error.finding());
    }
    if (root->is_null()) return settings;
    const YamlNode& version = (*root)["version"];
    if (version.is_null())
        throw bad_call(".varsolve.yaml has no version", "start it with `version: 1`", root->span);
    if (version.text != "1") {
        throw bad_call(
            fmt::format("this varsolve reads settings of version 1, not {}", version.text),
            "upgrade varsolve, or correct the version", version.span);
    }
    for (const auto& [key, value] : root->pairs) {
        settings.keys[key->text] = key->span;
        if (key->text == "pinning") {
            settings.pinning = setting_text(*value, key->text);
        } else if (key->text == "channels") {
            settings.channels = setting_texts(*value, key->text);
        } else if (key->text == "rules") {
            settings.rule_files = setting_texts(*value, key->text);
        } else if (key->text == "lint") {
            read_lint_settings(*value, settings);
        } else if (key->text != "version") {
            throw bad_call(fmt::format("there is no setting `{}`", key->text),
                           "the settings are version, pinning, channels, rules and lint",
                           key->span);
        }
    }
    return settings;
}

}  // namespace varsolve
