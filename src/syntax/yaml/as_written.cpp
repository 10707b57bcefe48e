#include "syntax/yaml/as_written.hpp"

#include <utility>

#include "syntax/yaml/parse.hpp"

namespace varsolve {

AsWritten::AsWritten(const SourceFile& file) : file_(file) {
    // Each line that is left out costs another reading of the file.
    constexpr std::size_t kMostBytesRead = std::size_t{1} << 20;
    MappedText text = file.mapped_text();
    for (std::size_t read = 0;;) {
        const YamlDocument document = read_yaml(text, file);
        root_ = document.root;
        if (!document.fault) break;
        is_whole_ = false;
        const std::string_view line = file.line(document.fault->finding().where.line);
        if (line.empty() || (read += text.text.size()) > kMostBytesRead) break;
        const std::size_t start = line.data() - file.text().data();
        if (text.text.compare(start, line.size(), line) != 0 || trim(line).empty()) break;
        text.text.replace(start, line.size(), line.size(), ' ');
    }
    for (const Pair& pair : root_->pairs) definitions_[pair.key->text].push_back(&pair);
}

const YamlNode& AsWritten::whole() const {
    if (!is_whole_) parse_yaml(file_);
    return *root_;
}

const std::vector<const AsWritten::Pair*>& AsWritten::definitions(std::string_view key) const {
    static const std::vector<const Pair*> none;
    const auto found = definitions_.find(key);
    return found != definitions_.end() ? found->second : none;
}

const AsWritten::Pair* AsWritten::definition_at(int line) const {
    const auto below = std::ranges::upper_bound(
        root_->pairs, line, {}, [](const Pair& pair) { return pair.key->span.line; });
    return below != root_->pairs.begin() ? &*(below - 1) : nullptr;
}

const AsWritten::Pair* AsWritten::pair_at(int line) const {
    const Pair* found = definition_at(line);
    if (found == nullptr || found->key->span.line == line) return found;
    std::exchange(found, nullptr)->value->visit([&](const YamlNode& node) {
        for (const Pair& pair : node.pairs) {
            if (found == nullptr && pair.key->span.line == line) found = &pair;
        }
    });
    return found;
}

const YamlNode* AsWritten::list_at(int line) const {
    const YamlNode* found = nullptr;
    if (const Pair* definition = definition_at(line)) {
        definition->value->visit([&](const YamlNode& node) {
            const auto is_there = [&](const YamlPtr& item) { return item->span.line == line; };
            if (!node.in_brackets && std::ranges::any_of(node.items, is_there)) found = &node;
        });
    }
    return found;
}

std::string top_key_of(Span span) {
    if (span.file == nullptr) return {};
    const AsWritten::Pair* definition = AsWritten::of(*span.file).definition_at(span.line);
    return definition != nullptr ? definition->key->text : "";
}

std::vector<int> lines_below(int above, const YamlNode& node) {
    std::vector<int> lines;
    for (int number = above + 1; number <= node.span.last_line(); ++number) {
        const std::string_view line = trim(node.span.file->line(number));
        if (!line.empty() && !line.starts_with('#')) lines.push_back(number);
    }
    return lines;
}

}  // namespace varsolve
