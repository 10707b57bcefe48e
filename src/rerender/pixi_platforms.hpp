#pragma once

#include "compare/changes.hpp"
#include "feedstock/forge_config.hpp"

namespace varsolve {

struct PixiPlatforms {
    KeyChange platforms;
    FileChange edit;
};

/// The `platforms` of pixi.toml are those that have a provider, as in conda-smithy's render_pixi.
/// Nothing if they are right, or if conda-smithy has not written the file.
std::optional<PixiPlatforms> pixi_platforms(const SourceFile& file, const ForgeConfig& forge);

}  // namespace varsolve
