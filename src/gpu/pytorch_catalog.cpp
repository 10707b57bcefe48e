#include "gpu/pytorch_catalog.hpp"

#include "base/disk.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

template <class T>
std::optional<std::vector<T>> parsed_list(const YamlNode& list) {
    if (list.is_null()) return std::nullopt;
    std::vector<T> items;
    for (const YamlNode* item : list.as_list()) items.push_back(T::parse(item->text).value());
    return items;
}

void add_torch_builds(TorchCatalog& catalog, const std::vector<Version>& release,
                      const std::string& format, const YamlNode& row) {
    const auto series = parsed_list<Version>(row["release"]).value();
    if (!contains(series, release.front().truncated(2))) return;
    const auto cudas = parsed_list<Version>(row["cuda"]).value();
    for (const Version& cuda : cudas) {
        catalog.builds.push_back({format, release, cuda, parsed_list<GpuArch>(row["cubins"]),
                                  parsed_list<GpuArch>(row["ptx"]),
                                  Version::parse(row["bundled"].text)});
    }
}

TorchCatalog read_torch_catalog() {
    const FilePtr file = embedded_file("pytorch.yaml");
    const YamlPtr document = parse_own_yaml(*file);
    const YamlNode& root = *document;
    TorchCatalog catalog{.bundles = root["bundles"].text};
    for (const YamlPtr& name : root["packages"].items) catalog.packages.push_back(name->text);
    for (const auto& [alias, name] : root["aliases"].pairs)
        catalog.aliases[alias->text] = name->text;
    for (const YamlPtr& versions : root["releases"].items) {
        const auto release = parsed_list<Version>(*versions).value();
        for (const auto& [format, rows] : root["builds"].pairs) {
            for (const YamlPtr& row : rows->items) {
                add_torch_builds(catalog, release, format->text, *row);
            }
        }
    }
    std::ranges::stable_sort(catalog.builds, [](const TorchBuild& left, const TorchBuild& right) {
        return std::tie(left.versions[0], left.cuda) < std::tie(right.versions[0], right.cuda);
    });
    return catalog;
}

}  // namespace

const TorchCatalog& TorchCatalog::get() {
    static const TorchCatalog catalog = read_torch_catalog();
    return catalog;
}

}  // namespace varsolve
