#include "feedstock/forge_config.hpp"

#include "base/error.hpp"

namespace varsolve {
namespace {

struct ParsedForgeConfig {
    explicit ParsedForgeConfig(const SourceFile& file) : root(parse_yaml(file)) {
        if (root->truthy() && !root->is_mapping()) {
            throw invalid("invalid-forge-config", root->span, "conda-forge.yml must be a mapping",
                          "write its settings as `name: value` lines");
        }
    }
    YamlPtr root;
};

}  // namespace

const YamlNode& forge_settings(const FilePtr& file) {
    static const YamlNode none;
    return file ? *file->attached<ParsedForgeConfig>().root : none;
}

}  // namespace varsolve
