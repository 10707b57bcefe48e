#include "smithy/packages/readers.hpp"

namespace varsolve {
namespace {

/// The key behind a call with a quoted language, such as c_compiler for compiler('c').
std::string toolchain_key(std::string_view line) {
    for (const std::string_view kind : {"compiler", "stdlib"}) {
        for (std::size_t at = 0; (at = line.find(kind, at)) != line.npos; ++at) {
            std::string_view rest = trim_left(line.substr(at + kind.size()));
            if (!rest.starts_with('(')) continue;
            rest = trim_left(rest.substr(1));
            if (!rest.starts_with('"') && !rest.starts_with('\'')) continue;
            const std::string_view language = rest.substr(1, rest.find(rest[0], 1) - 1);
            return fmt::format("{}_{}", language, kind);
        }
    }
    return {};
}

}  // namespace

void trace_to_key(JobRequirement& requirement, const OutputPackage& package,
                  const RecipeTarget& target) {
    if (requirement.pin || requirement.span.file == nullptr) return;
    std::string_view line = requirement.span.file->line(requirement.span.line);
    line = line.substr(0, line.find(" #"));
    if (!has_text(line, "{{")) return;
    const auto take = [&](const std::string& key, const Cell& cell) {
        requirement.key = key;
        requirement.pinned_by = cell.span;
    };
    if (std::string key = toolchain_key(line); !key.empty()) {
        const Cell* name = package.value(key);
        if (name == nullptr) name = target.space.value({}, key);
        const std::string stem = name != nullptr ? name->text : key.substr(0, key.rfind('_'));
        if (requirement.name.starts_with(stem + "_")) {
            if (const Cell* version = package.value(key + "_version"))
                take(key + "_version", *version);
            requirement.toolchain = std::move(key);
            return;
        }
    }
    line.remove_prefix(line.find("{{"));
    for (const auto& [key, cell] : package.variant) {
        if (!cell.text.empty() && has_text(requirement.constraint, cell.text) &&
            has_word(line, key))
            return take(key, cell);
    }
}

std::string open_pin(const PinCall& call) {
    if (call.is_reworked) return "the template changes the text of the pin";
    if (!call.is_subpackage) return "pin_compatible takes the version that host gets";
    return "pin_subpackage names no one output of this job";
}

}  // namespace varsolve
