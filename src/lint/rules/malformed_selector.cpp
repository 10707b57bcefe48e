#include "edit/expression_slips.hpp"
#include "edit/proposals.hpp"
#include "lint/selectors.hpp"
#include "lint/skips.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::malformed_selector {

/// Where the bracket that opens `text` is closed, or npos.
std::size_t closing_bracket(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '[') ++depth;
        if (text[at] == ']' && --depth == 0) return at;
    }
    return text.npos;
}

/// The comment of a line, which conda-build does not read as the selector that it looks like.
class Comment {
public:
    Comment(Linter& linter, Span line, std::string_view body)
        : linter_(linter), line_(line), body_(body) {}

    void check() {
        const std::string_view read = selector_of(line_);
        const std::size_t close = body_.starts_with('[') ? closing_bracket(body_) : body_.npos;
        if (close != body_.npos) {
            const std::string_view inner = body_.substr(1, close - 1);
            if (inner.data() != read.data() && is_selector(inner)) check_hidden(inner, read);
            return;
        }
        if (!read.empty() && !body_.starts_with('[')) return;
        const std::string_view written = trim_right(body_.substr(0, body_.find(" #")));
        std::string_view inner = written;
        const bool opens = inner.starts_with('[');
        if (opens) inner.remove_prefix(1);
        const bool closes = inner.ends_with(']') || inner.ends_with('}');
        if (!opens && inner.starts_with('{')) inner.remove_prefix(1);
        if (closes || (opens && inner.ends_with(')') && !is_selector(inner)))
            inner.remove_suffix(1);
        // Anywhere but on a skip that nothing else decides, `# linux` may be a remark.
        if ((!opens && !written.ends_with(']') && !skips_everything()) || !is_selector(inner))
            return;
        const std::string_view lacks = opens                    ? "its `]`"
                                       : written.ends_with(']') ? "its `[`"
                                                                : "its brackets";
        report(written, fmt::format("lacks {}", lacks), true)
            .offer(rewrite(written, fmt::format("[{}]", inner)));
    }

private:
    bool is_selector(std::string_view text) const {
        const auto parsed = try_expression(text, Dialect::Python);
        return parsed && reads_known_name(linter_, *parsed);
    }

    bool skips_everything() const {
        const OutlineLine* read = Outline::of(*line_.file).at(line_.line);
        return read != nullptr && read->key == "skip" && to_lower(read->value) == "true" &&
               !read->is_in_branch;
    }

    Span span_of(std::string_view piece) const { return Span::of(*line_.file, line_.line, piece); }

    Slip rewrite(std::string_view piece, const std::string& text) const {
        return {span_of(piece),
                fmt::format("write {} at {}", text, line_.str()),
                {{span_of(piece), text}}};
    }

    Fault& report(std::string_view written, std::string_view cause, bool is_grave) const {
        Fault& fault = linter_.report(
            written, {span_of(written), "not read as a selector"},
            fmt::format("the selector `{}` in {} {}, so it does not decide where the line counts",
                        written, line_.file_name(), cause));
        if (!is_grave && line_.file == linter_.inputs.recipe.get() && !is_skip_line(line_))
            fault.severity = Severity::Warning;
        return fault;
    }

    /// The brackets are whole, and conda-build reads others or none.
    void check_hidden(std::string_view inner, std::string_view read) const {
        const std::string_view written = body_.substr(0, inner.size() + 2);
        if (has_text(inner, "[")) {
            Fault& fault = report(written, "has brackets inside it", false);
            const std::string list = replace_all(replace_all(inner, "in [", "in ("), "]", ",)");
            if (!has_text(list, "[")) fault.offer(rewrite(inner, list));
        } else if (!read.empty() && is_selector(read)) {
            if (trim(read) == trim(inner)) return;
            const std::string_view both(written.data(), read.end() + 1 - written.begin());
            Slip slip = rewrite(
                both,
                fmt::format(
                    "[({}) {} ({})]", inner,
                    has_word(both.substr(written.size(), both.rfind('[') - written.size()), "or")
                        ? "or"
                        : "and",
                    read));
            slip.is_certain = false;
            report(written, "has another after it", false).offer(std::move(slip));
        } else {
            const std::string_view rest = body_.substr(written.size());
            const std::string_view remark = trim(rest);
            const std::string above = indent_of(line_) + (remark.starts_with('#') ? "" : "# ");
            report(written, "has a remark with brackets or parentheses after it", false)
                .offer({span_of(written),
                        fmt::format("move the remark at {} to a line of its own", line_.str()),
                        {TextEdit::insert_lines(*line_.file, line_.line,
                                                {above + std::string(remark)}),
                         {span_of(rest)}}});
        }
    }

    Linter& linter_;
    Span line_;
    /// After the `#`.
    std::string_view body_;
};

void check(Linter& linter) {
    std::vector<const SourceFile*> files = selected_configs(linter.matrix);
    if (linter.inputs.recipe && !linter.inputs.is_recipe_yaml())
        files.push_back(linter.inputs.recipe.get());
    for (const SourceFile* file : files) {
        int number = 0;
        for (const std::string_view text : file->lines()) {
            const Span line{file, ++number};
            const std::string_view comment = comment_in(text);
            if (!comment.empty() && !trim_left(text).starts_with('#') && !is_commit_message(line))
                Comment(linter, line, trim(comment.substr(1))).check();
        }
    }
}

extern const Rule rule{
    .name = "malformed-selector",
    .summary = "A comment looks like a selector, and conda-build does not read it as one.",
    .page = R"(
The line then counts everywhere. For example, `# [linux` lacks its bracket, and `skip: true  # win`
skips every platform. conda-build also reads only the last and innermost brackets of a line, and
none if a parenthesis follows them: see `# [mpi in ["mpich"]]` and `# [win] (for now)`. These are
warnings on a line of the recipe that is no skip.

Close the brackets, write lists in parentheses, and move remarks to a line of their own.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::malformed_selector
