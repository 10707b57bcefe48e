#pragma once

#include "feedstock/repository.hpp"
#include "spec/platform.hpp"
#include "syntax/yaml/node.hpp"

namespace varsolve {

/// The pixi workspace that builds a recipe.yaml.
struct PixiWorkspace {
    /// pixi.toml or pyproject.toml.
    FilePtr manifest;
    /// pixi's part of it: all of pixi.toml, or `tool.pixi`.
    YamlPtr root;
    /// The variants.yaml of the package's own folder, then `build-variants-files`. Later ones win.
    std::vector<FilePtr> variant_files;
    std::vector<Platform> platforms;

    /// What pixi's Workspace::variants lays over the files, as a variant file would have it: the
    /// platform's C library, then `build-variants`, then those of each target that fits.
    YamlPtr variants(const Platform& platform) const;
};

/// The nearest workspace at or up to `levels` folders above `folder`, which is the recipe's. Null
/// if there is none, or if it builds no packages. Throws Error if its manifest is broken.
std::shared_ptr<const PixiWorkspace> find_pixi_workspace(const Repository& repository,
                                                         const std::string& folder,
                                                         std::size_t levels);

}  // namespace varsolve
