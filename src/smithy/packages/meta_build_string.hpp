#pragma once

#include "smithy/meta/package.hpp"
#include "smithy/packages/package.hpp"
#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// The parts of meta.yaml that make a build string.
struct MetaBuildSettings {
    const MetaPackage& source;
    /// `build: string:`, or Null.
    const YamlNode& string;
    std::string number;
    /// Whether the text has `h{{ PKG_HASH }}`, so that conda-build fills the hash in.
    bool asks_for_hash = false;
};

/// Sets the build string and the hash of a package that has its variant and its requirements:
/// conda-build's get_hash_contents and build_id.
void name_meta_build(OutputPackage& package, const MetaBuildSettings& settings,
                     const VariantSpec& spec);

}  // namespace varsolve
