#pragma once

#include <functional>
#include <map>
#include <nlohmann/json_fwd.hpp>

#include "base/finding.hpp"
#include "report/style.hpp"

namespace varsolve {

using Json = nlohmann::ordered_json;

/// What `varsolve rule` says of one name that a finding can carry.
struct RulePage {
    std::string name;
    Severity severity = Severity::Error;
    std::string summary;
    /// Markdown.
    std::string page;
    /// False for the findings of other commands, which no setting changes.
    bool is_lint = true;
};
using RulePages = std::vector<RulePage>;

/// A command's result. Only the part for the chosen format is called; any may be absent.
struct Document {
    /// The conda-smithy version that the result agrees with.
    std::string emulates;
    /// Where the pinning came from; empty if none was used.
    std::string pinning;
    /// How new it is, as an ISO time; empty if that is not known.
    std::string pinning_date;
    /// The variant files of a bare recipe, in the order applied, as paths from the current folder.
    std::optional<Strings> variant_files;
    std::vector<Finding> findings;
    /// For SARIF: the pages of the rules that the call ran with. The built-in ones need not be
    /// here.
    RulePages rules;
    /// Whether the findings are the result, as in lint, and so go to stdout in text.
    bool findings_are_result = false;
    /// Whether text shows each fix's diff.
    bool show_fixes = false;
    /// Whether the command wrote to the feedstock, which a fleet never passes over in silence.
    bool has_changed_files = false;

    std::function<std::string(const Style&)> text;
    /// Adds the command's own fields to the JSON object.
    std::function<void(Json&)> json;
    /// What follows the findings in Markdown.
    std::function<std::string()> markdown;
    std::function<std::string()> html;
    /// Formats that only this command has, by name.
    std::map<std::string, std::function<std::string()>> other_formats;
};

/// Adds the errors that `lint --fix` repaired: a line for each in text and Markdown, and "fixed" in
/// JSON.
void show_repairs(Document& document, std::vector<Finding> repaired);

}  // namespace varsolve
