#include "rerender/job_list.hpp"

#include <utility>

#include "edit/text_edit.hpp"
#include "smithy/jobs/job_file.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

std::size_t indent_at(const SourceFile& file, int line) {
    return file.line(line).size() - trim_left(file.line(line)).size();
}

/// Nothing unless each field starts a line of its own, and holds a scalar or a list of them.
std::optional<ListEntry> read_entry(const YamlNode& node, const SourceFile& file) {
    if (!node.is_mapping() || node.in_brackets || !node["CONFIG"].is_scalar()) return std::nullopt;
    ListEntry entry{node["CONFIG"].text, {}, node.pairs[0].key->span.line};
    for (const auto& [key, value] : node.pairs) {
        ListField& field = entry.fields.emplace_back(ListField{key->text});
        if (key->quoted || value->span.line < key->span.line) return std::nullopt;
        for (const YamlNode* item : value->as_list()) {
            if (!item->is_scalar()) return std::nullopt;
            field.values.push_back(item->text);
        }
        field.text = file.line(key->span.line).substr(key->span.column - 1);
        for (int line = key->span.line + 1; line <= value->span.last_line(); ++line)
            field.text.append("\n").append(file.line(line));
    }
    return entry;
}

/// PyYAML writes a longer key after a `?`.
constexpr std::size_t kLongestPlainKey = 122;

}  // namespace

const ListField* ListEntry::find(std::string_view key) const {
    const auto found = std::ranges::find(fields, key, &ListField::key);
    return found != fields.end() ? &*found : nullptr;
}

std::string ListEntry::value(std::string_view key) const {
    const ListField* field = find(key);
    return field != nullptr && !field->values.empty() ? field->values[0] : "";
}

std::optional<JobList> JobList::read(const FilePtr& file, std::string os) {
    const YamlDocument document = read_yaml(file->mapped_text(), *file);
    if (document.fault) return std::nullopt;
    const YamlNode& jobs = (*document.root)["jobs"];
    const bool is_azure = !os.empty();
    if (is_azure && jobs.items.size() != 1) return std::nullopt;
    const YamlNode& strategy = (is_azure ? *jobs.items[0] : jobs["build"])["strategy"];
    const YamlNode& matrix = is_azure ? strategy["matrix"] : strategy["matrix"]["include"];
    std::vector<YamlNode::Pair> nodes = matrix.pairs;
    for (const YamlPtr& item : matrix.items) nodes.push_back({item, item});
    if (nodes.empty() || matrix.in_brackets || matrix.is_mapping() != is_azure) return std::nullopt;

    JobList list;
    list.file = file;
    list.os = std::move(os);
    list.first_line_ = nodes[0].key->span.line;
    for (const auto& [name, node] : nodes) {
        auto entry = read_entry(*node, *file);
        if (!entry || (is_azure && name->text != entry->name)) return std::nullopt;
        // A comment among the entries would be lost when they are written again.
        for (int line = list.last_line_ + 1; list.last_line_ > 0 && line < name->span.line;
             ++line) {
            if (!trim(file->line(line)).empty()) return std::nullopt;
        }
        for (const auto& [key, value] : node->pairs) {
            if (trim_left(file->line(key->span.line - 1)).starts_with('#') &&
                key->span.line > list.first_line_)
                return std::nullopt;
            list.last_line_ = std::max(key->span.line, value->span.last_line());
        }
        list.entries.push_back(std::move(*entry));
    }
    list.matrix_indent_ = strategy.find_pair("matrix")->key->span.column - 1;
    list.entry_indent_ = indent_at(*file, list.first_line_);
    list.field_indent_ = nodes[0].value->pairs[0].key->span.column - 1;
    if (!is_azure && file->line(list.first_line_)[list.entry_indent_] != '-') return std::nullopt;
    if (const auto* most = is_azure ? strategy.find_pair("maxParallel") : nullptr) {
        list.max_parallel = parse_integer(most->value->text);
        list.max_parallel_line_ = most->key->span.line;
    }
    return list;
}

FileChange JobList::written() const {
    const std::string indent(entry_indent_, ' ');
    Strings lines;
    for (const ListEntry& entry : entries) {
        std::string lead = indent + (os.empty() ? "-" : "");
        if (!os.empty() && entry.name.size() > kLongestPlainKey) {
            lines.push_back(fmt::format("{}? {}", indent, scalar_text(entry.name)));
            lead += ':';
        } else if (!os.empty()) {
            lines.push_back(fmt::format("{}{}:", indent, scalar_text(entry.name)));
        }
        for (const ListField& field : entry.fields) {
            lead.resize(field_indent_, ' ');
            lines.push_back(std::exchange(lead, {}) + field.text);
        }
    }
    Strings most;
    if (max_parallel)
        most.push_back(
            fmt::format("{}maxParallel: {}", std::string(matrix_indent_, ' '), *max_parallel));
    TextEdits edits;
    if (max_parallel_line_ > 0) {
        edits.push_back(TextEdit::replace_line(*file, max_parallel_line_, most));
    } else {
        append(lines, std::move(most));
    }
    edits.push_back(TextEdit::insert_lines(*file, first_line_, lines));
    edits.back().span.end_line = last_line_ + 1;
    return apply_edits(*file, std::move(edits));
}

}  // namespace varsolve
