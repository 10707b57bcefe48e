#include "gpu/stack.hpp"

#include "index/cuda_catalog.hpp"
#include "solve/comparison.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kCudaName = "cuda";

/// The versions and the GPU that a query asks for.
struct WantedStack {
    std::optional<Version> cuda;
    /// In the order of TorchCatalog::packages.
    std::vector<std::optional<Version>> versions;
    /// The bundled library's version as it was written, which may be a label; empty if none was.
    std::string library_text;
    std::optional<Release> library;
    /// The query's, or else the one that the library's name implies; empty if neither tells.
    std::string provider;
    std::optional<GpuArch> gpu;

    /// Whether any of `versions` is given.
    bool names_framework() const {
        return std::ranges::any_of(versions, [](const auto& each) { return each.has_value(); });
    }

    /// Whether the build's CUDA and packages are those asked for.
    bool admits(const TorchBuild& build) const {
        for (std::size_t i = 0; i < versions.size(); ++i) {
            if (!versions[i]) continue;
            // An unknown companion rules out nothing, but picks no release either.
            const bool fits = i < build.versions.size()
                                  ? is_same_release(*versions[i], build.versions[i])
                                  : versions.front().has_value();
            if (!fits) return false;
        }
        return !cuda || build.cuda.starts_with(*cuda);
    }

    /// Whether the build is known to bring the very library that is asked for.
    bool is_bundled_by(const TorchBuild& build) const {
        return library && !library->development && build.bundled &&
               is_same_release(library->version, *build.bundled);
    }
};

void require_version(std::optional<Version>& slot, const Version& version, std::string_view name) {
    if (slot && !is_same_release(*slot, version)) {
        throw bad_call(fmt::format("{} is asked for as both {} and {}", name, *slot, version));
    }
    if (!slot || slot->size() < version.size()) slot = version;
}

void want_library(WantedStack& wanted, const Library& library, const std::string& name,
                  const std::string& version) {
    if (!wanted.library_text.empty()) {
        throw bad_call(fmt::format("{} is asked for twice, as {} and {}", library.name,
                                   wanted.library_text, version));
    }
    wanted.library_text = version;
    wanted.library = Release::parse(version);
    if (wanted.provider.empty()) wanted.provider = library.provider_implied_by(name);
}

void add_stack_operand(WantedStack& wanted, const std::string& operand) {
    const TorchCatalog& catalog = TorchCatalog::get();
    const std::size_t start = operand.find_first_not_of('=', operand.find('='));
    std::string name = to_lower(trim(operand.substr(0, operand.find('='))));
    if (catalog.aliases.contains(name)) name = catalog.aliases.at(name);
    std::string version(start == std::string::npos ? "" : trim(operand.substr(start)));
    if (version.ends_with(".*")) version.resize(version.size() - 2);

    const Library* library = CudaCatalog::get().find_library(name);
    if (library != nullptr && library->name != catalog.bundles) library = nullptr;
    const auto package = std::ranges::find(catalog.packages, name);
    const auto release = Release::parse(version);
    const bool known = library != nullptr || package != catalog.packages.end() || name == kCudaName;
    if (!known || (library != nullptr ? version.empty() : !release)) {
        throw bad_call(
            fmt::format("`{}` is not NAME=VERSION with a name that stack knows{}", operand,
                        known ? fmt::format(": {}", release.reason()) : ""),
            fmt::format("the names are {}, {} and {}, each with one version and no range",
                        kCudaName, join(catalog.packages, ", "), catalog.bundles));
    }
    if (release && release->cuda) require_version(wanted.cuda, *release->cuda, kCudaName);
    if (library != nullptr) return want_library(wanted, *library, name, version);
    if (name == kCudaName) return require_version(wanted.cuda, release->version.truncated(2), name);
    require_version(wanted.versions[package - catalog.packages.begin()], release->version, name);
}

WantedStack wanted_stack(const StackQuery& query) {
    WantedStack wanted{.provider = query.provider};
    wanted.versions.resize(TorchCatalog::get().packages.size());
    for (const std::string& operand : query.requests) add_stack_operand(wanted, operand);
    if (query.gpu.empty()) return wanted;
    wanted.gpu = CudaCatalog::get().find_gpu(query.gpu);
    if (!wanted.gpu) {
        throw bad_call(fmt::format("varsolve does not know the GPU `{}`", query.gpu),
                       "give its compute capability, as in --gpu 8.6; `nvidia-smi "
                       "--query-gpu=compute_cap --format=csv` prints it");
    }
    return wanted;
}

class StackFinder {
public:
    StackFinder(const StackQuery& query, Channels& channels, const RuleSet& rules)
        : query_(query), wanted_(wanted_stack(query)), channels_(channels), rules_(rules) {
        result_.names = catalog_.packages;
        result_.names.emplace(result_.names.begin(), kCudaName);
        result_.names.push_back(catalog_.bundles);
    }

    Stacks run() {
        const Builds builds = narrowed_by_library(builds_for(wanted_));
        for (const TorchBuild* build : builds) result_.stacks.push_back(stack_of(*build));
        if (builds.empty()) report_no_build();
        if (!wanted_.library_text.empty()) {
            report_library(builds);
            report_library_supply(builds);
            report_library_age();
        }
        const auto fails = [](const Stack& stack) { return stack.gpu.kind == GpuFit::Kind::No; };
        if (!result_.stacks.empty() && std::ranges::all_of(result_.stacks, fails)) report_gpu();
        return std::move(result_);
    }

private:
    using Builds = std::vector<const TorchBuild*>;

    Builds builds_for(const WantedStack& wanted) const {
        Builds builds;
        for (const TorchBuild& build : catalog_.builds) {
            if (build.format == query_.format && wanted.admits(build)) builds.push_back(&build);
        }
        return builds;
    }

    /// A library's version chooses among releases only where the user named none.
    Builds narrowed_by_library(const Builds& builds) const {
        if (wanted_.names_framework()) return builds;
        Builds bundling = builds;
        std::erase_if(bundling,
                      [&](const TorchBuild* each) { return !wanted_.is_bundled_by(*each); });
        return bundling.empty() ? builds : bundling;
    }

    Stack stack_of(const TorchBuild& build) const {
        Stack stack{{{std::string(kCudaName), build.cuda.str()}}, kNoGpu};
        for (std::size_t i = 0; i < build.versions.size(); ++i) {
            stack.versions.emplace_back(catalog_.packages[i], build.versions[i].str());
        }
        if (build.bundled) stack.versions.emplace_back(catalog_.bundles, build.bundled->str());
        if (wanted_.gpu) stack.gpu = fit_of_build(build, *wanted_.gpu);
        return stack;
    }

    /// "pytorch 2.0.1", or "pytorch 2.0.1 for CUDA 11.8".
    std::string title(const TorchBuild& build, bool with_cuda = true) const {
        const std::string release = catalog_.packages.front() + " " + build.versions.front().str();
        return with_cuda ? release + " for CUDA " + build.cuda.str() : release;
    }

    /// What the catalog has for the one version at `place`, whatever else is asked.
    Builds builds_with_only(std::size_t place) const {
        WantedStack alone;
        alone.versions.resize(place + 1);
        alone.versions[place] = wanted_.versions[place];
        return builds_for(alone);
    }

    void report_no_build() {
        Finding mismatch{"stack-mismatch", Severity::Error,
                         fmt::format("no official {} has {}",
                                     query_.format == kWheelFormat ? "wheel" : "conda package",
                                     join_and(query_.requests))};
        for (std::size_t place = 0; place < wanted_.versions.size(); ++place) {
            if (!wanted_.versions[place]) continue;
            const Builds builds = builds_with_only(place);
            if (builds.empty()) return report_unknown();
            mismatch.notes.push_back(what_goes_with(place, builds));
        }
        if (mismatch.notes.empty()) return report_unknown();
        result_.findings.push_back(std::move(mismatch));
    }

    std::string what_goes_with(std::size_t place, const Builds& builds) const {
        Strings partners;
        for (const TorchBuild* build : builds) {
            add_once(partners, place == 0 ? build->cuda.str() : title(*build, false));
        }
        return fmt::format("{} {} {} {}", catalog_.packages[place], *wanted_.versions[place],
                           place == 0 ? "is built for CUDA" : "goes with", join_and(partners));
    }

    /// What the catalog lacks is unknown, not wrong. A toolkit alone can still be judged.
    void report_unknown() {
        Stack stack{{}, wanted_.gpu ? GpuFit{.reason = "this build is unknown"} : kNoGpu};
        if (wanted_.cuda) stack.versions.emplace_back(kCudaName, wanted_.cuda->str());
        for (std::size_t i = 0; i < wanted_.versions.size(); ++i) {
            const auto& version = wanted_.versions[i];
            if (version) stack.versions.emplace_back(catalog_.packages[i], version->str());
        }
        if (wanted_.gpu && wanted_.cuda && !wanted_.names_framework()) {
            stack.gpu = fit_of_toolkit(*wanted_.cuda, *wanted_.gpu);
        }
        result_.stacks.push_back(std::move(stack));
        result_.findings.push_back(
            {"stack-unknown", Severity::Note,
             fmt::format("varsolve knows no official {} build with {}", catalog_.packages.front(),
                         join_and(query_.requests))});
    }

    void report_library(const Builds& builds) {
        const std::string& name = catalog_.bundles;
        Finding differs{"differs-from-bundled", Severity::Warning};
        Strings bundled;
        Strings unknown;
        for (const TorchBuild* build : builds) {
            if (!build->bundled) unknown.push_back(title(*build));
            if (!build->bundled || wanted_.is_bundled_by(*build)) continue;
            add_once(bundled, build->bundled->str());
            differs.notes.push_back(fmt::format("{} bundles {}", title(*build), *build->bundled));
        }
        differs.message =
            fmt::format("{} {} is requested, but {} bundles {}", name, wanted_.library_text,
                        catalog_.packages.front(), join(bundled, " or "));
        if (differs.notes.size() > kBuildsListed) differs.notes.clear();
        if (!bundled.empty()) result_.findings.push_back(std::move(differs));
        if (!unknown.empty() && wanted_.names_framework()) {
            result_.findings.push_back(
                {"stack-unknown", Severity::Note,
                 fmt::format("{} {} is not compared with the unknown copy in {}", name,
                             wanted_.library_text, join_and(unknown))});
        }
        if (builds.empty() || wanted_.provider == kWheelProvider) return;
        result_.findings.push_back(
            {"redundant-system-library",
             wanted_.provider.empty() ? Severity::Note : Severity::Warning,
             fmt::format("a system {0} is redundant: official {1} builds bring their own {0}", name,
                         catalog_.packages.front())});
        result_.findings.back().notes.push_back(
            fmt::format("keep it only for other programs, or if {} is built from source against it",
                        catalog_.packages.front()));
    }

    /// Says where the library's provider has no binary for a stack's CUDA.
    void report_library_supply(const Builds& builds) {
        if (wanted_.provider == kWheelProvider) return;
        PinsQuery query{catalog_.bundles + "=" + wanted_.library_text, wanted_.provider};
        if (wanted_.cuda) query.cudas.push_back(*wanted_.cuda);
        for (const TorchBuild* build : builds) add_once(query.cudas, build->cuda);
        if (query.cudas.empty()) return;
        const PinTable table = find_pins(query, channels_, rules_);
        for (const Pin& pin : table.pins) {
            if (pin.status == Pin::Status::Unsupported) {
                report("library-unsupported", Severity::Warning, pin, pin.reason);
            } else if (pin.status == Pin::Status::Source && pin.provider != kSourceProvider) {
                report("no-binary", Severity::Note, pin, pin.reason);
            } else if (!pin.install.empty()) {
                report("apt-exact-version", Severity::Note, pin, "apt-get install " + pin.install);
            }
        }
    }

    void report_library_age() {
        if (!wanted_.gpu || !wanted_.library) return;
        const auto& firsts = CudaCatalog::get().find_library(catalog_.bundles)->first_for;
        const auto later = firsts.upper_bound(wanted_.gpu->sm);
        if (later == firsts.begin()) return;
        const Version& first = std::prev(later)->second;
        if (compare_to_bound(wanted_.library->version, Comparison::AtLeast, first) != Truth::No)
            return;
        result_.findings.push_back(
            {"library-too-old-for-gpu", Severity::Warning,
             fmt::format("{} {} is older than {}, the first that supports {}", catalog_.bundles,
                         wanted_.library_text, first, wanted_.gpu->str())});
    }

    void report(std::string rule, Severity severity, const Pin& pin, const std::string& words) {
        const std::string cuda = "for CUDA " + pin.cuda.str();
        const std::string subject = has_text(words, cuda) ? pin.package : pin.package + " " + cuda;
        result_.findings.push_back({std::move(rule), severity, subject + ": " + words});
    }

    void report_gpu() {
        const std::string sm = wanted_.gpu->str();
        const std::string gpu =
            GpuArch::parse(query_.gpu) ? sm : fmt::format("{} ({})", query_.gpu, sm);
        Finding finding{"gpu-not-supported", Severity::Error, "nothing that fits runs on " + gpu};
        WantedStack any_cuda = wanted_;
        any_cuda.cuda.reset();
        Builds others = builds_for(any_cuda);
        const Builds all = builds_for({});
        append(others, all);
        const auto native = std::ranges::find_if(others, [&](const TorchBuild* build) {
            return fit_of_build(*build, *wanted_.gpu).kind == GpuFit::Kind::Native;
        });
        if (native != others.end())
            finding.notes.push_back(title(**native) + " runs on it natively");
        result_.findings.push_back(std::move(finding));
    }

    static constexpr std::size_t kBuildsListed = 6;
    static inline const GpuFit kNoGpu{GpuFit::Kind::Unknown, "no GPU was named"};

    const TorchCatalog& catalog_ = TorchCatalog::get();
    const StackQuery& query_;
    WantedStack wanted_;
    Channels& channels_;
    const RuleSet& rules_;
    Stacks result_;
};

}  // namespace

Stacks find_stacks(const StackQuery& query, Channels& channels, const RuleSet& rules) {
    return StackFinder(query, channels, rules).run();
}

}  // namespace varsolve
