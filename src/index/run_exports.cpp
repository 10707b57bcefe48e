#include "index/run_exports.hpp"

#include "index/download.hpp"
#include "index/json_index.hpp"
#include "index/transfer.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

constexpr std::uint64_t kPackageBytes = std::uint64_t{4} << 30;
/// The oldest packages have a plain list, a line for each spec.
const Strings kExportFiles{"info/run_exports.json", "info/run_exports.yaml", "info/run_exports"};

/// Each package's part is its file names, each with the JSON of its exports.
void pack_run_exports(const IndexSource& source, const PackedTable::Add& add) {
    JsonIndex index(source, "run_exports.json");
    for (const auto& [name, places] : index.places()) {
        if (name.empty()) continue;
        std::string bytes;
        index.visit(places, [&](const std::string& file, simdjson::dom::element fields) {
            simdjson::dom::element exports;
            if (fields["run_exports"].get(exports) != simdjson::SUCCESS) return;
            put_text(bytes, file);
            put_text(bytes, simdjson::minify(exports));
        });
        add(name, bytes);
    }
}

/// JSON or YAML. A plain list is of weak exports.
RunExports parse_run_exports(const SourceFile& file) {
    const YamlPtr root = parse_yaml(file);
    RunExports exports;
    const auto add = [&](const std::string& kind, const YamlNode& list) {
        for (const YamlNode* item : list.as_list()) {
            if (!item->is_scalar()) throw bad_call(file.path() + " has exports that are no specs");
            if (!trim(item->text).empty()) exports[kind].emplace_back(trim(item->text));
        }
    };
    if (!root->is_mapping()) add("weak", *root);
    for (const auto& [kind, list] : root->pairs) add(kind->text, *list);
    return exports;
}

/// The text of a package's exports, for parse_run_exports.
std::string exports_in_archive(const fs::path& archive, const std::string& shown) {
    Strings wanted = kExportFiles;
    wanted.emplace_back("info/index.json");
    ArchiveFiles files = read_package_info(archive, shown, wanted);
    if (!files.contains(wanted.back())) throw bad_call(shown + " is no conda package");
    for (std::size_t i = 0; i < 2; ++i) {
        if (files.contains(wanted[i])) return files[wanted[i]];
    }
    std::string list;
    for (const std::string_view line : split_lines(files[wanted[2]]))
        list += fmt::format("- '{}'\n", replace_all(trim(line), "'", "''"));
    return list;
}

}  // namespace

const RunExports& RunExportsStore::of(const Record& record) {
    const std::string place = record.source->place_of(record);
    return known_.get(place, [&] {
        auto listed = from_index(record);
        return listed ? std::move(*listed) : from_package(record, place);
    });
}

std::optional<RunExports> RunExportsStore::from_index(const Record& record) {
    const std::string& folder = record.source->folder();
    const auto& table = indexes_.get(folder, [&] {
        std::shared_ptr<const PackedTable> opened;
        try {
            const auto open = [&](const IndexSource& source) {
                opened = std::make_shared<PackedTable>(source, pack_run_exports);
            };
            if (!downloads_.read(json_spellings(folder, "run_exports"), open)) opened.reset();
        } catch (const Error&) {
            // The packages themselves hold the same.
            opened.reset();
        }
        return opened;
    });
    if (!table) return std::nullopt;
    const std::vector<char> bytes = table->find(record.package->name);
    for (Unpacker in{{bytes.data(), bytes.size()}}; !in.rest.empty();) {
        const std::string_view file = in.text();
        const std::string_view exports = in.text();
        if (file == record.file)
            return parse_run_exports(*SourceFile::make("run_exports.json", std::string(exports)));
    }
    return std::nullopt;
}

RunExports RunExportsStore::from_package(const Record& record, const std::string& place) const {
    const std::string shown = shown_url(place);
    const bool is_remote = is_url(place) && scheme_of(place) != "file";
    const fs::path local = is_url(place) && !is_remote ? path_of_file_url(place) : fs::path(place);
    if (!is_remote && !is_file_at(local)) throw bad_call(shown + " does not exist");

    // A package that is built again may keep its name. The last line shows that the file is whole.
    const std::string last_line =
        fmt::format("\n# {}\n", is_remote ? std::to_string(record.timestamp) : file_stamp(local));
    const fs::path archive = cache_file(is_remote ? place : fs::absolute(local).string());
    const fs::path kept = archive.parent_path() / "run_exports" / archive.filename();
    try {
        if (const FilePtr file = read_source(kept); file->bytes().ends_with(last_line))
            return parse_run_exports(*file);
    } catch (const Error&) {
        // What is missing or damaged is read again.
    }

    std::string text;
    const auto read = [&](const fs::path& file) { text = exports_in_archive(file, shown); };
    if (is_remote) {
        forget_download(archive);
        if (downloads_.is_offline() || !download(place, archive, {kPackageBytes, read}))
            throw downloads_.not_found(place);
        forget_download(archive);
    } else {
        read(local);
    }
    RunExports exports = parse_run_exports(*SourceFile::make(shown, text));
    try {
        write_atomically({{kept, text + last_line}});
    } catch (const Error&) {
        // The cache only saves time.
    }
    return exports;
}

}  // namespace varsolve
