#include "gpu/pins_request.hpp"

#include "gpu/pytorch_catalog.hpp"

namespace varsolve {
namespace {

std::string likely_provider(const PinsRequest& request, Channels& channels,
                            const Platform& platform) {
    const Library* library = request.library;
    if (library != nullptr && request.package != library->name) {
        for (const auto& [provider, names] : library->packages) {
            if (contains(names, request.package)) return provider;
        }
    }
    const bool apt = !channels.apt_versions(request.package, platform).empty() ||
                     (channels.has_apt() && !channels.has_conda());
    return std::string(apt ? kAptProvider : kCondaProvider);
}

std::string name_at_provider(const PinsRequest& request) {
    const Library* library = request.library;
    if (request.provider == kCondaProvider || request.provider == kAptProvider) {
        if (library == nullptr) return request.package;
        const Strings& names = library->packages.at(request.provider);
        return contains(names, request.package) ? request.package : names.front();
    }
    if (library == nullptr ||
        (request.provider == kWheelProvider && library->name != TorchCatalog::get().bundles)) {
        throw bad_call(
            fmt::format("varsolve knows no `{}` provider of {}", request.provider, request.package),
            "use --provider conda or --provider apt");
    }
    return library->name;
}

}  // namespace

PinsRequest read_pins_request(const PinsQuery& query, Channels& channels) {
    const std::string_view text = trim(query.request);
    const std::size_t end = std::min(text.find_first_of("=<>!~[ "), text.size());
    PinsRequest request{.provider = query.provider, .package = to_lower(text.substr(0, end))};
    request.library = CudaCatalog::get().find_library(request.package);
    if (request.provider.empty()) {
        request.provider = likely_provider(request, channels, query.platform);
    }
    request.package = name_at_provider(request);

    std::string constraint(text.substr(end));
    request.version =
        constraint.substr(std::min(constraint.find_first_not_of("= "), constraint.size()));
    request.release = Release::parse(request.version);
    if (request.release) constraint = fmt::format(" {}.*", request.release->version);
    request.unreleased = request.release
                             ? request.release->development
                             : !request.version.empty() && is_letter(request.version.front());
    auto spec = MatchSpec::parse(request.package + (request.unreleased ? "" : constraint));
    if (!spec) {
        throw bad_call(fmt::format("`{}` is not a package with an optional version: {}",
                                   query.request, spec.reason()),
                       "write it as nccl, nccl=2.8.4 or \"nccl>=2.8\"");
    }
    request.spec = std::move(*spec);
    return request;
}

}  // namespace varsolve
