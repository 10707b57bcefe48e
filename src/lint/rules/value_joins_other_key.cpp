#include "edit/proposals.hpp"
#include "lint/rule.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::value_joins_other_key {

void report(Linter& linter, const PlatformMatrix& platform, const Entry& entry, const Cell& cell,
            const OutlineLine& key) {
    const SourceFile& file = *cell.span.file;
    const Span own = Span::of(file, key.number, key.key);
    const std::string_view selector = selector_of(own);
    Fault& fault = linter.report(key.key, {cell.span, "counts where its key does not"},
                                 fmt::format("{} gives {} the value {}, which was written for {}",
                                             file.name(), entry.key, cell.text, key.key));
    fault.platforms = {platform.platform.str()};
    fault.culprits = {{Span::of(file, key.number, selector), "takes only this line out"}};
    if (!linter.uses(entry.key)) fault.severity = Severity::Warning;
    fault.keys = {entry.key, std::string(key.key)};
    fault.offer({cell.span,
                 fmt::format("give {} the selector [{}]", cell.span.str(), selector),
                 {TextEdit::replace_line(file, cell.span.line, {reselected(cell.span, selector)})},
                 selector_of(cell.span).empty()},
                cell.text);
}

void check(Linter& linter) {
    for (const SourceFile* file : linter.own_configs()) {
        const Outline& outline = Outline::of(*file);
        for (const PlatformMatrix& platform : linter.matrix.platforms) {
            const ConfigPtr config = linter.matrix.config_on(platform, *file);
            for (const EntryPtr& entry : config ? config->entries : std::vector<EntryPtr>{}) {
                for (const Cell& cell : entry->values) {
                    const OutlineLine* line = outline.at(cell.span.line);
                    const OutlineLine* key =
                        line != nullptr && line->is_item ? line->parent : nullptr;
                    if (key != nullptr && key->parent == nullptr && !key->key.empty() &&
                        key->key != entry->key && !selector_of({file, key->number}).empty())
                        report(linter, platform, *entry, cell, *key);
                }
            }
        }
    }
}

extern const Rule rule{
    .name = "value-joins-other-key",
    .summary = "A selector takes a key's line out and leaves its value, which joins the key above.",
    .page = R"(
A selector acts on one line. So if `c_stdlib_version:  # [osx]` has `- "12.0"` below it with no
selector, then on Linux 12.0 becomes a value of whichever key comes before. It is a warning if the
recipe does not use that key.

Give each value its key's selector.)",
    .check = check};

}  // namespace varsolve::rules::value_joins_other_key
