#pragma once

#include "spec/version.hpp"

namespace varsolve {

/// A version as vendors spell it, with the CUDA that it was built for.
struct Release {
    /// In conda's spelling: 2.8.4-1 is 2.8.4.1.
    Version version;
    /// Whether it is a snapshot on the way to `version`, of which no binary is published.
    bool development = false;
    std::optional<Version> cuda;

    /// Takes "2.8.4.1", "v2.8.4-1", "2.16.5-1+cuda11.8", "2.10.3dev+cuda11.0" and "2.0.1+cu118".
    /// Refuses a range, and a label such as "dev" or "dev_v2.10.3-1".
    static Parsed<Release> parse(std::string_view text);
};

/// Whether the two agree as far as the shorter goes: 2.8 and 2.8.4 do.
bool is_same_release(const Version& left, const Version& right);

}  // namespace varsolve
