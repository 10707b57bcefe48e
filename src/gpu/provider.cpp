#include "gpu/provider.hpp"

#include "gpu/pytorch_catalog.hpp"
#include "index/cuda_catalog.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {
namespace {

class CondaProvider : public Provider {
public:
    CondaProvider(std::string package, Channels& channels, Platform platform)
        : package_(std::move(package)),
          platform_(std::move(platform)),
          conda_(channels.conda(platform_)) {}

    std::vector<Version> cuda_versions() override {
        if (lacks_package()) return {};
        return conda_.cuda_versions().empty() ? CudaCatalog::get().releases
                                              : conda_.cuda_versions();
    }

    Offer offer(const MatchSpec& spec, const Target& given) override {
        Target target = given;
        if (conda_.depends_on_cuda(package_)) target.cuda_builds_of = package_;
        if (lacks_package()) return {.remark = "the channels lack " + package_};
        if (conda_.lacks_cuda(*target.cuda)) return {.remark = "the channels lack this CUDA"};
        if (const Version* version = conda_.newest(spec, target, Problem::Gaps::None)) {
            return {true, version->str(), "", older_build_remark(spec, target)};
        }
        if (const Version* version = conda_.newest(spec, target)) {
            return {.remark = fmt::format("{} needs packages that the channels lack", *version)};
        }
        const Obstacle& obstacle = *conda_.obstacle({spec.str()}, target);
        if (obstacle.is_gap)
            return {.known = true, .remark = "it needs builds that the channels lack"};
        return {.known = true, .remark = obstacle.takes_glibc ? obstacle.message : ""};
    }

    std::vector<Finding> notes() override {
        if (!lacks_package()) return {};
        return {{"channel-unknown", Severity::Note,
                 fmt::format("the channels have no package named {} for {}", package_,
                             platform_.str())}};
    }

private:
    bool lacks_package() { return conda_.index().package(package_).records.empty(); }

    std::string older_build_remark(const MatchSpec& spec, const Target& target) {
        const auto dropped = conda_.dropped_cuda(spec, target);
        if (!dropped) return "";
        return fmt::format("only build {} of {}: build {} dropped this CUDA",
                           dropped->working_build, dropped->version, dropped->newest_build);
    }

    std::string package_;
    Platform platform_;
    Feasibility& conda_;
};

/// NVIDIA's apt packages state their CUDA in the version alone, as in 2.16.5-1+cuda11.8.
class AptProvider : public Provider {
public:
    AptProvider(std::string package, Channels& channels, Platform platform)
        : package_(std::move(package)), channels_(channels), platform_(std::move(platform)) {
        for (std::string& text : channels.apt_versions(package_, platform_)) {
            auto release = Release::parse(text);
            if (release && release->cuda) builds_.push_back({std::move(text), std::move(*release)});
        }
    }

    std::vector<Version> cuda_versions() override {
        std::vector<Version> versions;
        for (const Labelled& build : builds_) add_once(versions, *build.release.cuda);
        return versions;
    }

    Offer offer(const MatchSpec& spec, const Target& target) override {
        if (builds_.empty()) return {.remark = "the index lacks " + package_};
        for (const auto& [text, release] : builds_) {
            if (release.cuda == target.cuda && spec.matches_version(release.version)) {
                return {true, text, install_arguments(text)};
            }
        }
        return {.known = true};
    }

    std::vector<Finding> notes() override {
        if (builds_.empty()) {
            return {{"channel-unknown", Severity::Note,
                     fmt::format("the index has no {} with a +cuda label for {}", package_,
                                 platform_.str())}};
        }
        if (cuda_versions().size() < 2) return {};
        return {{"apt-exact-version", Severity::Note,
                 fmt::format("give apt the exact version: a bare `{}` installs {}, whatever CUDA "
                             "the machine has",
                             package_, builds_.front().text)}};
    }

private:
    struct Labelled {
        std::string text;
        Release release;
    };

    /// With the library's other packages, since they need each other at the same version.
    std::string install_arguments(const std::string& version) {
        const Library* library = CudaCatalog::get().find_library(package_);
        Strings names{package_};
        if (library != nullptr) names = library->packages.find(kAptProvider)->second;
        Strings arguments;
        for (const std::string& name : names) {
            if (contains(channels_.apt_versions(name, platform_), version)) {
                arguments.push_back(name + "=" + version);
            }
        }
        return join(arguments, " ");
    }

    std::string package_;
    Channels& channels_;
    Platform platform_;
    /// Newest first.
    std::vector<Labelled> builds_;
};

class WheelProvider : public Provider {
public:
    WheelProvider() {
        for (const TorchBuild& build : TorchCatalog::get().builds) {
            if (build.format == kWheelFormat) wheels_.push_back(&build);
        }
    }

    std::vector<Version> cuda_versions() override {
        std::vector<Version> versions;
        for (const TorchBuild* wheel : wheels_) add_once(versions, wheel->cuda);
        return versions;
    }

    Offer offer(const MatchSpec& spec, const Target& target) override {
        const std::string& framework = TorchCatalog::get().packages.front();
        Offer offer{.known = contains(cuda_versions(), *target.cuda)};
        for (const TorchBuild* wheel : wheels_) {
            if (wheel->cuda != target.cuda) continue;
            if (!wheel->bundled) offer.known = offer.version.has_value();
            if (!wheel->bundled || !spec.matches_version(*wheel->bundled)) continue;
            offer = {true, wheel->bundled->str(), "",
                     fmt::format("bundled with {} {}", framework, wheel->versions.front())};
        }
        return offer;
    }

private:
    /// Oldest first.
    std::vector<const TorchBuild*> wheels_;
};

}  // namespace

std::unique_ptr<Provider> make_provider(std::string_view kind, const std::string& package,
                                        Channels& channels, const Platform& platform) {
    if (kind == kCondaProvider && channels.has_conda()) {
        return std::make_unique<CondaProvider>(package, channels, platform);
    }
    if (kind == kAptProvider && channels.has_apt()) {
        return std::make_unique<AptProvider>(package, channels, platform);
    }
    if (kind == kWheelProvider) return std::make_unique<WheelProvider>();
    return nullptr;
}

}  // namespace varsolve
