#include "smithy/recipe/recipe.hpp"

namespace varsolve {

std::string toolchain_package(std::string_view kind, const std::string& language,
                              const Platform& target, const KeyLookup& value_of) {
    std::string key = language + "_";
    const Cell* name = value_of(key.append(kind));
    const Cell* version = value_of(key.append("_version"));
    std::string spec = name != nullptr ? name->text : language;
    spec.append("_").append(target.str());
    if (version == nullptr || version->text.empty()) return spec;
    const bool plain =
        std::ranges::all_of(version->text, [](char c) { return is_digit(c) || c == '.'; });
    spec.append(" ").append(version->text).append(plain ? ".*" : "");
    return spec;
}

std::string cdt_package(std::string_view spec, const Platform& target, const KeyLookup& value_of) {
    const auto value_or = [&](const char* key, const std::string& otherwise) {
        const Cell* cell = value_of(key);
        return cell != nullptr ? cell->text : otherwise;
    };
    const bool x86 = target.arch == "64" || target.arch == "32";
    const std::string arch = !x86 ? target.arch : target.arch == "64" ? "x86_64" : "i686";
    const std::string_view name = spec.substr(0, spec.find(' '));
    return fmt::format("{}-{}-{}{}", name, value_or("cdt_name", x86 ? "cos6" : "cos7"),
                       value_or("cdt_arch", arch), spec.substr(name.size()));
}

}  // namespace varsolve
