#pragma once

#include "base/error.hpp"
#include "smithy/meta/names.hpp"
#include "smithy/meta/package.hpp"

namespace varsolve {

/// meta.yaml after selectors and Jinja, for one variant.
struct MetaDocument {
    SelectedText::Outcome outcome;
    YamlPtr root;
    MetaPackage top;
    /// A Jinja error that conda-build passes over, keeping the document that it had before.
    std::optional<Error> ignored;

    PackageIdentity identity() const;
};

/// conda-build's MetaData.parse_again. `before` is the document of the previous pass. In the first
/// pass there is none, and every error is fatal.
MetaDocument render_meta_yaml(const RecipeTarget& target, const Variant& variant,
                              const MetaDocument* before);

/// The first pass of conda-build's MetaData, which under conda-smithy sees only the defaults.
MetaDocument first_pass(const RecipeTarget& target);

}  // namespace varsolve
