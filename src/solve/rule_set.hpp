#pragma once

#include "base/span.hpp"
#include "solve/comparison.hpp"

namespace varsolve {

/// One way for a value to meet a condition.
struct ValueTest {
    enum class Kind { Absent, Pattern, NotPattern, Bounds };
    struct Bound {
        Comparison comparison = Comparison::Equal;
        /// None if the bound is the value of `fact`.
        std::optional<Version> version;
        std::string fact;
    };

    Kind kind = Kind::Absent;
    /// As it was written; for the patterns, without an operator.
    std::string text;
    std::vector<Bound> bounds;
};

struct Condition {
    /// "platform", a fact, or else a variant key.
    std::string subject;
    std::vector<ValueTest> any_of;
    Span span;
};

using Conditions = std::vector<Condition>;

inline constexpr std::string_view kPlatformSubject = "platform";

/// One place to read a fact from.
struct FactSource {
    std::string key;
    /// With a recipe, the source counts only in an output that requires one of these, and the
    /// version that the output gets is the value.
    Strings packages;
    Conditions when;
    /// Pattern of the key's value -> the fact.
    std::vector<std::pair<std::string, Version>> values;
    /// The fact is the version that follows one of these texts in the key's value.
    Strings after;
};

struct FactRecipe {
    std::string name;
    /// The first that applies gives the value.
    std::vector<FactSource> sources;
};

struct RuleCase {
    Conditions when;
    Strings uses;
    Conditions require;
};

struct VersionLimit {
    Version cuda;
    /// The version to lower a pin to.
    Version version;
    /// If set, only pins from here on are past the limit, and the true last version is unknown.
    std::optional<Version> dropped_in;
};

/// It has either `cases` or `limits`.
struct CompatibilityRule {
    std::string name;
    std::string reason;
    std::string source;
    bool builtin = false;

    /// Must hold for any case to apply; messages leave it out.
    Conditions guard;
    std::vector<RuleCase> cases;

    std::string provider;
    Strings packages;
    std::vector<VersionLimit> limits;
};

/// A limit, with the rule that sets it.
struct RuledLimit {
    const CompatibilityRule* rule = nullptr;
    const VersionLimit* limit = nullptr;
};

/// The provider whose limits apply to a recipe's requirements.
inline constexpr std::string_view kCondaProvider = "conda";

/// The last version of a package that supports a CUDA.
struct LastSupported {
    Version version;
    std::string rule;
    std::string reason;
};

/// Compatibility rules, and the facts that they read from variant keys, once all the rules files
/// are applied. docs/rules-format.md describes the files.
struct RuleSet {
    /// The built-in rules, changed by each file in turn. Throws Error for a bad file.
    explicit RuleSet(const std::vector<FilePtr>& more = {});
    /// The same without the built-in rules. The built-in facts stay.
    static RuleSet without_builtin(const std::vector<FilePtr>& more = {});

    /// Keeps the spans alive.
    std::vector<FilePtr> files;
    std::vector<FactRecipe> facts;
    std::vector<CompatibilityRule> enabled;
    /// Every rule that was ever defined, so that switching one off twice is no error.
    Strings known_rules;
    /// The variant keys that the facts and rules read. No other key changes a verdict.
    Strings keys;

    const FactRecipe* find_fact(std::string_view name) const;
    /// The latest rule that covers `cuda` wins, and within it the most exact CUDA.
    std::optional<RuledLimit> find_limit(std::string_view package, std::string_view provider,
                                         const Version& cuda) const;
    /// Of a package as `provider` ("conda", "apt") names it. None if no rule knows it.
    std::optional<LastSupported> last_supported(std::string_view package, std::string_view provider,
                                                const Version& cuda) const;

private:
    explicit RuleSet(std::string_view embedded_name);
    /// Adds, replaces and switches off what a rules file says.
    void apply(const FilePtr& file);
    void list_keys();
};

}  // namespace varsolve
