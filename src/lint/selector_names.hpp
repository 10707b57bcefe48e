#pragma once

#include "lint/selector_sites.hpp"

namespace varsolve {

/// py, np and the like: names that conda-build derives from the variant.
bool is_language_name(std::string_view name);
bool is_platform_name(std::string_view name);
/// Whether any of the feedstock's or the pinning's files defines the key, on any platform.
bool is_variant_key(const Matrix& matrix, std::string_view name);

/// The names in a selector that nothing defines, and that are therefore always False.
struct UnknownNames {
    UnknownNames(const Linter& linter, const SelectorSite& read);

    const SelectorSite& site;
    Strings names;
    /// The first that is near a real name, or null; and that name.
    const Expression* misspelled = nullptr;
    std::string meant;

    /// Whether no platform and no Python satisfies the selector.
    bool make_it_never_true() const;
    /// The message is "the selector [...] in FILE `predicate`". Offers the name that was meant.
    Fault& report(Linter& linter, std::string_view predicate) const;
};

}  // namespace varsolve
