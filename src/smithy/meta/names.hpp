#pragma once

#include "smithy/recipe/recipe.hpp"
#include "smithy/variants/selector_names.hpp"

namespace varsolve {

/// PKG_NAME, PKG_VERSION and PKG_BUILDNUM, which come from the pass before.
struct PackageIdentity {
    std::string name;
    std::string version;
    std::string number = "0";

    bool operator==(const PackageIdentity&) const = default;
};

/// The names that conda-build's context_processor and environ.get_dict give meta.yaml's Jinja.
/// Paths are placeholders, since no matrix depends on them.
class MetaNames : public Names {
public:
    MetaNames(const MetaNames&) = delete;
    MetaNames(const RecipeTarget& target, const Variant& variant, const SelectorNames& selectors,
              const PackageIdentity& identity)
        : target_(target), variant_(variant), selectors_(selectors), identity_(identity) {}

    std::optional<Value> find(std::string_view name) const override;
    bool identity_was_read() const { return identity_was_read_; }

private:
    std::optional<Value> function(std::string_view name) const;
    std::optional<Value> build_variable(std::string_view name) const;
    std::optional<Value> language_variable(std::string_view name) const;
    /// A member of `environ`.
    std::optional<Value> variable(std::string_view name) const;
    Value environ_dict() const;
    Value os_with_unknowns() const;
    /// A rerender has no source and no shell of the user's, so nothing is unknown to it.
    bool has_unknowns() const;

    const RecipeTarget& target_;
    const Variant& variant_;
    const SelectorNames& selectors_;
    const PackageIdentity& identity_;
    mutable bool identity_was_read_ = false;
    /// Those that have been asked for.
    mutable std::vector<std::pair<std::string, Value>> functions_;
};

/// The parts of Python's `datetime` and `time` modules that recipes use to stamp a build. Both tell
/// the time at which the process first asked, in UTC.
Value datetime_module();
Value time_module();

}  // namespace varsolve
