#include "edit/layout_slips.hpp"
#include "lint/known_keys.hpp"
#include "lint/rule.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve::rules::malformed_value {

/// Whether YAML has taken a dash for part of the value, and not for the start of an item.
bool holds_dash(std::string_view value) { return has_text(value, " -") || value.starts_with('-'); }

/// Whether the line below has no dash of its own, and so goes on with this one's value.
bool runs_on(Span value) {
    const OutlineLine* line = Outline::of(*value.file).at(value.line);
    return line != nullptr && line->is_item && line->next != nullptr && !line->next->is_item &&
           line->next->key.empty() && line->next->indent.size() > line->indent.size() &&
           line->value.find_first_of("\"'") != 0;
}

bool is_quoted(const Cell& cell) {
    return cell.span.column > 1 &&
           has_text("\"'", cell.span.file->line(cell.span.line).substr(cell.span.column - 2, 1));
}

/// What keeps a value from being the pin of a package; empty if nothing does.
std::string_view fault_of_pin(const Cell& cell) {
    const auto words = split_words(cell.text);
    const auto is_dotted = [](std::string_view word) {
        return is_digit(word[0]) && has_text(word, ".");
    };
    if (words.empty()) return "no value";
    if (words.size() > 1 && std::ranges::all_of(words, is_dotted))
        return "several versions in one value";
    if (!is_digit(words[0][0])) return {};
    if (has_text(words[0], "#")) return "a comment needs a space before it";
    const std::size_t comma = words[0].find(',');
    return comma != std::string_view::npos && comma + 1 < words[0].size() &&
                   is_digit(words[0][comma + 1])
               ? "a comma in a version"
               : "";
}

/// The slip in the list of this line that is nearest to it; null if the list has none.
const Slip* slip_beside(Span line) {
    const Outline& outline = Outline::of(*line.file);
    const OutlineLine* own = outline.at(line.line);
    if (own == nullptr) return nullptr;
    const std::vector<Slip>& slips = layout_slips(*line.file);
    const auto first = std::ranges::lower_bound(slips, line.line, {},
                                                [](const Slip& slip) { return slip.where.line; });
    return first != slips.end() && outline.at(first->where.line)->parent == own->parent ? &*first
                                                                                        : nullptr;
}

/// The value without the punctuation around it; empty unless that leaves a plain name or version.
std::string_view without_punctuation(std::string_view value) {
    static constexpr std::string_view kMarks[] = {",",      ";",      "\"",     "'",     "`",
                                                  "]",      ")",      "}",      " ",     "\u201C",
                                                  "\u201D", "\u2018", "\u2019", "\u00A0"};
    std::string_view core = value;
    for (std::size_t size = 0; size != core.size();) {
        size = core.size();
        for (const std::string_view mark : kMarks) {
            if (core.starts_with(mark)) core.remove_prefix(mark.size());
            if (core.ends_with(mark)) core.remove_suffix(mark.size());
        }
    }
    if (core.ends_with('.') && is_digit(core[0])) core.remove_suffix(1);
    const auto is_plain = [](char c) { return is_word(c) || has_text(".*-+/: ", {&c, 1}); };
    return core != trim(value) && std::ranges::all_of(core, is_plain) ? core : "";
}

void check_value(Linter& linter, const std::string& key, const Cell& cell) {
    const auto report = [&](const Label& where) -> Fault& {
        Fault& fault = linter.report(
            key, where,
            fmt::format("{} gives {} the value `{}`", cell.span.file_name(), key, cell.text));
        if (!linter.uses(key)) fault.severity = Severity::Warning;
        fault.keys = {key};
        return fault;
    };
    if (const Slip* slip =
            holds_dash(cell.text) || runs_on(cell.span) ? slip_beside(cell.span) : nullptr) {
        report(slip->where).offer(*slip, cell.text);
    } else if (is_quoted(cell)) {
        return;
    } else if (const std::string_view core = without_punctuation(cell.text); !core.empty()) {
        Fault& fault = report({cell.span, "stray punctuation"});
        if (cell.span.text() == cell.text) {
            fault.offer({cell.span,
                         fmt::format("write {} at {}", core, cell.span.str()),
                         {{cell.span, std::string(core)}}},
                        cell.text);
        }
    } else if (const std::string_view cause = fault_of_pin(cell);
               !cause.empty() && linter.shared<KnownKeys>().is_global(key)) {
        report({cell.span, std::string(cause)}).severity = Severity::Warning;
    }
}

void check_requirement(Linter& linter, const Requirement& requirement) {
    const auto report = [&](const Label& where) -> Fault& {
        return linter.report(
            requirement.name, where,
            fmt::format("{} has the requirement `{}`", requirement.span.file_name(),
                        trim(requirement.name + " " + requirement.constraint)));
    };
    const Span& name = requirement.span;
    if (holds_dash(requirement.name) || holds_dash(requirement.constraint) || runs_on(name)) {
        if (const Slip* slip = slip_beside(name)) report(slip->where).offer(*slip);
    } else if (const std::string_view core = without_punctuation(requirement.name);
               !core.empty() && name.text() == requirement.name) {
        report({name, "stray punctuation"})
            .offer({name,
                    fmt::format("write {} at {}", core, name.str()),
                    {{name, std::string(core)}}});
    }
}

void check_requirements(Linter& linter) {
    std::set<std::pair<int, bool>> seen;
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Build& build : platform.render.recipe.builds) {
            for (const Requirement& each : build.requirements) {
                if (each.span.file != nullptr &&
                    seen.emplace(each.span.line, holds_dash(each.constraint)).second)
                    check_requirement(linter, each);
            }
        }
    }
}

void check(Linter& linter) {
    for (const SourceFile* file : linter.own_configs()) {
        std::set<std::pair<int, int>> seen;
        for (const ConfigPtr& config : linter.readings_of(*file)) {
            for (const EntryPtr& entry : config->entries) {
                for (const Cell& cell : entry->values) {
                    if (seen.emplace(cell.span.line, cell.span.column).second ||
                        holds_dash(cell.text))
                        check_value(linter, entry->key, cell);
                }
            }
        }
    }
    check_requirements(linter);
}

extern const Rule rule{
    .name = "malformed-value",
    .summary = "A value has stray punctuation, or has swallowed the next item of its list.",
    .page = R"(
For example, `- 1.14,` pins to "1.14,", and `-12.9` with no space is the value "-12.9". An item that
is indented further than the one above joins it, so that `- 3.11` and `- 3.12` become "3.11 - 3.12".
Requirements run together in the same way. A value in quotes is taken as meant. It is a
warning if the recipe does not use the key, and for a pin such as `1,14` or `1.12, 1.14`.

Take out the punctuation, or line up the items.)",
    .check = check};

}  // namespace varsolve::rules::malformed_value
