#include "edit/expression_slips.hpp"
#include "edit/layout_slips.hpp"
#include "lint/rule.hpp"
#include "lint/skips.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::malformed_condition {

/// The text of the condition on this line; empty if it has none, or only the start of one.
std::string_view condition_on(const OutlineLine& line, bool is_skip) {
    if (is_skip ? !is_one_of(line.key, {"", "skip", "if"}) : line.key != "if") return {};
    if (line.key.empty() && !line.is_item) return {};
    const OutlineLine* next = line.next;
    if (next != nullptr && next->key.empty() && !next->is_item) return {};
    std::string_view text = line.value;
    if (has_text(text, "{{") || has_text(text, "{%") || text.find_first_of("|>[*&") == 0) return {};
    if (text.size() > 1 && (text[0] == '"' || text[0] == '\'') &&
        text.find(text[0], 1) == text.size() - 1)
        return text.substr(1, text.size() - 2);
    return text.ends_with(text.substr(0, 1)) && text.find_first_of("\"'") == 0 ? "" : text;
}

/// Why the text is no expression; empty if it is one, or is only beyond varsolve.
std::string syntax_fault(std::string_view text) {
    try {
        parse_expression(text, Dialect::MiniJinja);
    } catch (const EvalError& error) {
        if (error.kind == EvalError::Kind::Syntax) return error.message;
    }
    return {};
}

/// Why a skip that parses can still not be evaluated, or never holds; empty if there is no reason.
std::string evaluation_fault(const Expression& skip) {
    using Kind = Expression::Kind;
    std::string cause;
    skip.visit([&](const Expression& node) {
        if (node.kind != Kind::Call || node.operands[0].kind != Kind::Name) return;
        const std::string& name = node.operands[0].name;
        if (name != "match" && is_near(name, "match")) cause = "there is no function " + name;
        const std::string* versions = node.operands.back().value.text();
        const std::size_t comma =
            name == "match" && versions != nullptr ? versions->find(',') : std::string::npos;
        if (comma != std::string::npos && is_digit((*versions)[comma + 1]))
            cause = "a version has a comma for its dot";
    });
    return cause;
}

/// The lines of a skip that have run together, for lack of a dash or by their indent.
void check_lines(Linter& linter, const SourceFile& file, const OutlineLine& line) {
    const OutlineLine* before = line.previous;
    if (before == nullptr || line.parent == nullptr || line.parent->key != "skip" ||
        !before->key.empty() || !line.key.empty())
        return;
    const bool is_folded =
        line.is_item && before->is_item && line.indent.size() > before->indent.size();
    const std::string both = fmt::format("{} {}", before->content, line.content);
    const bool lacks_dashes = !line.is_item && !before->is_item &&
                              syntax_fault(before->content).empty() &&
                              syntax_fault(line.content).empty() && !syntax_fault(both).empty();
    if (!is_folded && !lacks_dashes) return;
    Fault& fault = linter.report(
        line.content, {Span::of(file, line.number, line.content), "joins the line above"},
        fmt::format("two conditions of a skip in {} are read as one, so neither counts",
                    file.name()));
    if (is_folded) fault.offer(reindent(file, line.number, before->indent.size(), ""));
}

void check_file(Linter& linter, const SourceFile& file) {
    const std::vector<Fault*> failures = linter.failures_in(file);
    for (const OutlineLine& line : Outline::of(file).lines()) {
        const bool is_skip = is_skip_line({&file, line.number});
        if (failures.empty()) check_lines(linter, file, line);
        const std::string_view text = condition_on(line, is_skip);
        const auto parsed = is_skip ? try_expression(text, Dialect::MiniJinja) : std::nullopt;
        if (const std::string fault = parsed ? evaluation_fault(*parsed) : ""; !fault.empty()) {
            linter.report(
                text, {Span::of(file, line.number, text), fault},
                fmt::format("the skip `{}` in {} does not skip what it says", text, file.name()));
        }
        const std::string cause = text.empty() ? "" : syntax_fault(text);
        if (cause.empty()) continue;
        const Span span = Span::of(file, line.number, text);
        const auto mended = mend_expression(text, Dialect::MiniJinja);
        const auto failure = std::ranges::find(failures, line.number,
                                               [](const Fault* each) { return each->where.line; });
        if (failure == failures.end() && !is_skip && !mended) continue;
        Fault& fault =
            failure != failures.end()
                ? **failure
                : linter.report(text, {span, text[0] == '!' ? "to YAML, `!` starts a tag" : cause},
                                fmt::format("the {} `{}` in {} cannot be parsed{}",
                                            is_skip ? "skip" : "condition", text, file.name(),
                                            is_skip ? ", so it does not skip what it says" : ""));
        if (mended) {
            fault.offer({span,
                         fmt::format("write `{}` at {}", mended->text, span.str()),
                         {{span, mended->text}},
                         mended->is_certain});
        }
    }
}

void check(Linter& linter) {
    const Inputs& inputs = linter.inputs;
    if (!inputs.recipe || !inputs.is_recipe_yaml()) return;
    check_file(linter, *inputs.recipe);
    if (inputs.variants_yaml) check_file(linter, *inputs.variants_yaml);
}

extern const Rule rule{.name = "malformed-condition",
                       .summary = "A skip or a condition of recipe.yaml cannot be parsed.",
                       .page = R"(
rattler-build passes over a skip that it cannot parse, so `skip: win && arm64` skips nothing. To
YAML, the `!win` of `skip: !win` is a tag. Write `and`, `or`, `not` and `==`, and give each
condition of a list a dash of its own.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::malformed_condition
