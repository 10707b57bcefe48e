#include "smithy/variants/live_migrators.hpp"

#include <unordered_map>

#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

std::optional<Cell> header_cell(const YamlNode* node) {
    if (node == nullptr) return std::nullopt;
    return Cell{node->text, node->span};
}

bool same_cell(const std::optional<Cell>& left, const std::optional<Cell>& right) {
    return left && right ? left->text == right->text : !left && !right;
}

FilePtr applied_copy(const MigratorChoice& choice) {
    const auto& local = choice.local->attached<MigratorHeader>();
    if (local.use_local || !local.timestamp) return choice.local;
    if (!choice.global) return nullptr;
    if (choice.global->text() == choice.local->text()) return choice.global;
    const auto& global = choice.global->attached<MigratorHeader>();
    if (!same_cell(local.timestamp, global.timestamp)) return nullptr;
    return same_cell(local.number, global.number) ? choice.global : choice.local;
}

}  // namespace

MigratorHeader::MigratorHeader(const SourceFile& file) {
    const YamlNode& root = AsWritten::of(file).whole();
    const YamlNode& directives = root["__migrator"];
    timestamp = header_cell(root.find("migrator_ts"));
    number = header_cell(directives.find("migration_number"));
    if (to_lower(directives["use_local"].text) == "true")
        use_local = header_cell(directives.find_pair("use_local")->key.get());
}

std::vector<MigratorChoice> choose_migrators(const Inputs& inputs) {
    const bool has_migrations = inputs.pinning && inputs.pinning->has_migrations;
    std::unordered_map<std::string_view, const FilePtr*> open;
    if (has_migrations && !inputs.migrators.empty()) {
        for (const FilePtr& global : inputs.pinning->migrators)
            open.emplace(global->name(), &global);
    }
    std::vector<MigratorChoice> choices;
    for (const FilePtr& local : inputs.migrators) {
        MigratorChoice& choice = choices.emplace_back(MigratorChoice{local, nullptr, local});
        if (!has_migrations) continue;
        if (const auto global = open.find(local->name()); global != open.end())
            choice.global = *global->second;
        choice.applied = applied_copy(choice);
    }
    return choices;
}

}  // namespace varsolve
