#pragma once

#include "compare/build_settings.hpp"

namespace varsolve {

/// The pinning's config, edited to give by itself what it gives under the migrator. Other lines and
/// all comments stay. Nothing here checks the result. Throws Error if the migrator applies in no
/// usual setting.
FileChange fold_migrator(const FilePtr& config, const FilePtr& migrator,
                         const BuildSettings& settings);

}  // namespace varsolve
