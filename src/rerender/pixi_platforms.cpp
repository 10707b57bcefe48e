#include "rerender/pixi_platforms.hpp"

#include <set>

#include "edit/text_edit.hpp"

namespace varsolve {

std::optional<PixiPlatforms> pixi_platforms(const SourceFile& file, const ForgeConfig& forge) {
    const auto line = std::ranges::find_if(file.lines(), [](std::string_view each) {
        return each.starts_with("platforms = [") && trim(each).ends_with(']');
    });
    if (line == file.lines().end() ||
        !has_text(file.text(), "generated automatically from conda-smithy"))
        return std::nullopt;
    std::set<std::string> wanted;
    for (const Platform& platform : Platform::known()) {
        const ForgeConfig::Provider* own = forge.provider(platform.slug());
        const ForgeConfig::Provider* of_os = forge.provider(platform.os);
        const bool is_default = is_one_of(platform.str(), {"linux-64", "osx-64", "win-64"});
        const bool is_in_alias =
            is_default ||
            is_one_of(platform.str(), {"linux-aarch64", "linux-ppc64le", "osx-arm64", "win-arm64"});
        if ((own != nullptr ? !own->is_empty : is_default) ||
            (is_in_alias && of_os != nullptr && !of_os->is_empty))
            wanted.insert(platform.str());
    }
    KeyChange change{{}, {wanted.begin(), wanted.end()}};
    const auto parts = split(*line, '"');
    for (std::size_t i = 1; i < parts.size(); i += 2) change.from.emplace_back(parts[i]);
    if (change.from == change.to || wanted.empty()) return std::nullopt;
    const std::string text = fmt::format("platforms = [\"{}\"]", join(change.to, "\", \""));
    const int number = static_cast<int>(line - file.lines().begin()) + 1;
    return PixiPlatforms{std::move(change),
                         apply_edits(file, {TextEdit::replace_line(file, number, {text})})};
}

}  // namespace varsolve
