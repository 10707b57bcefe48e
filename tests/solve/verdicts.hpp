#pragma once

#include <map>

#include "solve/judge.hpp"

namespace varsolve::testing {

using RowValues = std::map<std::string, std::string>;

/// Judges a row with no recipe, as if one file had written all its values.
inline std::vector<Violation> violations_of(const RowValues& values,
                                            const RuleSet& rules = RuleSet(),
                                            std::string_view platform = "linux-64") {
    const FilePtr file = SourceFile::make("variants.yaml", "");
    Cells cells;
    cells.reserve(values.size());
    Row row;
    for (const auto& [key, text] : values) row[key] = &cells.emplace_back(Cell{text, {&*file, 1}});
    return judge_row(row, *Platform::parse(platform), rules);
}

/// The names of the rules that the row breaks, with spaces between them.
inline std::string broken_rules(const RowValues& values, const RuleSet& rules = RuleSet(),
                                std::string_view platform = "linux-64") {
    Strings names;
    for (const Violation& each : violations_of(values, rules, platform)) names.push_back(each.rule);
    return join(names, " ");
}

/// The built-in rules, changed by a file of the current format.
inline RuleSet rules_with(const std::string& text) {
    return RuleSet({SourceFile::make("mine.yaml", "version: 1\n" + text)});
}

}  // namespace varsolve::testing
