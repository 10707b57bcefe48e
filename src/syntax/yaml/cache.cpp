#include "syntax/yaml/cache.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "syntax/yaml/simple_yaml.hpp"

namespace varsolve {
namespace {

/// Small neighbouring blocks are parsed together if they start in the same run of this many lines
/// of the file, which keeps the cuts in the same places from one text to the next.
constexpr int kLinesTogether = 24;
constexpr std::size_t kSmallBlock = 8;
constexpr int kDeepestCut = 8;
constexpr std::size_t kCacheBytes = std::size_t{16} << 20;

/// The key of a line that starts `key:` with a plain word; otherwise empty.
std::string_view plain_key(std::string_view content) {
    const std::string_view word = first_word(content);
    const bool plain =
        word.size() > 1 && word.ends_with(':') && is_word(word[0]) &&
        std::all_of(word.begin(), word.end() - 1, [](char c) { return is_word(c) || c == '-'; });
    return plain ? word.substr(0, word.size() - 1) : std::string_view();
}

/// An alias ties blocks together, and its cost must be counted over the whole text.
bool may_have_anchor(std::string_view text) {
    for (std::size_t at = 0; (at = text.find('&', at)) != std::string_view::npos; ++at) {
        const bool starts_word =
            at == 0 || is_space(text[at - 1]) || has_text("[{,:", text.substr(at - 1, 1));
        const std::string_view name = first_word(text.substr(at, 100)).substr(1);
        if (starts_word && !name.empty() && name != "&") return true;
    }
    return false;
}

/// White space that `trim` drops, but that YAML does not take for indentation.
bool has_other_space(std::string_view text) {
    return has_text(text, "\f") || has_text(text, "\v") || has_text(text, "\n\t") ||
           text.starts_with('\t');
}

}  // namespace

class YamlCache::Blocks {
public:
    Blocks(YamlCache& cache, const MappedText& source)
        : cache_(cache), text_(source.text), numbers_(source.lines), lines_(split_lines(text_)) {}

    /// Null if a block does not stand on its own.
    YamlPtr parse_all() {
        if (lines_.empty() || lines_.size() > numbers_.size()) return nullptr;
        may_cut_ = !may_have_anchor(text_) && !has_other_space(text_);
        try {
            return parse(0, lines_.size(), 0);
        } catch (const Error&) {
            if (!may_cut_) throw;
            return nullptr;
        }
    }

private:
    using Starts = std::vector<std::size_t>;

    std::string_view slice(std::size_t from, std::size_t to) const {
        return {lines_[from].data(),
                to < lines_.size() ? lines_[to].data() : text_.data() + text_.size()};
    }

    YamlPtr parse(std::size_t from, std::size_t to, int depth) {
        std::string key(slice(from, to));
        key.append(reinterpret_cast<const char*>(&numbers_[from]), (to - from) * sizeof(int));
        if (const auto found = cache_.parsed_.find(key); found != cache_.parsed_.end())
            return found->second;
        YamlPtr node = may_cut_ && to - from > kSmallBlock && depth < kDeepestCut
                           ? cut(from, to, depth)
                           : nullptr;
        if (!node) {
            node =
                parse_yaml({std::string(slice(from, to)), {&numbers_[from], &numbers_[to - 1] + 1}},
                           cache_.file_);
        }
        cache_.bytes_ += key.size();
        return cache_.parsed_[std::move(key)] = node;
    }

    /// The lines that start the entries of a block mapping or sequence; none for anything else.
    Starts entry_starts(std::size_t from, std::size_t to) const {
        Starts starts;
        std::size_t indent = 0;
        bool sequence = false;
        for (std::size_t row = from; row < to; ++row) {
            const std::size_t margin = lines_[row].find_first_not_of(' ');
            if (margin == std::string_view::npos) continue;
            const std::string_view content = lines_[row].substr(margin);
            if (starts.empty()) {
                indent = margin;
                sequence = is_sequence_item(content);
            }
            if (margin > indent || (!sequence && margin == indent && is_sequence_item(content)))
                continue;
            if (margin < indent ||
                (sequence ? !is_sequence_item(content) : plain_key(content).empty()))
                return {};
            starts.push_back(row);
        }
        return starts;
    }

    YamlPtr cut(std::size_t from, std::size_t to, int depth) {
        const Starts starts = entry_starts(from, to);
        if (starts.empty()) return nullptr;
        if (starts.size() == 1) return descend(starts[0], to, depth);
        Starts cuts{starts[0]};
        for (std::size_t i = 1; i < starts.size(); ++i) {
            const std::size_t end = i + 1 < starts.size() ? starts[i + 1] : to;
            if (numbers_[starts[i]] / kLinesTogether != numbers_[cuts.back()] / kLinesTogether ||
                end - starts[i] > kSmallBlock) {
                cuts.push_back(starts[i]);
            }
        }
        if (cuts.size() == 1) return nullptr;
        cuts.push_back(to);
        auto whole = std::make_shared<YamlNode>(*parse(cuts[0], cuts[1], depth + 1));
        for (std::size_t i = 1; i + 1 < cuts.size(); ++i) {
            const YamlPtr part = parse(cuts[i], cuts[i + 1], depth + 1);
            whole->items.insert(whole->items.end(), part->items.begin(), part->items.end());
            whole->pairs.insert(whole->pairs.end(), part->pairs.begin(), part->pairs.end());
        }
        return whole;
    }

    /// One entry whose value is a block of its own: `key:` above it, or `- ` before its first key.
    YamlPtr descend(std::size_t row, std::size_t to, int depth) {
        const std::string_view content = trim(lines_[row]);
        auto node = std::make_shared<YamlNode>();
        node->span = {&cache_.file_, numbers_[row]};
        if (is_sequence_item(content)) {
            if (plain_key(content.substr(1)).empty()) return nullptr;
            char& dash = text_[content.data() - text_.data()];
            dash = ' ';
            node->kind = YamlNode::Kind::Sequence;
            if (!entry_starts(row, to).empty()) node->items.push_back(parse(row, to, depth + 1));
            dash = '-';
            return node->items.empty() ? nullptr : node;
        }
        const std::string_view key = plain_key(content);
        if (key.size() + 1 != content.size() || to_lower(key) == "null" ||
            entry_starts(row + 1, to).empty()) {
            return nullptr;
        }
        node->kind = YamlNode::Kind::Mapping;
        node->pairs.push_back({std::make_shared<YamlNode>(YamlNode{YamlNode::Kind::Scalar, false,
                                                                   node->span, std::string(key)}),
                               parse(row + 1, to, depth + 1)});
        return node;
    }

    YamlCache& cache_;
    std::string text_;
    const std::vector<int>& numbers_;
    std::vector<std::string_view> lines_;
    bool may_cut_ = false;
};

YamlPtr YamlCache::parse(const MappedText& text) {
    // The parser counts the nodes of one block at a time.
    if (text.lines.size() > limits::kYamlNodes) throw too_many_yaml_nodes({&file_, 1});
    const std::lock_guard lock(mutex_);
    if (bytes_ > kCacheBytes) {
        parsed_.clear();
        bytes_ = 0;
    }
    const YamlPtr node = Blocks(*this, text).parse_all();
    return node ? node : parse_yaml(text, file_);
}

}  // namespace varsolve
