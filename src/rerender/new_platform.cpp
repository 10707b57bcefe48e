#include "rerender/new_platform.hpp"

#include "edit/forge_edits.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

/// Just inside a mapping's opening brace.
TextEdit first_in_braces(const YamlNode& mapping, const std::string& text) {
    const Span& open = mapping.span;
    return {{open.file, open.line, open.column + 1, open.line, open.column + 1},
            text + (mapping.pairs.empty() ? "" : ", ")};
}

TextEdit setting_edit(const SourceFile& file, const YamlNode& root, const std::string& section,
                      const std::string& key, const std::string& value) {
    const std::string line = fmt::format("{}: {}", key, value);
    if (const auto* old = root[section].find_pair(key)) {
        Span whole = old->key->span;
        whole.extend_to(old->value->span);
        // An empty value has its key's span, and a quoted one the span inside the quotes.
        if (old->value->span == old->key->span || old->value->quoted) ++whole.end_column;
        return {whole, line};
    }
    if (root[section].in_brackets) return first_in_braces(root[section], line);
    if (auto edit = add_to_section(root, section, {line})) return *edit;
    const Strings lines{section + ":", "  " + line};
    if (!root.in_brackets)
        return TextEdit::insert_lines(file, static_cast<int>(file.lines().size()) + 1, lines);
    if (root.pairs.empty()) return {root.span, join(lines, "\n")};
    return first_in_braces(root, fmt::format("{}: {{{}}}", section, line));
}

}  // namespace

Platform usual_build_platform(const Platform& platform) {
    if (is_one_of(platform.str(), {"linux-aarch64", "osx-arm64", "win-arm64"})) return platform;
    return {is_one_of(platform.os, {"osx", "win"}) ? platform.os : "linux", "64"};
}

FileChange enabling_platform(const Inputs& inputs, const Platform& platform, const Platform& host) {
    Inputs edited = inputs;
    const auto plan = [&]() -> std::optional<PlatformPlan> {
        const std::vector<PlatformPlan> plans = plan_platforms(edited, false);
        const auto found = std::ranges::find(plans, platform, &PlatformPlan::platform);
        return found != plans.end() ? std::optional(*found) : std::nullopt;
    };
    const auto set = [&](const std::string& section, const std::string& key,
                         const std::string& value) {
        const SourceFile& file = *edited.forge_config;
        edited.forge_config =
            apply_edits(file, {setting_edit(file, *edited.forge().root, section, key, value)})
                .after;
    };
    const std::string& builder = (*inputs.forge().root)["build_platform"][platform.slug()].text;
    if ((builder.empty() ? platform.slug() : builder) != host.slug())
        set("build_platform", platform.slug(), host.slug());
    if (!plan()) set("provider", host.slug(), "default");
    if (!plan() || plan()->build_platform != host) {
        throw bad_call(
            fmt::format("varsolve cannot work out the lines that enable {}", platform.str()),
            "add the platform under `provider` or `build_platform`, and run `varsolve check`",
            Span{inputs.forge_config.get()});
    }
    return {inputs.forge_config, edited.forge_config};
}

}  // namespace varsolve
