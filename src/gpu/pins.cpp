#include "gpu/pins.hpp"

#include <set>

#include "gpu/pins_request.hpp"
#include "solve/comparison.hpp"

namespace varsolve {
namespace {

class PinFinder {
public:
    PinFinder(const PinsQuery& query, Channels& channels, const RuleSet& rules)
        : query_(query),
          rules_(rules),
          request_(read_pins_request(query, channels)),
          provider_(make_provider(request_.provider, request_.package, channels, query.platform)),
          wanted_(query.cudas) {
        if (!request_.release || !request_.release->cuda) return;
        const Version& label = *request_.release->cuda;
        const auto admits = [&](const Version& cuda) { return is_same_release(cuda, label); };
        if (!std::ranges::all_of(wanted_, admits)) {
            throw bad_call(fmt::format("{} is built for CUDA {}, and --cuda names another",
                                       query.request, label));
        }
        wanted_ = {label};
    }

    PinTable run() {
        PinTable table;
        for (const Version& cuda : cuda_versions()) table.pins.push_back(pin_for(cuda));
        if (provider_) table.findings = provider_->notes();
        const auto is_known = [](const Pin& pin) { return pin.status != Pin::Status::Unknown; };
        if (provider_ && wanted_.empty() && !request_.version.empty() &&
            std::ranges::any_of(table.pins, is_known)) {
            std::erase_if(table.pins, [](const Pin& pin) { return !pin.last_available; });
            if (table.pins.empty()) table.findings = {no_binary_note()};
        } else if (!provider_ &&
                   (table.pins.empty() || !std::ranges::all_of(table.pins, is_known))) {
            table.findings.push_back(
                {"channel-unknown", Severity::Note,
                 fmt::format("what is available is unknown: name {} with --channel",
                             request_.provider == kAptProvider ? "an apt Packages file"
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
        if (wanted_.empty() && !needs_source_build()) return known;

        known.insert(releases.begin(), releases.end());
        if (wanted_.empty()) return known;
        std::set<Version> chosen;
        for (const Version& wanted : wanted_) {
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
        const std::string& name = request_.library ? request_.library->name : request_.package;
        return rules_.last_supported(name, kCondaProvider, cuda);
    }

    std::optional<LastSupported> limit_at_provider(const Version& cuda) const {
        if (request_.provider != kAptProvider) return limit_of_source(cuda);
        return rules_.last_supported(request_.package, kAptProvider, cuda);
    }

    bool is_past(const std::optional<LastSupported>& limit) const {
        return limit && request_.release &&
               compare_to_bound(request_.release->version, Comparison::AtMost, limit->version) ==
                   Truth::No;
    }

    bool needs_source_build() const {
        return request_.unreleased || request_.provider == kSourceProvider;
    }

    Offer offer_for(const Version& cuda) const {
        if (needs_source_build()) return {.known = true};
        Offer offer = provider_ ? provider_->offer(request_.spec, {cuda, query_.glibc}) : Offer{};
        // The vendor's own packages end at its limit, whatever index was asked.
        if (request_.provider == kAptProvider && is_past(limit_at_provider(cuda)))
            offer.known = true;
        return offer;
    }

    Pin pin_for(const Version& cuda) const {
        const Offer offer = offer_for(cuda);
        Pin pin{request_.package, request_.provider,    cuda,          std::nullopt,
                offer.version,    Pin::Status::Unknown, offer.install, offer.remark};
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
                fmt::format("{} is unsupported: {}", request_.version, source_limit->reason));
        } else if (offer.known && may_be_built()) {
            say(Pin::Status::Source, source_advice("CUDA " + cuda.str()));
        } else if (offer.known) {
            pin.status = Pin::Status::Unavailable;
        }
        return pin;
    }

    bool may_be_built() const {
        return request_.library != nullptr && request_.provider != kWheelProvider &&
               (!request_.version.empty() || request_.provider == kSourceProvider);
    }

    std::string source_advice(const std::string& cuda) const {
        if (request_.provider == kSourceProvider) return "build from source";
        if (request_.unreleased) {
            return fmt::format("{} is no release, so it must be built from source",
                               request_.version);
        }
        return fmt::format("no binary of {} for {}: it must be built from source", request_.version,
                           cuda);
    }

    Finding no_binary_note() const {
        return {"no-binary", Severity::Note,
                may_be_built() ? source_advice("any CUDA")
                               : fmt::format("{} has no build for any CUDA", query_.request)};
    }

    const PinsQuery& query_;
    const RuleSet& rules_;
    PinsRequest request_;
    std::unique_ptr<Provider> provider_;
    std::vector<Version> wanted_;
};

}  // namespace

std::string_view to_string(Pin::Status status) {
    switch (status) {
        case Pin::Status::Available:
            return "available";
        case Pin::Status::Source:
            return "source";
        case Pin::Status::Unsupported:
            return "unsupported";
        case Pin::Status::Unavailable:
            return "unavailable";
        case Pin::Status::Unknown:
            break;
    }
    return "unknown";
}

PinTable find_pins(const PinsQuery& query, Channels& channels, const RuleSet& rules) {
    return PinFinder(query, channels, rules).run();
}

}  // namespace varsolve
