#pragma once

#include "smithy/recipe/build.hpp"
#include "solve/job_rows.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// A value that a rule looks at, and where it comes from. Its texts point into the row or build.
struct Reading {
    /// A variant key, a requirement or "platform".
    std::string_view name;
    std::string_view written;
    Span span;
    /// The variant key's value, if it is one.
    const Cell* cell = nullptr;
    /// What it says, for a fact.
    std::optional<Version> version;
};

/// Reads facts, pins and conditions off one row, as one output sees it.
class RowReader {
public:
    /// `build` is null for a row with no recipe. The arguments must outlive the reader.
    RowReader(const RuleSet& rules, const Row& row, const Platform& platform, const Build* build);

    const std::optional<Reading>& fact(std::string_view name);
    /// The platform, a fact, or else a variant key.
    std::optional<Reading> subject(std::string_view name);
    /// What pins each requirement of this package; with no recipe, its variant key.
    std::vector<Reading> pins(const std::string& package) const;
    /// The first build or host requirement that matches; with no recipe, such a variant key.
    std::optional<Reading> used(const Strings& packages) const;

    Truth check(const Condition& condition);
    bool all_hold(const Conditions& conditions);

private:
    std::optional<Reading> key(std::string_view name) const;
    Reading pin_of(const Requirement& requirement) const;
    std::optional<Reading> read_fact(const FactRecipe& fact);
    std::optional<Reading> read_package(const FactSource& source) const;
    Truth check_value(const Condition& condition, const std::string* text, const Version* version);
    Truth check_bounds(const ValueTest& test, const Version& version);
    /// A condition on the platform or a variant key.
    Truth check_plain(const Condition& condition);

    const RuleSet& rules_;
    const Row& row_;
    const std::string platform_;
    const Build* build_;
    /// For each of the rules' facts, once it has been read.
    std::vector<std::optional<std::optional<Reading>>> facts_;
};

}  // namespace varsolve
