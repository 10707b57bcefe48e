#include "explain/unread.hpp"

#include <fmt/core.h>

#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {
namespace {

/// A value as the file has it before any selector applies.
struct WrittenValue {
    Cell cell;
    Span key;
    /// The outermost `if` around it, in variants.yaml.
    Span condition;
};

void collect_written(const YamlNode& node, const Wanted& wanted, WrittenValue around,
                     std::vector<WrittenValue>& found) {
    if (node.is_scalar() && wanted.matches(node.text)) {
        found.push_back({{node.text, node.span}, around.key, around.condition});
    }
    for (const YamlPtr& item : node.items) collect_written(*item, wanted, around, found);
    if (const YamlNode* condition = node.find("if")) {
        if (around.condition.file == nullptr) around.condition = condition->span;
        collect_written(node["then"], wanted, around, found);
        collect_written(node["else"], wanted, around, found);
    }
}

std::vector<WrittenValue> written_values(const SourceFile& file, const Wanted& wanted) {
    if (!has_text(file.text(), wanted.key) || !has_text(file.text(), wanted.value)) return {};
    YamlPtr root;
    try {
        root = parse_yaml(file);
    } catch (const Error&) {
        // A file need be YAML only once its selectors have applied.
        return {};
    }
    std::vector<WrittenValue> found;
    if ((*root)["__migrator"]["operation"].text == "key_remove") return found;
    for (const auto& [key, value] : root->pairs) {
        if (key->text == wanted.key) collect_written(*value, wanted, {.key = key->span}, found);
    }
    return found;
}

std::optional<Finding> deselected_at(Span line, const Names& names, const Wanted& wanted,
                                     const Cell& asked) {
    const SelectorLine parts = split_selector(line.file->line(line.line));
    if (parts.selector.empty()) return std::nullopt;
    const std::string selector(parts.selector);
    if (!parts.commented && has_text(selector, asked.text)) {
        return make_answer("selector", wanted, "is in a list that conda-build reads as a selector",
                           {line, selector, "write one `- value` on each line instead"}, &asked);
    }
    if (evaluate_selector(selector, names, line)) return std::nullopt;
    return make_answer("selector", wanted, "is kept off by a selector",
                       {line, selector, "false here"}, &asked);
}

}  // namespace

std::optional<Finding> lost_to_selector(const SourceFile& file, const PlatformMatrix& platform,
                                        const Wanted& wanted) {
    const SelectorNames names(platform.platform, platform.environment);
    for (const WrittenValue& value : written_values(file, wanted)) {
        if (value.condition.file != nullptr) {
            return make_answer("selector", wanted, "is kept off by a condition",
                               {value.condition, {}, "its branch is not taken here"}, &value.cell);
        }
        if (file.name() == "variants.yaml") continue;
        for (const Span line : {value.cell.span, value.key}) {
            if (auto answer = deselected_at(line, names, wanted, value.cell)) return answer;
        }
    }
    return std::nullopt;
}

std::optional<Finding> lost_with_migrator(const Matrix& matrix, const Wanted& wanted) {
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied && !written_values(*choice.applied, wanted).empty()) continue;
        const auto written = written_values(*choice.local, wanted);
        if (written.empty()) continue;
        const Cell& asked = written.front().cell;
        Finding answer =
            make_answer("migrator-not-applied", wanted,
                        fmt::format("is in {}, which is not applied", choice.local->path()),
                        {asked.span, "", "asked for here"}, nullptr);
        answer.notes.push_back(
            choice.applied ? file_in_words(*choice.applied) +
                                 " applies in its place, unless the feedstock's copy sets use_local"
                           : "the pinning has no migration of that name and timestamp, so it "
                             "counts as finished");
        return answer;
    }
    return std::nullopt;
}

Strings migrations_offering(const Matrix& matrix, const Wanted& wanted) {
    Strings names;
    if (!matrix.inputs.pinning) return names;
    for (const FilePtr& file : matrix.inputs.pinning->migrators) {
        const bool joined = std::ranges::count(matrix.migrators, file, &MigratorChoice::global) > 0;
        if (!joined && !written_values(*file, wanted).empty()) names.emplace_back(file->name());
    }
    return names;
}

}  // namespace varsolve
