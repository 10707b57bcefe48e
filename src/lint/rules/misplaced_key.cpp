#include "edit/layout_slips.hpp"
#include "lint/known_keys.hpp"
#include "lint/rule.hpp"
#include "lint/section_keys.hpp"

namespace varsolve::rules::misplaced_key {

/// The indent that puts the line into the section, if that lies just above it or around it.
std::optional<std::size_t> indent_in(std::string_view section, const OutlineLine& line,
                                     const OutlineLine* before) {
    const OutlineLine* member = nullptr;
    for (const OutlineLine* above = before; above != nullptr; above = above->parent) {
        if (section.empty() ? section_of(*above) == "" && !above->key.empty()
                            : above->key == section && section_of(*above) == "") {
            const std::size_t column = above->key.data() - above->indent.data();
            if (section.empty()) return column;
            return member != nullptr && !member->is_item ? member->indent.size() : column + 2;
        }
        member = above;
    }
    return section.empty() && line.parent != nullptr ? std::optional<std::size_t>(0) : std::nullopt;
}

/// Moves the line, and the lines below it if they would no longer be its own.
Slip move_to(const SourceFile& file, const OutlineLine& line, std::size_t columns) {
    Slip slip = reindent(file, line.number, columns, "");
    slip.is_certain = true;
    const Outline& outline = Outline::of(file);
    const auto is_below = [&](const OutlineLine* other) {
        while (other != nullptr && other != &line) other = other->parent;
        return other != nullptr;
    };
    std::vector<const OutlineLine*> below;
    for (int number = line.number + 1; number <= std::ssize(file.lines()); ++number) {
        const OutlineLine* other = outline.at(number);
        if (other != nullptr && !is_below(other)) break;
        if (other != nullptr) below.push_back(other);
    }
    if (below.empty() || below[0]->indent.size() > columns || columns < line.indent.size())
        return slip;
    for (const OutlineLine* other : below) {
        slip.undo.push_back(
            {Span::of(file, other->number, other->indent),
             std::string(other->indent.size() + columns - line.indent.size(), ' ')});
    }
    return slip;
}

void check_file(Linter& linter, const SourceFile& file, const std::vector<SectionKey>& keys) {
    const bool is_meta = file.name() == "meta.yaml";
    const OutlineLine* last = nullptr;
    const OutlineLine* reported = nullptr;
    for (const OutlineLine& line : Outline::of(file).lines()) {
        const OutlineLine* before = std::exchange(last, &line);
        const auto known = std::ranges::find(keys, line.key, &SectionKey::key);
        if (known == keys.end() || line.is_item) continue;
        const auto section = section_of(line);
        const auto is_home = [&](const SectionKey& each) {
            return each.key == line.key && each.section == section;
        };
        // An output of meta.yaml may say `noarch` itself.
        if (!section || std::ranges::any_of(keys, is_home) ||
            (is_meta && line.key == "noarch" && line.path() == "outputs"))
            continue;
        // What lies under a misplaced or misspelled key is wrong for that reason.
        const auto is_meant = [&](const SectionKey& each) {
            return is_near(*section, each.section);
        };
        if ((reported != nullptr && (line.parent == reported || line.previous == reported)) ||
            (!std::ranges::count(keys, *section, &SectionKey::section) &&
             std::ranges::any_of(keys, is_meant)))
            continue;
        reported = &line;
        const auto place = [](std::string_view name) {
            return name.empty() ? std::string("at the top level") : fmt::format("under `{}`", name);
        };
        Fault& fault = linter.report(
            line.key, {Span::of(file, line.number, line.key), "belongs " + place(known->section)},
            fmt::format("`{}` stands {} in {}, where nothing reads it", line.key,
                        line.path() == "outputs" ? "at the top of an output" : place(*section),
                        file.name()));
        if (const auto columns = indent_in(known->section, line, before))
            fault.offer(move_to(file, line, *columns));
    }
}

/// A pin among a migrator's own fields.
void check_pins(Linter& linter, const SourceFile& file) {
    for (const OutlineLine& line : Outline::of(file).lines()) {
        if (line.parent == nullptr || line.parent->key != "__migrator" || line.key.empty() ||
            !linter.shared<KnownKeys>().is_global(std::string(line.key)))
            continue;
        linter
            .report(line.key, {Span::of(file, line.number, line.key), "belongs at the top level"},
                    fmt::format("`{}` stands under `__migrator` in {}, where nothing reads it",
                                line.key, file.name()))
            .offer(move_to(file, line, 0));
    }
}

void check(Linter& linter) {
    for (const FilePtr& file : linter.inputs.migrators) check_pins(linter, *file);
    for (const auto& [file, keys] : sectioned_files(linter.inputs)) check_file(linter, *file, keys);
}

extern const Rule rule{
    .name = "misplaced-key",
    .summary = "A key of the recipe or of a migrator stands in a section that does not read it.",
    .page = R"(
For example, `skip` has lost its indent and is no longer under `build`, so nothing is skipped. The
same goes for `noarch`, for `host` and `run`, and for a migrator's `use_local`, `operation` and pins.
Indent the key under its section.)",
    .check = check,
    .needs_no_render = true};

}  // namespace varsolve::rules::misplaced_key
