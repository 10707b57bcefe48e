#pragma once

#include "gpu/provider.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

struct PinsQuery {
    /// "nccl", "libnccl2=2.19.3", or any MatchSpec.
    std::string request;
    /// Empty for the one that the package's name and the channels suggest.
    std::string provider;
    /// Empty for every CUDA that the rules or the provider know. "12" stands for each 12.x.
    std::vector<Version> cudas;
    std::optional<Version> glibc;
    Platform platform{"linux", "64"};
};

/// What is supported, and what can be had, of one package for one CUDA.
struct Pin {
    enum class Status {
        Available,
        /// The provider has no binary, but nothing speaks against building one.
        Source,
        /// The provider has no binary, and the vendor does not support it.
        Unsupported,
        Unavailable,
        Unknown,
    };

    std::string package;
    std::string provider;
    Version cuda;
    std::optional<Version> last_supported;
    std::optional<std::string> last_available;
    Status status = Status::Unknown;
    /// For apt: the arguments that install exactly `last_available`.
    std::string install;
    std::string reason;
};

std::string_view to_string(Pin::Status status);

struct PinTable {
    /// In order of CUDA.
    std::vector<Pin> pins;
    std::vector<Finding> findings;
};

/// For a request with a version and no CUDA, only the CUDA versions that it has builds for.
/// Throws Error for a request or a provider that makes no sense.
PinTable find_pins(const PinsQuery& query, Channels& channels, const RuleSet& rules);

}  // namespace varsolve
