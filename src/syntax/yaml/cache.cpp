#include "syntax/yaml/cache.hpp"

#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

/// Starting libyaml costs as much as a few lines do.
constexpr int kShortestSection = 6;
constexpr std::size_t kCacheBytes = std::size_t{1} << 20;

std::string key_of(const MappedText& section) {
    const auto* numbers = reinterpret_cast<const char*>(section.lines.data());
    return std::string(section.text).append(numbers, section.lines.size() * sizeof(int));
}

}  // namespace

YamlPtr YamlCache::parse(const MappedText& text) {
    if (text.text.size() > kCacheBytes) return parse_yaml(text, file_);
    const std::lock_guard lock(mutex_);
    if (YamlPtr root = cuts_.empty() ? nullptr : join_sections(text)) return root;
    const YamlDocument whole = read_yaml(text, file_);
    if (whole.fault) return parse_yaml(text, file_);
    if (cuts_.empty() && whole.block_column == 0U) learn_cuts(text, *whole.root);
    return whole.root;
}

void YamlCache::learn_cuts(const MappedText& text, const YamlNode& root) {
    int last = root.span.line;
    for (const auto& [key, value] : root.pairs) {
        if (key->span.line >= last + kShortestSection) cuts_.insert(last = key->span.line);
        if (key->text != "outputs") continue;
        for (const YamlPtr& item : value->items) cuts_.insert(item->span.line);
        last = -kShortestSection;
    }
    // A Jinja loop gives several lines one number, and then no number tells whose a key is.
    if (root.find("outputs") != nullptr ||
        std::ranges::adjacent_find(text.lines, std::greater_equal{}) != text.lines.end())
        return;
    auto pair = root.pairs.begin();
    for (const MappedText& section : sections_of(text)) {
        YamlNode own{.kind = root.kind};
        while (pair != root.pairs.end() && pair->key->span.line <= section.lines.back())
            own.pairs.push_back(*pair++);
        parsed_[key_of(section)] = {std::make_shared<YamlNode>(std::move(own)), std::nullopt, 0};
    }
}

std::vector<MappedText> YamlCache::sections_of(const MappedText& text) const {
    std::vector<MappedText> sections;
    auto line = text.lines.begin();
    for (const std::string_view row : split_lines(text.text)) {
        if (sections.empty() || cuts_.contains(*line)) sections.emplace_back();
        sections.back().text.append(text.text, row.data() - text.text.data(), row.size() + 1);
        sections.back().lines.push_back(*line++);
    }
    return sections;
}

YamlPtr YamlCache::join_sections(const MappedText& text) {
    if (bytes_ > kCacheBytes) parsed_.clear();
    if (parsed_.empty()) bytes_ = 0;
    const auto root = std::make_shared<YamlNode>(YamlNode{.kind = YamlNode::Kind::Mapping});
    // The list that sections of items are adding to, and the column of its dashes.
    std::shared_ptr<YamlNode> list;
    std::size_t column = 0;
    for (const MappedText& section : sections_of(text)) {
        std::string key = key_of(section);
        if (!parsed_.contains(key))
            bytes_ += parsed_.emplace(key, read_yaml(section, file_)).first->first.size();
        const YamlDocument& read = parsed_.at(key);
        if (read.fault || !read.block_column) return nullptr;
        if (read.root->is_mapping() && read.block_column == 0U) {
            append(root->pairs, read.root->pairs);
            list = nullptr;
        } else if (!read.root->is_sequence() || root->pairs.empty()) {
            return nullptr;
        } else if (list && column == read.block_column) {
            append(list->items, read.root->items);
            list->span.extend_to(read.root->span);
        } else if (YamlPtr& value = root->pairs.back().value;
                   value->is_null() && value->text.empty()) {
            value = list = std::make_shared<YamlNode>(*read.root);
            column = *read.block_column;
        } else {
            return nullptr;
        }
    }
    if (root->pairs.empty()) return nullptr;
    root->span = root->pairs.front().key->span;
    root->span.extend_to(root->pairs.back().value->span);
    return root;
}

}  // namespace varsolve
