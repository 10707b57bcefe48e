#pragma once

#include "smithy/packages/hash.hpp"
#include "smithy/packages/package.hpp"
#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// The parts of meta.yaml that make a build string.
struct MetaNaming {
    /// `build: string:`; may be empty.
    std::string string;
    std::string number;
    /// Whether the text has `h{{ PKG_HASH }}`, so that conda-build fills the hash in.
    bool asks_for_hash = false;
    /// "python" or "generic"; empty for a package of one platform.
    std::string noarch;
    Strings features;
    /// Whether it runs with `numpy x.x`.
    bool follows_numpy = false;
    HashInput keys;
};

/// The version of each package in an environment.
using InstalledVersions = std::map<std::string, std::string, std::less<>>;

/// The keys of its variant that conda-build's get_hash_contents takes.
HashInput hashed_keys(const OutputPackage& package, const VariantSpec& spec);

/// Sets the build string and the hash of a package that has its requirements: conda-build's
/// build_id. `host` is null until that is solved, and the run requirements are final.
void name_meta_build(OutputPackage& package, const MetaNaming& naming,
                     const InstalledVersions* host = nullptr);

}  // namespace varsolve
