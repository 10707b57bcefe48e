#include "feedstock/forge_faults.hpp"

#include <unordered_set>

#include "spec/platform.hpp"

namespace varsolve {
namespace {

std::string_view form_in_words(const YamlNode& value) {
    switch (ForgeSetting::form_of(value)) {
        case ForgeSetting::kEmpty:
            return "empty";
        case ForgeSetting::kFlag:
            return "a boolean";
        case ForgeSetting::kNumber:
            return "a number";
        case ForgeSetting::kText:
            return "text";
        case ForgeSetting::kMapping:
            return "a mapping";
        default:
            return "a list";
    }
}

std::string advice_on_form(const ForgeSetting& setting, const YamlNode& value) {
    const auto takes = [&](ForgeSetting::Form form) { return (setting.takes & form) != 0; };
    if (value.is_null()) {
        return takes(ForgeSetting::kMapping) ? "indent its settings below it, or delete the line"
                                             : "give it a value, or delete the line";
    }
    if (takes(ForgeSetting::kMapping))
        return value.advice_or("write its settings as `name: value` lines below it");
    if (setting.holds == ForgeSetting::Holds::Cases)
        return "give it one value, or a list in which each item has a `value`";
    if (value.is_scalar() && takes(ForgeSetting::kText)) return "put the value in quotes";
    if (takes(ForgeSetting::kListOfTexts) && !takes(ForgeSetting::kNumber))
        return "write it as a list of names";
    if (!takes(ForgeSetting::kText)) return "write a number, without quotes";
    return value.is_mapping() ? "give it one value, and check the indent of the lines below it"
                              : "give it one value";
}

class FaultFinder {
public:
    std::vector<ForgeFault> faults;

    void check_section(const ForgeSetting& section, const YamlNode& mapping) {
        for (const auto& [key, value] : pairs_that_count(mapping)) {
            const bool is_top = section.path.empty();
            const std::string path =
                is_top ? key->text : fmt::format("{}.{}", section.path, key->text);
            if (is_top && ForgeSetting::form_of(*key) != ForgeSetting::kText) {
                add(path, key->span,
                    fmt::format("YAML reads the key `{}` as {}, which conda-smithy fails on",
                                key->text, form_in_words(*key)),
                    "put the key in quotes, or delete the setting");
            }
            const ForgeSetting* setting = section.child(key->text);
            if (setting == nullptr) continue;
            if (section.path == "build_platform") check_platforms(path, *key, *value);
            if (!check_form(*setting, path, *key, *value)) continue;
            if (value->truthy()) check_retired(path, *value);
            if (value->is_mapping() && setting->holds != ForgeSetting::Holds::Value)
                check_section(*setting, *value);
        }
    }

private:
    ForgeFault& add(const std::string& path, Span where, std::string message, std::string advice) {
        Error error = invalid("invalid-forge-config", where, std::move(message), std::move(advice));
        error.finding().subject = path;
        return faults.emplace_back(ForgeFault{std::move(error)});
    }

    bool check_form(const ForgeSetting& setting, const std::string& path, const YamlNode& key,
                    const YamlNode& value) {
        // `{}` leaves the default as it is.
        if ((setting.takes & ForgeSetting::form_of(value)) != 0 ||
            (value.is_mapping() && value.pairs.empty()))
            return true;
        // A mapping fails as soon as it is merged into the defaults.
        const bool is_merged =
            value.is_mapping() && setting.reader != ForgeSetting::Reader::WithWorkflowSettings;
        if (!is_merged && setting.reader == ForgeSetting::Reader::OwnPlatform && !value.truthy())
            return true;
        const bool has_bad_item =
            value.is_sequence() &&
            (setting.takes & (ForgeSetting::kListOfTexts | ForgeSetting::kListOfCases)) != 0;
        ForgeFault& fault = add(
            path, value.is_scalar() ? value.span : key.span,
            has_bad_item
                ? fmt::format("{} has an item that conda-smithy fails on", path)
                : fmt::format("{} is {}, which conda-smithy fails on", path, form_in_words(value)),
            advice_on_form(setting, value));
        if (!is_merged) fault.reader = setting.reader;
        fault.key = key.text;
        return false;
    }

    void check_platforms(const std::string& path, const YamlNode& target, const YamlNode& builder) {
        // The target's name becomes that of a file.
        const bool is_target_sound = is_two_part_name(target.text) &&
                                     Platform::parse(target.text) && !has_text(target.text, "-");
        for (const YamlNode* name : {&target, &builder}) {
            if (name == &target ? is_target_sound
                                : ForgeSetting::form_of(builder) != ForgeSetting::kText ||
                                      is_two_part_name(builder.text))
                continue;
            add(fmt::format("{} {}", path, name->text), name->span,
                fmt::format("build_platform names `{}`, which is no platform", name->text),
                "write it as, for example, linux_64");
        }
    }

    void check_retired(const std::string& path, const YamlNode& value) {
        if (path == "azure.force") {
            add(path, value.span,
                "azure.force switches on freebsd_64 too, which conda-build cannot render",
                "delete the line, and write `azure` under `provider` for each platform that "
                "should run there");
        } else if (path == "docker.image") {
            add(path, value.span, "conda-smithy no longer takes docker.image",
                "set docker_image in the recipe's conda_build_config.yaml instead");
        } else if (path == "conda_build_tool_deps") {
            add(path, value.span, "conda-smithy does not let a feedstock set conda_build_tool_deps",
                "delete the line; conda_build_tool decides what is installed");
        }
    }
};

}  // namespace

std::vector<ForgeFault> forge_faults(const YamlNode& root) {
    FaultFinder finder;
    finder.check_section(ForgeSetting::top(), root);
    return std::move(finder.faults);
}

std::vector<YamlNode::Pair> pairs_that_count(const YamlNode& mapping) {
    const std::vector<YamlNode::Pair> all = mapping.merged_pairs();
    std::vector<YamlNode::Pair> last;
    std::unordered_set<std::string_view> seen;
    for (std::size_t i = all.size(); i-- > 0;) {
        if (seen.insert(all[i].key->text).second) last.push_back(all[i]);
    }
    std::ranges::reverse(last);
    return last;
}

bool is_two_part_name(std::string_view name) { return std::ranges::count(name, '_') == 1; }

}  // namespace varsolve
