#include "edit/forge_edits.hpp"
#include "lint/forge/unheard.hpp"
#include "lint/rule.hpp"

namespace varsolve::rules::invalid_forge_config {

/// The edits that give a value a form which conda-smithy takes.
std::vector<Slip> mends_for(const WrittenSetting& written, const FilePtr& file) {
    const YamlNode& value = *written.value;
    const unsigned takes = written.setting->takes;
    const bool can_delete = starts_its_line(*written.mapping, written);
    if (is_one_of(written.path(), {"azure.force", "conda_build_tool_deps"}) && can_delete) {
        Slip deletion = delete_setting(
            written.mapping->pairs.size() == 1 && written.parent != nullptr ? *written.parent
                                                                            : written);
        deletion.is_certain = false;
        return {deletion};
    }
    if (value.is_null()) {
        // An unknown key below it may be its content, which has lost its indent.
        if (!can_delete || (written.next != nullptr && !written.next->is_known)) return {};
        Slip deletion = delete_setting(written);
        deletion.is_certain =
            (takes & ForgeSetting::kMapping) != 0 || !written.setting->shapes_jobs();
        return {deletion};
    }
    if ((takes & ForgeSetting::kMapping) != 0) return layout_mends(file, value.span);
    if ((takes & ForgeSetting::kText) == 0) {
        if (!value.quoted || !parse_integer(value.text) || (takes & ForgeSetting::kNumber) == 0)
            return {};
        Span quoted = value.span;
        --quoted.column;
        ++quoted.end_column;
        return {{value.span, "take the quotes off " + value.span.str(), {{quoted, value.text}}}};
    }
    if (ForgeSetting::form_of(value) == ForgeSetting::kNumber && written.setting->choices.empty())
        return {respell(value, fmt::format("'{}'", value.text))};
    std::vector<Slip> mends;
    for (const YamlPtr& item : value.items) {
        if (!item->is_scalar() || mends.size() == 3) break;
        const Span& key = written.key->span;
        mends.push_back(
            {key,
             fmt::format("set {} to {} at {}", written.path(), item->text, key.str()),
             {{{key.file, key.line, key.end_column + (written.key->quoted ? 1 : 0),
                value.span.end_line,
                value.span.end_column + (!value.in_brackets && value.items.back()->quoted ? 1 : 0)},
               ": " + item->text}},
             value.items.size() == 1});
    }
    return mends;
}

/// `conda_build_tool` is absent, and the recipe needs it.
std::vector<Slip> tool_for_recipe(const Linter& linter) {
    const auto& settings = WrittenSettings::of(linter.inputs.forge_config);
    const auto is_meant_as_tool = [](const WrittenSetting& written) {
        return written.key->text == "conda_build_tool" ||
               contains(written.meanings.names, "conda_build_tool");
    };
    const YamlNode& root = *linter.inputs.forge().root;
    if (std::ranges::any_of(settings, is_meant_as_tool) || root.in_brackets) return {};
    const SourceFile& file = *linter.inputs.forge_config;
    const bool is_empty = root.pairs.empty();
    const std::string line =
        std::string(is_empty ? 0 : indent_width(root), ' ') + "conda_build_tool: rattler-build";
    const int above =
        is_empty ? static_cast<int>(file.lines().size()) : last_line_of(root.pairs.back());
    return {{Span{&file, 1},
             "add `conda_build_tool: rattler-build` to " + file.path(),
             {TextEdit::insert_lines(file, above + 1, {line})}}};
}

void check(Linter& linter) {
    const FilePtr& file = linter.inputs.forge_config;
    if (!file) return;
    const ForgeConfig& config = linter.inputs.forge();
    std::map<std::pair<int, int>, Fault*> by_place;
    for (Fault* failure : linter.failures_in(*file)) {
        by_place[{failure->where.line, failure->where.column}] = failure;
        if (!config.is_readable) {
            offer_mends(linter, *failure, layout_mends(file, failure->where));
        } else if (failure->subject == "conda_build_tool") {
            offer_mends(linter, *failure, tool_for_recipe(linter));
        }
    }
    // A rerender stops at the first, but each must be mended.
    for (const ForgeFault& other : config.faults) {
        const Span& where = other.error.finding().where;
        Fault*& fault = by_place[{where.line, where.column}];
        if (fault != nullptr || other.reader != ForgeSetting::Reader::All) continue;
        fault = &linter.report(other.reported().finding());
        fault->is_fatal = true;
    }
    for (const WrittenSetting& written : WrittenSettings::of(file)) {
        const Span& place = written.value->is_scalar() ? written.value->span : written.key->span;
        const auto found = by_place.find({place.line, place.column});
        if (written.is_known && found != by_place.end() && found->second != nullptr &&
            found->second->subject == written.path() && !found->second->edits)
            offer_mends(linter, *found->second, mends_for(written, file));
    }
}

extern const Rule rule{.name = "invalid-forge-config",
                       .summary = "conda-forge.yml has a setting that conda-smithy fails on.",
                       .page = R"(
For example, `provider:` has nothing below it, `max_py_ver` is a number without quotes, a platform has
a list of providers, or `conda_build_tool` does not fit the recipe's format.
[Compatibility](compatibility.md#conda-forgeyml) lists them all. The finding says what to write instead,
and has a repair where only one thing can be meant.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::invalid_forge_config
