#pragma once

#include <memory>

#include "index/channels.hpp"
#include "index/release.hpp"

namespace varsolve {

inline constexpr std::string_view kAptProvider = "apt";
inline constexpr std::string_view kWheelProvider = "wheel";
inline constexpr std::string_view kSourceProvider = "source";

/// What a provider has of a package for one CUDA.
struct Offer {
    /// Whether the provider could tell. If so, no `version` means that it has nothing.
    bool known = false;
    /// As the provider spells it.
    std::optional<std::string> version;
    /// The arguments that install exactly this, where a version alone would not.
    std::string install;
    std::string remark;
};

/// One way to get a package.
class Provider {
public:
    virtual ~Provider() = default;

    /// The CUDA versions that it can say anything about.
    virtual std::vector<Version> cuda_versions() = 0;
    /// The newest version that `spec` admits.
    virtual Offer offer(const MatchSpec& spec, const Target& target) = 0;
    /// What a user should know beyond the offers.
    virtual std::vector<Finding> notes() { return {}; }
};

/// Null if there is nothing to ask: for a source build, and where no index of the kind was given.
std::unique_ptr<Provider> make_provider(std::string_view kind, const std::string& package,
                                        Channels& channels, const Platform& platform);

}  // namespace varsolve
