#include <unistd.h>

#include <nlohmann/json.hpp>

#include "feedstock/git.hpp"
#include "feedstock/pinning.hpp"
#include "feedstock/pinning_history.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kPinningPackage = "conda-forge-pinning";

/// Empty if there is no such file to be read.
std::string text_if_any(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || ::access(path.c_str(), R_OK) != 0) return "";
    return read_source(path)->text();
}

void add_if_migrator(const fs::path& path, Strings& names) {
    if (path.extension() == ".yaml" && contains(kMigrationFolders, path.parent_path().string())) {
        names.push_back(path.filename());
    }
}

/// conda names a package's record NAME-VERSION-BUILD.json.
std::optional<PinningOrigin> origin_in_prefix(const fs::path& prefix) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(prefix / "conda-meta", ignored)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with(kPinningPackage) || !name.ends_with(".json")) continue;
        const auto parts = split(std::string_view(name).substr(kPinningPackage.size()), '-');
        const auto date = parts.size() == 3 ? moment_of_version(parts[1]) : std::nullopt;
        if (!date) continue;
        PinningOrigin origin{*date};
        const auto record = nlohmann::json::parse(text_if_any(entry.path()), nullptr, false);
        if (!record.contains("files")) return origin;
        for (const auto& file : record["files"]) {
            if (file.is_string()) add_if_migrator(file.get<std::string>(), origin.migrators);
        }
        return origin;
    }
    return std::nullopt;
}

/// The two caches, and an unpacked package. conda-smithy spells its file's name so.
std::optional<PinningOrigin> origin_in_download(const fs::path& folder) {
    for (const char* name : {kPinningDateFile, "conda-forge-pinng-version"}) {
        if (const auto date = moment_of_version(text_if_any(folder / name))) return {{*date}};
    }
    if (const auto date = package_moment(text_if_any(folder / "info/index.json"))) return {{*date}};
    return std::nullopt;
}

/// Only of a repository that is the pinning's own. A copy inside another project may be any amount
/// older than the commit that added it.
std::optional<PinningOrigin> origin_in_checkout(const fs::path& config) {
    const fs::path folder = config.parent_path();
    const fs::path top = folder.filename() == "recipe" ? folder.parent_path() : folder;
    std::error_code ignored;
    if (!fs::exists(top / ".git", ignored)) return std::nullopt;
    const std::string listing =
        git_answer(folder, {"ls-tree", "-r", "-z", "--name-only", "HEAD"}).value_or("");
    const auto paths = split(listing, '\0');
    if (!contains(paths, config.filename().string())) return std::nullopt;
    const auto date = parse_integer(git_answer(folder, {"log", "-1", "--format=%ct"}).value_or(""));
    if (!date) return std::nullopt;
    PinningOrigin origin{*date};
    for (const std::string_view path : paths) add_if_migrator(path, origin.migrators);
    return origin;
}

}  // namespace

std::optional<Moment> package_moment(std::string_view index_json) {
    const auto index = nlohmann::json::parse(index_json, nullptr, false);
    const auto field = [&](const char* name) {
        return index.contains(name) && index[name].is_string() ? index[name].get<std::string>()
                                                               : "";
    };
    return field("name") == kPinningPackage ? moment_of_version(field("version")) : std::nullopt;
}

std::optional<PinningOrigin> pinning_origin(const fs::path& place) {
    const auto named = pinning_config_in(place);
    if (!named) {
        const auto date = date_of_revision(place.string());
        return date ? std::optional(PinningOrigin{*date}) : std::nullopt;
    }
    const fs::path config = fs::canonical(fs::absolute(*named).parent_path()) / named->filename();
    if (auto origin = origin_in_prefix(config.parent_path())) return origin;
    if (auto origin = origin_in_download(config.parent_path())) return origin;
    return origin_in_checkout(config);
}

}  // namespace varsolve
