#pragma once

#include <unordered_map>

#include "smithy/matrix.hpp"

namespace varsolve {

/// Stages of one platform, in the order of the render.
using Stages = std::vector<const Stage*>;

/// Which stages can have a part in the story of a key, so that nobody reads them all for each key.
class StageIndex {
public:
    explicit StageIndex(const PlatformMatrix& platform);

    /// The first stage, and each that writes one of the keys or decides on one of their values.
    Stages of_keys(const Strings& keys) const;
    /// For each value of the key: the configs, and each migrator that writes the value or decides
    /// on it.
    std::unordered_map<std::string_view, Stages> of_values(const std::string& key) const;
    /// For each definition of one of the keys that the stage's file replaces, its first decision.
    std::vector<const Decision*> redefinitions(const Stage& stage, const Strings& keys) const;

private:
    const PlatformMatrix& platform_;
    std::unordered_map<std::string_view, Stages> by_key_;
    std::map<std::pair<const Stage*, std::string_view>, std::vector<const Decision*>> redefined_;
};

}  // namespace varsolve
