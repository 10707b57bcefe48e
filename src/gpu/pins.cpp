#include "gpu/pins.hpp"

#include <array>
#include <set>

#include "gpu/pytorch_catalog.hpp"
#include "index/cuda_catalog.hpp"
#include "solve/comparison.hpp"
#include "solve/facts.hpp"

namespace varsolve {
namespace {

/// The package that a query asks about, in its provider's terms.
struct WantedPackage {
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

std::string likely_provider(const std::string& package, Channels& channels,
                            const Platform& platform) {
    const bool apt = !channels.apt_versions(package, platform).empty() ||
                     (channels.has_apt() && !channels.has_conda());
    return std::string(apt ? kAptProvider : kCondaProvider);
}

std::string name_at_provider(const WantedPackage& wanted) {
    const Library* library = wanted.library;
    if (wanted.provider == kCondaProvider || wanted.provider == kAptProvider) {
        if (library == nullptr) return wanted.package;
        const Strings& names = library->packages.at(wanted.provider);
        return contains(names, wanted.package) ? wanted.package : names.front();
    }
    if (library == nullptr ||
        (wanted.provider == kWheelProvider && library->name != TorchCatalog::get().bundles)) {
        throw bad_call(
            fmt::format("varsolve knows no `{}` provider of {}", wanted.provider, wanted.package),
            "use --provider conda or --provider apt");
    }
    return library->name;
}

WantedPackage wanted_package(const PinsQuery& query, Channels& channels) {
    const std::string_view text = trim(query.request);
    const std::size_t end = std::min(text.find_first_of("=<>!~[ "), text.size());
    WantedPackage wanted{.provider = query.provider, .package = to_lower(text.substr(0, end))};
    wanted.library = CudaCatalog::get().find_library(wanted.package);
    if (wanted.provider.empty() && wanted.library != nullptr) {
        wanted.provider = wanted.library->provider_implied_by(wanted.package);
    }
    if (wanted.provider.empty()) {
        wanted.provider = likely_provider(wanted.package, channels, query.platform);
    }
    wanted.package = name_at_provider(wanted);

    std::string constraint(text.substr(end));
    wanted.version =
        constraint.substr(std::min(constraint.find_first_not_of("= "), constraint.size()));
    wanted.release = Release::parse(wanted.version);
    if (wanted.release) constraint = fmt::format(" {}.*", wanted.release->version);
    wanted.unreleased = wanted.release
                            ? wanted.release->development
                            : !wanted.version.empty() && is_letter(wanted.version.front());
    auto spec = MatchSpec::parse(wanted.package + (wanted.unreleased ? "" : constraint));
    if (!spec) {
        throw bad_call(fmt::format("`{}` is not a package with an optional version: {}",
                                   query.request, spec.reason()),
                       "write it as nccl, nccl=2.8.4 or \"nccl>=2.8\"");
    }
    wanted.spec = std::move(*spec);
    return wanted;
}

class PinFinder {
public:
    PinFinder(const PinsQuery& query, Channels& channels, const RuleSet& rules)
        : query_(query),
          rules_(rules),
          wanted_(wanted_package(query, channels)),
          provider_(make_provider(wanted_.provider, wanted_.package, channels, query.platform)),
          cudas_(query.cudas) {
        if (!wanted_.release || !wanted_.release->cuda) return;
        const Version& label = *wanted_.release->cuda;
        const auto admits = [&](const Version& cuda) { return is_same_release(cuda, label); };
        if (!std::ranges::all_of(cudas_, admits)) {
            throw bad_call(fmt::format("{} is built for CUDA {}, and --cuda names another",
                                       query.request, label));
        }
        cudas_ = {label};
    }

    PinTable run() {
        PinTable table;
        for (const Version& cuda : cuda_versions()) table.pins.push_back(pin_for(cuda));
        if (provider_) table.findings = provider_->notes();
        const auto is_known = [](const Pin& pin) { return pin.status != Pin::Status::Unknown; };
        if (provider_ && cudas_.empty() && !wanted_.version.empty() &&
            std::ranges::any_of(table.pins, is_known)) {
            std::erase_if(table.pins, [](const Pin& pin) { return !pin.last_available; });
            if (table.pins.empty()) table.findings = {no_binary_note()};
        } else if (!provider_ &&
                   (table.pins.empty() || !std::ranges::all_of(table.pins, is_known))) {
            table.findings.push_back(
                {"channel-unknown", Severity::Note,
                 fmt::format("what is available is unknown: name {} with --channel",
                             wanted_.provider == kAptProvider ? "an apt Packages file"
                                                              : "a conda channel")});
        }
        return table;
    }

private:
    std::set<Version> cuda_versions() const {
        const auto& releases = CudaCatalog::get().releases;
        std::set<Version> known;
        if (provider_) {
            for (const Version& cuda : provider_->cuda_versions()) known.insert(cuda);
        }
        for (const Version& cuda : releases) {
            if (limit_at_provider(cuda)) known.insert(cuda);
        }
        if (cudas_.empty() && !needs_source_build()) return known;

        known.insert(releases.begin(), releases.end());
        if (cudas_.empty()) return known;
        std::set<Version> chosen;
        for (const Version& wanted : cudas_) {
            if (wanted.size() > 1) chosen.insert(wanted.truncated(2));
            for (const Version& cuda : known) {
                if (cuda.starts_with(wanted)) chosen.insert(cuda);
            }
            const auto is_wanted = [&](const Version& cuda) {
                return is_same_release(cuda, wanted);
            };
            if (std::ranges::none_of(chosen, is_wanted)) {
                throw bad_call(fmt::format("varsolve knows no CUDA {}", wanted),
                               "write a major and a minor version, as in --cuda 11.8");
            }
        }
        return chosen;
    }

    /// conda's packages are compiled from source, so their limits are those of the source.
    std::optional<LastSupported> limit_of_source(const Version& cuda) const {
        const std::string& name = wanted_.library ? wanted_.library->name : wanted_.package;
        auto limit = rules_.last_supported(name, kCondaProvider, cuda);
        return limit ? limit : limit_of_compiler(cuda);
    }

    /// gcc_linux-64 and gcc_impl_linux-64 are gcc.
    std::optional<LastSupported> limit_of_compiler(const Version& cuda) const {
        if (query_.platform.os != "linux" || wanted_.provider != kCondaProvider)
            return std::nullopt;
        const std::string name = replace_all(wanted_.package, "_impl_", "_");
        return highest_with_cuda(name.substr(0, name.find("_linux-")), cuda, query_.platform,
                                 rules_);
    }

    std::optional<LastSupported> limit_at_provider(const Version& cuda) const {
        if (wanted_.provider != kAptProvider) return limit_of_source(cuda);
        return rules_.last_supported(wanted_.package, kAptProvider, cuda);
    }

    bool is_past(const std::optional<LastSupported>& limit) const {
        return limit && wanted_.release &&
               compare_to_bound(wanted_.release->version, Comparison::AtMost, limit->version) ==
                   Truth::No;
    }

    bool needs_source_build() const {
        return wanted_.unreleased || wanted_.provider == kSourceProvider;
    }

    Offer offer_for(const Version& cuda) const {
        if (needs_source_build()) return {.known = true};
        Target target{cuda, query_.glibc};
        // A newer compiler installs, but nvcc refuses it.
        if (const auto limit = limit_of_compiler(cuda))
            target.ceiling =
                fmt::format("{} <{}|{}.*", wanted_.package, limit->version, limit->version);
        Offer offer = provider_ ? provider_->offer(wanted_.spec, target) : Offer{};
        // The vendor's own packages end at its limit, whatever index was asked.
        if (wanted_.provider == kAptProvider && is_past(limit_at_provider(cuda)))
            offer.known = true;
        return offer;
    }

    Pin pin_for(const Version& cuda) const {
        const Offer offer = offer_for(cuda);
        Pin pin{wanted_.package, wanted_.provider,     cuda,          std::nullopt,
                offer.version,   Pin::Status::Unknown, offer.install, offer.remark};
        if (const auto limit = limit_at_provider(cuda)) pin.last_supported = limit->version;
        const auto source_limit = limit_of_source(cuda);
        const auto say = [&](Pin::Status status, const std::string& words) {
            pin.status = status;
            pin.reason = pin.reason.empty() ? words : words + "; " + pin.reason;
        };
        if (offer.version) {
            pin.status = Pin::Status::Available;
        } else if (is_past(source_limit)) {
            say(Pin::Status::Unsupported,
                fmt::format("{} is unsupported: {}", wanted_.version, source_limit->reason));
        } else if (offer.known && may_be_built()) {
            say(Pin::Status::Source, source_advice("CUDA " + cuda.str()));
        } else if (offer.known) {
            pin.status = Pin::Status::Unavailable;
        }
        return pin;
    }

    bool may_be_built() const {
        return wanted_.library != nullptr && wanted_.provider != kWheelProvider &&
               (!wanted_.version.empty() || wanted_.provider == kSourceProvider);
    }

    std::string source_advice(const std::string& cuda) const {
        if (wanted_.provider == kSourceProvider) return "build from source";
        if (wanted_.unreleased) {
            return fmt::format("{} is no release, so it must be built from source",
                               wanted_.version);
        }
        return fmt::format("no binary of {} for {}: it must be built from source", wanted_.version,
                           cuda);
    }

    Finding no_binary_note() const {
        return {"no-binary", Severity::Note,
                may_be_built() ? source_advice("any CUDA")
                               : fmt::format("{} has no build for any CUDA", query_.request)};
    }

    const PinsQuery& query_;
    const RuleSet& rules_;
    WantedPackage wanted_;
    std::unique_ptr<Provider> provider_;
    std::vector<Version> cudas_;
};

}  // namespace

std::string_view to_string(Pin::Status status) {
    constexpr std::array kNames{"available", "source", "unsupported", "unavailable", "unknown"};
    return kNames.at(static_cast<std::size_t>(status));
}

PinTable find_pins(const PinsQuery& query, Channels& channels, const RuleSet& rules) {
    return PinFinder(query, channels, rules).run();
}

}  // namespace varsolve
