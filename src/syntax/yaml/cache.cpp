#include "syntax/yaml/cache.hpp"

#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

/// Starting libyaml costs as much as a few lines do.
constexpr int kShortestSection = 6;
constexpr std::size_t kCacheBytes = std::size_t{1} << 20;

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
    const auto cut_at = [&](int line) {
        cuts_.resize(std::max<std::size_t>(cuts_.size(), line + 1));
        cuts_[line] = true;
    };
    most_pairs_ = root.pairs.size() + root.pairs.size() / 8;
    int last = root.span.line;
    for (const auto& [key, value] : root.pairs) {
        if (key->span.line >= last + kShortestSection) cut_at(last = key->span.line);
        if (key->text != "outputs") continue;
        for (const YamlPtr& item : value->items) cut_at(item->span.line);
        last = -kShortestSection;
    }
    // A Jinja loop gives several lines one number, and then no number tells whose a key is.
    if (root.find("outputs") != nullptr ||
        std::ranges::adjacent_find(text.lines, std::greater_equal{}) != text.lines.end())
        return;
    auto pair = root.pairs.begin();
    for (const Section& section : sections_of(text)) {
        YamlNode own{.kind = root.kind};
        while (pair != root.pairs.end() && pair->key->span.line <= section.lines.back())
            own.pairs.push_back(*pair++);
        slot_of(section).document = {std::make_shared<YamlNode>(std::move(own)), std::nullopt, 0};
    }
}

std::vector<YamlCache::Section> YamlCache::sections_of(const MappedText& text) const {
    const std::string_view whole = text.text;
    std::vector<Section> sections;
    sections.reserve(most_pairs_);
    const int* line = text.lines.data();
    for (std::size_t start = 0; start < whole.size(); ++line) {
        const std::size_t end = std::min(whole.find('\n', start), whole.size() - 1) + 1;
        if (sections.empty() || (*line < std::ssize(cuts_) && cuts_[*line]))
            sections.push_back({whole.substr(start, 0), {line, 0}});
        Section& last = sections.back();
        last = {{last.text.data(), last.text.size() + end - start}, {last.lines.data(), line + 1}};
        start = end;
    }
    return sections;
}

YamlCache::ParsedSection& YamlCache::slot_of(const Section& section) {
    const std::size_t hash = std::hash<std::string_view>()(section.text) + section.lines[0];
    for (auto [known, last] = parsed_.equal_range(hash); known != last; ++known) {
        const MappedText& text = known->second.text;
        if (text.text == section.text && std::ranges::equal(text.lines, section.lines))
            return known->second;
    }
    bytes_ += section.text.size() + section.lines.size_bytes();
    MappedText copy{std::string(section.text), {section.lines.begin(), section.lines.end()}};
    return parsed_.emplace(hash, ParsedSection{std::move(copy)})->second;
}

YamlPtr YamlCache::join_sections(const MappedText& text) {
    if (bytes_ > kCacheBytes) parsed_.clear();
    if (parsed_.empty()) bytes_ = 0;
    const auto root = std::make_shared<YamlNode>(YamlNode{.kind = YamlNode::Kind::Mapping});
    root->pairs.reserve(most_pairs_);
    // The list that sections of items are adding to, and the column of its dashes.
    std::shared_ptr<YamlNode> list;
    std::size_t column = 0;
    for (const Section& section : sections_of(text)) {
        auto& [copy, read] = slot_of(section);
        if (!read.root) read = read_yaml(copy, file_, &scalars_);
        if (read.fault || !read.block_column) return nullptr;
        if (read.root->is_mapping() && read.block_column == 0U) {
            root->pairs.insert(root->pairs.end(), read.root->pairs.begin(), read.root->pairs.end());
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
