#include "index/channels.hpp"

#include <utility>

#include "base/error.hpp"
#include "index/index_file.hpp"

namespace varsolve {

std::vector<AptPackage> read_apt_packages(const fs::path& path, const std::string& shown) {
    const IndexFile file(path, shown);
    std::string_view text = file.bytes();
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

    std::vector<AptPackage> packages;
    std::optional<AptPackage> stanza;
    int number = 0;
    const auto broken = [&](std::string_view cause) {
        return bad_call(
            fmt::format("{} is not a valid apt Packages file: {} (line {})", shown, cause, number),
            "an index may be plain, or packed as .gz or .zst");
    };
    const auto end_stanza = [&] {
        if (!stanza) return;
        if (stanza->name.empty() || stanza->version.empty()) {
            throw broken("an entry lacks Package or Version");
        }
        packages.push_back(*std::exchange(stanza, std::nullopt));
    };
    for (const std::string_view line : split_lines(text)) {
        ++number;
        if (trim(line).empty()) end_stanza();
        if (line.empty() || is_space(line[0]) || line[0] == '#') continue;
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos) throw broken("a line is not `Field: value`");
        if (!stanza) stanza.emplace();
        const std::string field = to_lower(line.substr(0, colon));
        const std::string_view value = trim(line.substr(colon + 1));
        if (field == "package") stanza->name = value;
        if (field == "version") stanza->version = value;
        if (field == "architecture") stanza->architecture = value;
    }
    end_stanza();
    if (packages.empty()) throw broken("it lists no package");
    return packages;
}

}  // namespace varsolve
