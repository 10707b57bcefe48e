#include "index/cuda_catalog.hpp"

#include "base/disk.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

Strings catalog_texts(const YamlNode& list) {
    Strings texts;
    for (const YamlNode* item : list.as_list()) texts.push_back(item->text);
    return texts;
}

Library read_library(const YamlNode::Pair& entry) {
    Library library{entry.key->text};
    for (const auto& [key, names] : entry.value->pairs) {
        if (key->text == "first_for") {
            for (const auto& [sm, first] : names->pairs)
                library.first_for.emplace(std::stoi(sm->text), Version::parse(first->text).value());
            continue;
        }
        (key->text == "variables" ? library.variables : library.packages[key->text]) =
            catalog_texts(*names);
    }
    return library;
}

CudaCatalog read_cuda_catalog() {
    const FilePtr file = embedded_file("cuda.yaml");
    const YamlPtr document = parse_own_yaml(*file);
    const YamlNode& root = *document;
    CudaCatalog catalog{.toolkit_packages = catalog_texts(root["toolkit_packages"]),
                        .arch_lists = catalog_texts(root["arch_lists"])};
    for (const std::string& text : catalog_texts(root["releases"])) {
        catalog.releases.push_back(Version::parse(text).value());
    }
    for (const auto& [sm, range] : root["architectures"].pairs) {
        catalog.architectures[std::stoi(sm->text)] = {
            Version::parse((*range)["first"].text).value(), Version::parse((*range)["last"].text)};
    }
    for (const auto& [suffix, first] : root["architecture_suffixes"].pairs) {
        catalog.architecture_suffixes[suffix->text[0]] = Version::parse(first->text).value();
    }
    for (const auto& [sm, names] : root["gpus"].pairs) {
        for (const std::string& name : catalog_texts(*names)) {
            catalog.gpus.push_back({name, {std::stoi(sm->text)}});
        }
    }
    for (const auto& entry : root["libraries"].pairs) {
        catalog.libraries.push_back(read_library(entry));
    }
    return catalog;
}

/// Each run of neighbouring words in `text`, without what parts them: "rtx", "rtx4090", "4090".
Strings word_runs(std::string_view text) {
    std::string spaced = to_lower(text);
    std::ranges::replace_if(
        spaced, [](char c) { return c == '-' || c == '_'; }, ' ');
    const auto words = split_words(spaced);
    Strings runs;
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string run;
        for (std::size_t last = first; last < words.size() && last < first + 3; ++last) {
            runs.push_back(run += words[last]);
        }
    }
    return runs;
}

}  // namespace

bool Library::is_packaged_as(std::string_view package) const {
    return std::ranges::any_of(packages,
                               [&](const auto& entry) { return contains(entry.second, package); });
}

std::string Library::provider_implied_by(std::string_view package) const {
    for (const auto& [provider, names] : packages) {
        if (package != name && contains(names, package)) return provider;
    }
    return {};
}

const CudaCatalog& CudaCatalog::get() {
    static const CudaCatalog catalog = read_cuda_catalog();
    return catalog;
}

std::optional<std::string> CudaCatalog::why_not_compiled(GpuArch arch, const Version& cuda) const {
    const auto known = architectures.find(arch.sm);
    if (known == architectures.end()) return std::nullopt;
    auto [first, last] = known->second;
    if (arch.suffix != 0) first = std::max(first, architecture_suffixes.at(arch.suffix));
    // A bare major version stands for any of its releases.
    if (cuda < first.truncated(cuda.size())) {
        return fmt::format("{} needs CUDA {} or later", arch.str(), first);
    }
    if (last && cuda.truncated(last->size()) > *last) {
        return fmt::format("{} was dropped after CUDA {}", arch.str(), *last);
    }
    return std::nullopt;
}

std::optional<GpuArch> CudaCatalog::find_gpu(std::string_view text) const {
    if (const auto arch = GpuArch::parse(text)) return GpuArch{arch->sm};
    Strings names = word_runs(text);
    // Letters after the number mark an edition of the same chip: 1080Ti, V100S, 4090D.
    for (std::string run : Strings(names)) {
        run.erase(run.find_last_of("0123456789") + 1);
        names.insert(names.end(), {run, "rtx" + run, "gtx" + run});
    }
    for (const std::string& name : names) {
        for (const Gpu& gpu : gpus) {
            if (name == to_lower(replace_all(gpu.name, " ", ""))) return gpu.arch;
        }
    }
    return std::nullopt;
}

const Library* CudaCatalog::find_library(std::string_view package) const {
    const auto found = std::ranges::find_if(
        libraries, [&](const Library& library) { return library.is_packaged_as(package); });
    return found != libraries.end() ? &*found : nullptr;
}

}  // namespace varsolve
