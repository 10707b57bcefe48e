
#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "cli/output.hpp"
#include "feedstock/pinning.hpp"
#include "index/download.hpp"

namespace varsolve {
namespace {

constexpr const char* kPinningArchive =
    "https://github.com/conda-forge/conda-forge-pinning-feedstock/archive/refs/heads/main.tar.gz";

fs::path fetched_archive(const std::string& source, const PinningUpdate& update) {
    if (!is_url(source)) {
        std::error_code ignored;
        if (fs::is_regular_file(source, ignored)) return source;
        throw bad_call(fmt::format("{} is neither a file nor a URL", source),
                       "--from takes an archive; a pinning's folder is used with --pinning");
    }
    if (!download(source, update.download_file(), {.max_bytes = limits::kArchiveBytes})) {
        throw bad_call(fmt::format("cannot download {}: the server has no such file, or denies it",
                                   shown_url(source)));
    }
    return update.download_file();
}

Exit run_pinning_update(const Call& call) {
    const std::string source = call.value("--from").value_or(kPinningArchive);
    const std::string shown = shown_url(source);
    const PinningUpdate update;
    const Moment started = present_moment();
    ArchiveFiles files = read_pinning_archive(fetched_archive(source, update), shown);
    // The main branch is the pinning of the present, however long ago its last commit was.
    if (source == kPinningArchive) files[kPinningDateFile] = version_of_moment(started) + "\n";
    update.commit(files);

    const std::string folder = pinning_cache_folder().string();
    const std::size_t migrators = files.size() - 1 - files.count(kPinningDateFile);
    Document document;
    document.text = [&](const Style&) {
        return fmt::format("{} now holds the pinning from {}, with {}\n", printable(folder),
                           printable(shown), counted(migrators, "migrator"));
    };
    document.json = [&](Json& json) {
        json["pinning"] = folder;
        json["from"] = shown;
        json["migrators"] = migrators;
    };
    print(call, std::move(document));
    return Exit::Fine;
}

const Registration kPinningUpdateCommand({
    .name = "pinning update",
    .rank = 100,
    .summary = "Download the global pinning into the user's cache.",
    .flags = Flags{{"--from", "URL|FILE",
                    "A tar or zip archive of the pinning. By default: the main branch of "
                    "conda-forge's pinning feedstock on GitHub."}} +
             format_flag(),
    .examples = {"varsolve pinning update", "varsolve pinning update --from pinning.tar.gz"},
    .run = run_pinning_update,
});

}  // namespace
}  // namespace varsolve
