#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

bool starts_item(std::string_view text) {
    return text.starts_with('-') && (text.size() == 1 || is_space(text[1]));
}

OutlineLine split_outline_line(std::string_view text, int number) {
    OutlineLine line{number, text.substr(0, text.size() - trim_left(text).size())};
    line.comment = comment_in(text);
    line.value = line.content = trim(text.substr(0, text.size() - line.comment.size()));
    line.is_item = starts_item(line.content);
    if (line.is_item) line.value = trim_left(line.content.substr(1));
    const auto length =
        std::ranges::find_if(line.value, [](char c) { return !is_word(c) && c != '-'; }) -
        line.value.begin();
    const std::string_view rest = trim_left(line.value.substr(length));
    if (length > 0 && rest.starts_with(':') && (rest.size() == 1 || is_space(rest[1]))) {
        line.key = line.value.substr(0, length);
        line.value = trim_left(rest.substr(1));
    }
    return line;
}

/// What closes the Jinja that the line leaves open; empty if it leaves none.
std::string_view open_jinja(std::string_view text) {
    for (const auto& [opener, closer] : {std::pair("{%", "%}"), {"{#", "#}"}, {"{{", "}}"}}) {
        const std::size_t last = text.rfind(opener);
        if (last != text.npos && text.find(closer, last) == text.npos &&
            !text.substr(0, last).ends_with('$'))
            return closer;
    }
    return {};
}

/// The Jinja blocks that are open at a line.
struct JinjaBlocks {
    /// `if` and `for`, whose lines are the file's own.
    int branches = 0;
    /// Macros and `set` blocks, whose lines stand wherever they are used.
    int definitions = 0;

    void read(std::string_view line) {
        for (std::size_t at = 0; (at = line.find("{%", at)) != line.npos;) {
            const std::size_t start = at + 2;
            at = line.find("%}", start);
            std::string_view statement = line.substr(start, at - start);
            if (statement.starts_with('-') || statement.starts_with('+'))
                statement.remove_prefix(1);
            const std::string_view word = first_word(statement);
            if (is_one_of(word, {"if", "for"})) ++branches;
            if (word.starts_with("endif") || word.starts_with("endfor")) --branches;
            if (word == "macro" || (word == "set" && !has_text(statement, "="))) ++definitions;
            if (word.starts_with("endmacro") || word.starts_with("endset")) --definitions;
        }
    }
};

/// A key with its value below it, or an item that holds a list.
struct OpenBlock {
    const OutlineLine* line = nullptr;
    std::size_t column = 0;
    OutlineLine* last = nullptr;

    bool holds(const OutlineLine& other) const {
        return other.indent.size() > column || has_text(other.indent, "\t") ||
               (other.indent.size() == column && other.content.starts_with('-') &&
                !line->key.empty());
    }
};

}  // namespace

std::string_view comment_in(std::string_view line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const bool starts_word = at == 0 || is_space(line[at - 1]);
        if (quote != 0) {
            if (line[at] == quote) quote = 0;
        } else if (starts_word && line[at] == '#') {
            return line.substr(at);
        } else if (starts_word && (line[at] == '"' || line[at] == '\'') &&
                   line.find(line[at], at + 1) != line.npos) {
            quote = line[at];
        }
    }
    return {};
}

std::string OutlineLine::path() const {
    std::string result;
    for (const OutlineLine* above = parent; above != nullptr; above = above->parent) {
        if (!is_one_of(above->key, {"", "then", "else"}))
            result.insert(0, result.empty() ? "" : "/").insert(0, above->key);
    }
    return result;
}

Outline::Outline(const SourceFile& file) {
    constexpr std::size_t kDeepest = 100;
    std::vector<OpenBlock> open(1);
    std::string_view jinja_closer;
    JinjaBlocks blocks;
    std::size_t text_column = SIZE_MAX;
    int number = 0;
    for (const std::string_view text : file.lines()) {
        OutlineLine read = split_outline_line(text, ++number);
        read.is_in_branch = blocks.branches > 0;
        blocks.read(read.content);
        if (!jinja_closer.empty()) {
            if (has_text(text, jinja_closer)) jinja_closer = {};
            continue;
        }
        if (read.content.empty() || read.indent.size() > text_column) continue;
        jinja_closer = open_jinja(read.content);
        if (blocks.definitions > 0 || read.content.starts_with("{%") ||
            read.content.starts_with("{#") || is_one_of(read.content, {"---", "..."}))
            continue;
        while (open.size() > 1 && !open.back().holds(read)) open.pop_back();
        read.parent = open.back().line;
        read.previous = open.back().last;
        OutlineLine& line = lines_.emplace_back(read);
        if (open.back().last != nullptr) open.back().last->next = &line;
        open.back().last = &line;
        const std::size_t column =
            line.key.empty() ? line.indent.size() : line.key.data() - text.data();
        text_column =
            line.value.starts_with('|') || line.value.starts_with('>') ? column : SIZE_MAX;
        const bool is_anchor = line.value.starts_with('&') && !has_text(line.value, " ");
        if ((line.value.empty() || is_anchor || (line.key.empty() && starts_item(line.value))) &&
            open.size() < kDeepest)
            open.push_back({&line, column});
    }
}

const OutlineLine* Outline::at(int number) const {
    const auto found = std::ranges::lower_bound(lines_, number, {}, &OutlineLine::number);
    return found != lines_.end() && found->number == number ? &*found : nullptr;
}

}  // namespace varsolve
