#pragma once

#include "smithy/meta/package.hpp"

/// What conda-build rejects in a rendered meta.yaml during a rerender. All throw Error.
namespace varsolve {

void check_sections(const YamlNode& root);
/// The name and the version, which a skipped package must have right too.
void check_identity(const MetaPackage& package);
/// The rest of a package that is built.
void check_built_package(const MetaPackage& package);

}  // namespace varsolve
