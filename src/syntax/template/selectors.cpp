#include "syntax/template/selectors.hpp"

#include <map>

#include "syntax/template/budget.hpp"
#include "syntax/template/evaluate.hpp"

namespace varsolve {
namespace {

/// White space to Python, beside that of ASCII. Text that is copied from a web page has these.
constexpr std::string_view kWideSpaces[] = {
    "\u00A0", "\u1680", "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005",
    "\u2006", "\u2007", "\u2008", "\u2009", "\u200A", "\u202F", "\u205F", "\u3000"};

/// Python's str.rstrip.
std::string_view without_end_space(std::string_view text) {
    while (!(text = trim_right(text)).empty() && !starts_character(text.back())) {
        const auto* space =
            std::ranges::find_if(kWideSpaces, [&](auto wide) { return text.ends_with(wide); });
        if (space == std::end(kWideSpaces)) break;
        text.remove_suffix(space->size());
    }
    return text;
}

bool is_blank_or_comment(std::string_view line) {
    line = trim_left(line);
    if (line.empty() || (line[0] & 0x80) == 0) return line.empty() || line[0] == '#';
    return without_end_space(line.substr(0, line.find('#'))).empty();
}

/// The last `[...]` that holds something, and no other bracket.
std::string_view last_brackets(std::string_view line) {
    if (line.find(']') == std::string_view::npos) return {};
    for (std::size_t close = line.rfind(']'); close != std::string_view::npos && close > 0;
         close = line.rfind(']', close - 1)) {
        const std::size_t open = line.find_last_of("[]", close - 1);
        if (open == std::string_view::npos) break;
        if (line[open] == '[' && close > open + 1) return line.substr(open + 1, close - open - 1);
    }
    return {};
}

bool is_selector_function(std::string_view name) {
    return is_one_of(name, {"dict", "float", "int", "len", "list", "str", "tuple"});
}

/// What conda-build's sandbox, evalidate_model, refuses in this node, if anything.
std::string forbidden_part(const Expression& node) {
    using Kind = Expression::Kind;
    if (node.kind == Kind::Slice) return "a slice";
    if (node.kind == Kind::Keyword) return "a named argument";
    if (node.kind == Kind::Binary && !is_one_of(node.name, {"+", "-", "/", "%"}))
        return "`" + node.name + "`";
    if (node.kind == Kind::Attribute &&
        !is_one_of(node.name, {"endswith", "environ", "get", "getenv", "index", "items", "join",
                               "keys", "lower", "pathsep", "replace", "rsplit", "sep", "split",
                               "startswith", "strip", "upper", "values"})) {
        return "`." + node.name + "`";
    }
    if (node.kind == Kind::Call && node.operands[0].kind != Kind::Attribute &&
        !is_selector_function(node.operands[0].name)) {
        return "`" + node.operands[0].name + "()`";
    }
    return {};
}

Expression parse_selector(std::string_view text) {
    Expression parsed = parse_expression(text, Dialect::Python);
    parsed.visit([](const Expression& node) {
        const std::string part = forbidden_part(node);
        if (!part.empty()) throw syntax_error(part + " is not allowed in a selector");
    });
    return parsed;
}

}  // namespace

/// One selector, parsed when it is first evaluated. Not for several threads at once.
class Selector {
public:
    Selector(std::string_view text, Span where) : text_(text), where_(where) {}

    /// Throws Error if conda-build would reject the selector.
    bool holds(const Names& names) const {
        const Budget budget;
        try {
            return value(names, 0).truthy();
        } catch (const EvalError& error) {
            throw located(
                error, where_, "invalid-selector", fmt::format("the selector [{}]", text_),
                "a selector is a Python expression, and any [...] that ends a line is read as one");
        }
    }

private:
    Value value(const Names& names, int depth) const {
        check_depth(depth);
        if (!parsed_) parsed_ = parse_selector(text_);
        // The first unknown name is noted, which costs less than an exception.
        std::string unknown;
        const LookupNames watch([&](std::string_view name) -> std::optional<Value> {
            if (auto value = names.find(name); value || is_selector_function(name)) return value;
            if (unknown.empty()) unknown = name;
            return false;
        });
        try {
            Value result = evaluate(*parsed_, watch, Dialect::Python);
            if (unknown.empty()) return result;
        } catch (const EvalError&) {
            if (unknown.empty()) throw;
        }
        // conda-build writes False over the name wherever it occurs, inside other words too.
        auto& next = rewritten_[unknown];
        if (!next) {
            const std::string text = replace_all(text_, unknown, "False");
            Budget::spend_bytes(text.size());
            next = std::make_unique<Selector>(text, where_);
        }
        return next->value(names, depth + 1);
    }

    std::string text_;
    Span where_;
    mutable std::optional<Expression> parsed_;
    /// This selector as conda-build rewrites it on meeting each unknown name.
    mutable std::map<std::string, std::unique_ptr<Selector>> rewritten_;
};

SelectorLine split_selector(std::string_view line) {
    if (is_blank_or_comment(line)) return {};
    line = without_end_space(line);
    const std::string_view selector = last_brackets(line);
    if (selector.empty()) return {std::string(line)};
    const std::size_t open = selector.data() - line.data() - 1;
    const std::string_view after = line.substr(open + selector.size() + 2);
    const std::size_t hash = line.find('#');
    const bool commented = hash < open && after.find_first_of("()") == std::string_view::npos;
    if (!commented && (open == 0 || !after.empty())) return {std::string(line)};
    std::string content(without_end_space(line.substr(0, commented ? hash : open)));
    if (line.ends_with('"') || line.ends_with('\'')) content += line.back();
    return {std::move(content), selector, commented};
}

std::string_view selector_of(Span line) {
    return line.file != nullptr ? split_selector(line.file->line(line.line)).selector : "";
}

bool evaluate_selector(std::string_view selector, const Names& names, Span where) {
    return Selector(selector, where).holds(names);
}

SelectedText::SelectedText(const SourceFile& file) : bytes_(file.text().size() + 1) {
    std::unordered_map<std::string_view, int> known;
    lines_.reserve(file.lines().size());
    selector_of_line_.reserve(file.lines().size());
    for (const std::string_view text : file.lines()) {
        const std::string_view selector = lines_.emplace_back(split_selector(text)).selector;
        if (selector.empty()) {
            selector_of_line_.push_back(-1);
            continue;
        }
        const auto [place, added] = known.emplace(selector, selectors_.size());
        if (added)
            selectors_.emplace_back(selector,
                                    Span::of(file, static_cast<int>(lines_.size()), selector));
        selector_of_line_.push_back(place->second);
    }
}

SelectedText::~SelectedText() = default;

SelectedText::Outcome SelectedText::evaluate(const Names& names) const {
    const std::lock_guard lock(mutex_);
    Outcome outcome;
    for (const Selector& selector : selectors_) outcome += selector.holds(names) ? '1' : '0';
    return outcome;
}

bool SelectedText::keeps(const Outcome& outcome, std::size_t index) const {
    return selector_of_line_[index] < 0 || outcome[selector_of_line_[index]] == '1';
}

MappedText SelectedText::apply(const Outcome& outcome) const {
    MappedText result;
    result.text.reserve(bytes_);
    result.lines.reserve(lines_.size());
    for (std::size_t index = 0; index < lines_.size(); ++index) {
        if (!keeps(outcome, index)) continue;
        result.text.append(lines_[index].content) += '\n';
        result.lines.push_back(static_cast<int>(index) + 1);
    }
    return result;
}

void apply_selectors(MappedText& text, const Names& names, const SourceFile& file) {
    MappedText result;
    result.text.reserve(text.text.size() + 1);
    result.lines.reserve(text.lines.size());
    const std::string_view whole = text.text;
    std::size_t bracket = whole.find(']');
    // Most lines stay as they are, and are copied in runs that start here.
    std::size_t run = 0;
    for (std::size_t start = 0, end = 0, row = 0; start < whole.size(); start = end + 1, ++row) {
        end = std::min(whole.find('\n', start), whole.size());
        const std::string_view line = whole.substr(start, end - start);
        const bool has_bracket = bracket < end;
        if (has_bracket) bracket = whole.find(']', end);
        const bool is_empty = is_blank_or_comment(line);
        if (!is_empty && !has_bracket && end < whole.size() && line.back() > ' ' &&
            line.back() <= '~') {
            result.lines.push_back(text.lines[row]);
            continue;
        }
        result.text.append(whole.substr(run, start - run));
        run = std::min(end + 1, whole.size());
        if (is_empty) continue;
        const SelectorLine parts = split_selector(line);
        if (!parts.selector.empty() &&
            !evaluate_selector(parts.selector, names, {&file, text.lines[row]}))
            continue;
        result.text.append(parts.content) += '\n';
        result.lines.push_back(text.lines[row]);
    }
    result.text.append(whole.substr(run));
    text = std::move(result);
}

}  // namespace varsolve
