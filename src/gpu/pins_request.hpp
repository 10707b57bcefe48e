#pragma once

#include "gpu/pins.hpp"
#include "index/cuda_catalog.hpp"

namespace varsolve {

/// A query's request, read and put in its provider's terms.
struct PinsRequest {
    std::string provider;
    /// The provider's name for it.
    std::string package;
    /// Null for a package that has one provider only.
    const Library* library = nullptr;
    MatchSpec spec;
    /// What follows the name, as the user wrote it; empty if that is nothing.
    std::string version;
    /// Set if `version` is one release, and not a range or a label.
    std::optional<Release> release;
    /// Whether `version` names something that nobody publishes a binary of: "dev", "2.10.3dev".
    bool unreleased = false;
};

/// Throws Error.
PinsRequest read_pins_request(const PinsQuery& query, Channels& channels);

}  // namespace varsolve
