#include "lint/skips.hpp"

#include "syntax/yaml/outline.hpp"

namespace varsolve {

Span skip_condition(Span skip) {
    const std::string_view selector = selector_of(skip);
    const bool is_comment = !selector.empty() && skip.file->name() == "meta.yaml";
    if (is_comment) return Span::of(*skip.file, skip.line, selector);
    const OutlineLine* line = Outline::of(*skip.file).at(skip.line);
    const bool has_value = line != nullptr && !line->value.empty() &&
                           (line->is_item || line->key == "skip" || line->key == "then");
    std::string_view text = skip.whole_line().text();
    // A bare `true` says nothing without the comment that was meant as its selector.
    if (has_value && to_lower(line->value) != "true") text = line->value;
    if (has_value) text.remove_prefix(line->value.data() - text.data());
    return Span::of(*skip.file, skip.line, text);
}

bool is_skip_line(Span line) {
    const OutlineLine* read = Outline::of(*line.file).at(line.line);
    return read != nullptr &&
           (read->key == "skip" || (read->parent != nullptr && read->parent->key == "skip"));
}

Edit rename_version(Span version, const std::string& offered) {
    return {.description = fmt::format("write {} for {} in the skip at {}", offered, version.text(),
                                       version.str()),
            .changes = {apply_edits(*version.file, {{version, offered}})},
            .chooses = true,
            .objection = "it changes what the skip means"};
}

std::optional<CudaSkip> CudaSkip::find(const Linter& linter) {
    std::vector<CudaSkip> skips;
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Decision& decision : platform.render.recipe.decisions) {
            if (!decision.is_about(kCudaKey) || !is_version(decision.value().text) ||
                decision.decided.file == nullptr)
                continue;
            const Span condition = skip_condition(decision.decided);
            auto skip = std::ranges::find(skips, condition, &CudaSkip::condition);
            if (skip == skips.end()) skip = skips.insert(skip, {condition});
            if (find_cell(skip->removed, decision.value().text) == nullptr)
                skip->removed.push_back(decision.value());
            add_once(skip->platforms, platform.name());
        }
    }
    if (skips.empty()) return std::nullopt;
    return std::ranges::max(skips, {}, [](const CudaSkip& skip) {
        return std::pair(has_text(skip.condition.text(), "cuda"), !skip.versions().empty());
    });
}

std::vector<Span> CudaSkip::versions() const {
    std::vector<Span> found;
    const std::string_view text = condition.text();
    const std::string uniform = replace_all(text, "'", "\"");
    const auto parts = split(uniform, '"');
    for (std::size_t i = 1; i < parts.size(); i += 2) {
        const std::size_t digit = parts[i].find_first_not_of("<>=!");
        if (digit == std::string_view::npos || !is_digit(parts[i][digit])) continue;
        const std::size_t start = parts[i].data() - uniform.data() + digit;
        found.push_back(condition.part(text, text.substr(start, parts[i].size() - digit)));
    }
    return found;
}

void CudaSkip::blame(Fault& fault) const {
    fault.where = {condition, "true for every CUDA row"};
    for (const Cell& cell : removed) fault.culprits.emplace_back(cell.span, "offered, and skipped");
    fault.edits = [*this](const Strings&) {
        Edits edits;
        for (const Span& version : versions()) {
            if (find_cell(removed, version.text()) == nullptr)
                edits.push_back(rename_version(version, removed.back().text));
        }
        return edits;
    };
}

}  // namespace varsolve
