#include "report/gpu.hpp"

#include <nlohmann/json.hpp>

#include "report/style.hpp"

namespace varsolve {
namespace {

Style::Ink fit_ink(GpuFit::Kind kind) {
    if (kind == GpuFit::Kind::Native) return Style::Ink::Green;
    if (kind == GpuFit::Kind::Ptx) return Style::Ink::Yellow;
    return kind == GpuFit::Kind::No ? Style::Ink::Red : Style::Ink::Dim;
}

}  // namespace

std::string stacks_text(const Stacks& stacks, const std::string& gpu, const Style& style) {
    if (stacks.stacks.empty()) return "";
    Strings headings = stacks.names;
    if (!gpu.empty()) headings.insert(headings.end(), {gpu, ""});
    Table table(headings);
    for (const Stack& stack : stacks.stacks) {
        Table::Fields row(stacks.names.size(), {"unknown", Style::Ink::Dim});
        for (const auto& [name, version] : stack.versions) {
            row[std::ranges::find(stacks.names, name) - stacks.names.begin()] = {version};
        }
        if (!gpu.empty()) {
            row.emplace_back(std::string(to_string(stack.gpu.kind)), fit_ink(stack.gpu.kind));
            row.emplace_back(stack.gpu.reason);
        }
        table.add_fields(std::move(row));
    }
    return table.str(style, 0);
}

void to_json(Json& json, const Stack& stack) {
    json = {{"versions", Json::object()},
            {"gpu", to_string(stack.gpu.kind)},
            {"reason", stack.gpu.reason}};
    for (const auto& [name, version] : stack.versions) json["versions"][name] = version;
}

}  // namespace varsolve
