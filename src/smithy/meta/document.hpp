#pragma once

#include <deque>

#include "base/error.hpp"
#include "smithy/meta/names.hpp"
#include "smithy/meta/package.hpp"
#include "smithy/variants/variant_reads.hpp"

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

/// The last few documents of one RecipeTarget, or of one platform's jobs. Most variants differ only
/// in keys that neither the selectors nor the Jinja read, and so have the same one.
struct RecentDocuments {
    struct Known {
        MetaDocument document;
        VariantReads::Values reads;
        /// That of the pass before.
        PackageIdentity earlier;
        /// What it cost, as WorkMeter counts.
        std::size_t steps = 0;
    };
    static constexpr std::size_t kKept = 32;

    std::deque<Known> known;
};

/// conda-build's MetaData.parse_again. `before` is the document of the previous pass. In the first
/// pass there is none, and every error is fatal.
MetaDocument render_meta_yaml(const RecipeTarget& target, const Variant& variant,
                              const MetaDocument* before, RecentDocuments* recent = nullptr);

/// The first pass of conda-build's MetaData, which under conda-smithy sees only the defaults.
MetaDocument first_pass(const RecipeTarget& target);

}  // namespace varsolve
