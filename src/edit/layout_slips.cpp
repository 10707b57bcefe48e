#include "edit/layout_slips.hpp"

#include <map>

#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

/// Where lists lie inside lists, or keys inside keys, another depth would be YAML too.
bool has_one_depth(const OutlineLine& line) {
    const OutlineLine* parent = line.parent;
    if (line.previous != nullptr && line.previous->number == line.number - 1 &&
        line.next != nullptr && line.next->number == line.number + 1)
        return true;
    if (!line.is_item) return is_one_of(line.key, {"skip", "noarch", "host"});
    return parent != nullptr && !parent->is_item && !is_one_of(parent->key, {"then", "else"}) &&
           !line.path().starts_with("zip_keys") &&
           (line.previous == nullptr || line.previous->key.empty());
}

class LayoutSlips {
public:
    explicit LayoutSlips(const SourceFile& file) : file_(file) {
        const auto& lines = Outline::of(file).lines();
        std::map<int, Block> blocks;
        for (auto line = lines.begin(); line != lines.end(); ++line) {
            blocks[line->parent != nullptr ? line->parent->number : 0].push_back(&*line);
            check_punctuation(*line, line + 1 != lines.end() ? &line[1] : nullptr);
            if (line->parent != nullptr && !line->parent->is_item && !has_text(line->indent, "\t"))
                ++steps_[{line->is_item, line->indent.size() - line->parent->indent.size()}];
        }
        for (const auto& [opener, block] : blocks) check_indents(block);
        std::ranges::stable_sort(found, {}, [](const Slip& slip) { return slip.where.line; });
        // A slip does not keep its file alive, or the file would never go.
        for (Slip& slip : found) slip.where.owned_file = nullptr;
    }

    std::vector<Slip> found;

private:
    using Block = std::vector<const OutlineLine*>;

    void add(const OutlineLine& line, std::string remark, std::string_view what, std::string text) {
        const Span span = Span::of(file_, line.number, line.content);
        found.push_back({{span, std::move(remark)},
                         fmt::format("add the {} at {}", what, span.str()),
                         {{span, std::move(text)}}});
    }

    void check_punctuation(const OutlineLine& line, const OutlineLine* next) {
        const std::string_view text = line.content;
        if (line.is_item && line.key.empty() && (text.ends_with("\",") || text.ends_with("',"))) {
            const Span comma = Span::of(file_, line.number, text.substr(text.size() - 1));
            found.push_back(
                {{comma, "a stray comma"}, "delete the comma at " + comma.str(), {{comma}}});
        }
        if (line.is_item || (!line.key.empty() && text[0] != '-')) return;
        const OutlineLine* before = line.previous;
        const bool is_deeper = before != nullptr && line.indent.size() > before->indent.size();
        const std::size_t word = std::ranges::find_if_not(text, is_word) - text.begin();
        const bool is_followed = next != nullptr && (next->indent.size() > line.indent.size() ||
                                                     (next->is_item && line.parent == nullptr));
        if (text[0] == '-') {
            if (!is_deeper && !text.starts_with("--"))
                add(line, "no space after the dash", "space after the dash",
                    fmt::format("- {}", text.substr(1)));
        } else if (word == text.size() && is_followed && !is_deeper) {
            add(line, "no colon", "colon", fmt::format("{}:", text));
        } else if (const OutlineLine* item = before != nullptr ? before : line.next;
                   item != nullptr && item->is_item && item->key.empty() &&
                   item->indent.size() >= line.indent.size()) {
            add(line, "no dash", "dash", fmt::format("- {}", text));
        } else if (is_deeper && before->is_item && before->key.empty() && !has_text(text, " ") &&
                   is_word(text[0])) {
            const Span whole = Span::of(file_, line.number, {line.indent.data(), text.end()});
            found.push_back({{Span::of(file_, line.number, text), "no dash"},
                             "add the dash at " + whole.str(),
                             {{whole, fmt::format("{}- {}", before->indent, text)}}});
        } else if (word > 0 && text.substr(word).starts_with(':') && !is_deeper) {
            add(line, "no space after the colon", "space after the colon",
                fmt::format("{}: {}", text.substr(0, word),
                            replace_all(text.substr(word + 1), "\u00A0", "")));
        }
    }

    /// The indent that most of the lines have. Between equals, the rest of the file decides.
    std::size_t usual_indent(const Block& lines) {
        const OutlineLine& first = *lines[0];
        const std::size_t base = first.parent != nullptr ? first.parent->indent.size() : 0;
        if (first.parent == nullptr && first.indent.empty()) return 0;
        std::map<std::size_t, int> counts;
        for (const OutlineLine* line : lines) {
            if (!has_text(line->indent, "\t")) ++counts[line->indent.size()];
        }
        if (counts.empty()) return base + 2;
        return std::ranges::max_element(
                   counts, {},
                   [&](const auto& count) {
                       return std::pair(count.second, steps_[{first.is_item, count.first - base}]);
                   })
            ->first;
    }

    void check_indents(const Block& block) {
        const bool is_list = block[0]->is_item;
        Block alike;
        for (const OutlineLine* line : block) {
            if (is_list ? line->is_item : !line->is_item && !line->key.empty()) {
                alike.push_back(line);
            } else if (is_list && !line->key.empty() && line->previous->is_item &&
                       line->previous->key.empty() && line->parent != nullptr) {
                found.push_back(reindent(file_, line->number, line->parent->indent.size(),
                                         "a key among the items of a list"));
            }
        }
        if (alike.empty()) return;
        const std::size_t usual = usual_indent(alike);
        for (const OutlineLine* line : alike) {
            if (has_text(line->indent, "\t")) {
                found.push_back(reindent(file_, line->number, usual, "indented with a tab"));
            } else if (line->indent.size() != usual) {
                found.push_back(
                    reindent(file_, line->number, usual, "indented unlike its neighbours"));
            }
        }
    }

    const SourceFile& file_;
    /// How often items, and keys, stand so far to the right of their parent.
    std::map<std::pair<bool, std::size_t>, int> steps_;
};

}  // namespace

const std::vector<Slip>& layout_slips(const SourceFile& file) {
    return file.attached<LayoutSlips>().found;
}

Edits undo_layout_near(Span failure) {
    constexpr std::size_t kMostTried = 4;
    std::vector<const Slip*> slips;
    for (const Slip& slip : layout_slips(*failure.file)) slips.push_back(&slip);
    std::ranges::stable_sort(
        slips, {}, [&](const Slip* slip) { return std::abs(slip->where.line - failure.line); });
    slips.resize(std::min(slips.size(), kMostTried));
    Edits edits;
    for (const Slip* slip : slips) edits.push_back(slip->edit());
    return edits;
}

Slip reindent(const SourceFile& file, int line, std::size_t columns, std::string remark) {
    const OutlineLine& read = *Outline::of(file).at(line);
    const Span content = Span::of(file, line, read.content);
    return {{content, std::move(remark)},
            columns == 0 ? "take the indent off " + content.str()
                         : fmt::format("indent {} by {}", content.str(), counted(columns, "space")),
            {{Span::of(file, line, read.indent), std::string(columns, ' ')}},
            has_one_depth(read)};
}

}  // namespace varsolve
