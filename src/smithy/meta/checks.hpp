#pragma once

#include "smithy/meta/package.hpp"

/// What conda-build rejects in a rendered meta.yaml during a rerender. All throw Error.
namespace varsolve {

/// The checks of conda-build's metadata.parse. Like the next two, it throws Error.
void check_sections(const YamlNode& root);
/// conda-build's check_bad_chrs of the name and version, which holds for a skipped package too.
void check_identity(const MetaPackage& package);
/// The rest of a package that is built: conda-build's build_number, build_id and ms_depends.
void check_built_package(const MetaPackage& package);

}  // namespace varsolve
