#include "gpu/stack_request.hpp"

#include "index/cuda_catalog.hpp"

namespace varsolve {
namespace {

void require_version(std::optional<Version>& slot, const Version& version, std::string_view name) {
    if (slot && !is_same_release(*slot, version)) {
        throw bad_call(fmt::format("{} is asked for as both {} and {}", name, *slot, version));
    }
    if (!slot || slot->size() < version.size()) slot = version;
}

void add_library_request(StackRequest& request, const Library& library, const std::string& name,
                         const std::string& version) {
    if (!request.library_text.empty()) {
        throw bad_call(fmt::format("{} is asked for twice, as {} and {}", library.name,
                                   request.library_text, version));
    }
    request.library_text = version;
    request.library = Release::parse(version);
    for (const auto& [provider, names] : library.packages) {
        if (request.provider.empty() && name != library.name && contains(names, name)) {
            request.provider = provider;
        }
    }
}

void add_stack_operand(StackRequest& request, const std::string& operand) {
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
    if (release && release->cuda) require_version(request.cuda, *release->cuda, kCudaName);
    if (library != nullptr) return add_library_request(request, *library, name, version);
    if (name == kCudaName)
        return require_version(request.cuda, release->version.truncated(2), name);
    require_version(request.versions[package - catalog.packages.begin()], release->version, name);
}

}  // namespace

bool StackRequest::names_framework() const {
    return std::ranges::any_of(versions, &std::optional<Version>::has_value);
}

bool StackRequest::admits(const TorchBuild& build) const {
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

bool StackRequest::is_bundled_by(const TorchBuild& build) const {
    return library && !library->development && build.bundled &&
           is_same_release(library->version, *build.bundled);
}

StackRequest read_stack_request(const StackQuery& query) {
    StackRequest request{.provider = query.provider};
    request.versions.resize(TorchCatalog::get().packages.size());
    for (const std::string& operand : query.requests) add_stack_operand(request, operand);
    if (query.gpu.empty()) return request;
    request.gpu = CudaCatalog::get().find_gpu(query.gpu);
    if (!request.gpu) {
        throw bad_call(fmt::format("varsolve does not know the GPU `{}`", query.gpu),
                       "give its compute capability, as in --gpu 8.6; `nvidia-smi "
                       "--query-gpu=compute_cap --format=csv` prints it");
    }
    return request;
}

}  // namespace varsolve
