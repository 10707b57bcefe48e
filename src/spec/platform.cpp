#include "spec/platform.hpp"

#include "base/text.hpp"

namespace varsolve {

Parsed<Platform> Platform::parse(std::string_view text) {
    const std::size_t at = text.find_first_of("-_");
    if (at == std::string_view::npos || at == 0 || at + 1 == text.size()) {
        return Refusal{"it needs a system and an architecture, with `-` between them"};
    }
    Platform platform{std::string(text.substr(0, at)), std::string(text.substr(at + 1))};
    if (std::ranges::all_of(platform.slug(), is_word)) return platform;
    return Refusal{"its two parts may have only letters, digits and underscores"};
}

const std::vector<Platform>& Platform::known() {
    static const std::vector<Platform> platforms{
        {"emscripten", "wasm32"}, {"freebsd", "64"},    {"linux", "32"},     {"linux", "64"},
        {"linux", "aarch64"},     {"linux", "armv6l"},  {"linux", "armv7l"}, {"linux", "ppc64"},
        {"linux", "ppc64le"},     {"linux", "riscv64"}, {"linux", "s390x"},  {"osx", "64"},
        {"osx", "arm64"},         {"wasi", "wasm32"},   {"win", "32"},       {"win", "64"},
        {"win", "arm64"},         {"zos", "z"}};
    return platforms;
}

}  // namespace varsolve
