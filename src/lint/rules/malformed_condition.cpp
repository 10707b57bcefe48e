#include "edit/expression_slips.hpp"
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

void check_file(Linter& linter, const SourceFile& file) {
    const std::vector<Fault*> failures = linter.failures_in(file);
    for (const OutlineLine& line : Outline::of(file).lines()) {
        const bool is_skip = is_skip_line({&file, line.number});
        const std::string_view text = condition_on(line, is_skip);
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
YAML, the `!win` of `skip: !win` is a tag. Write `and`, `or`, `not` and `==`.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::malformed_condition
