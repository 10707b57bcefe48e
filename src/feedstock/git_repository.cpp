#include "feedstock/git_repository.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "feedstock/git.hpp"

namespace varsolve {

GitRepository::GitRepository(fs::path folder, Owner owner)
    : folder_(std::move(folder)),
      owner_(owner),
      is_bare_(owner == Owner::Pinning && is_bare(folder_)) {}

bool GitRepository::is_bare(const fs::path& folder) {
    std::error_code ignored;
    return fs::is_regular_file(folder / "HEAD", ignored) &&
           fs::is_directory(folder / "objects", ignored) &&
           fs::is_directory(folder / "refs", ignored);
}

std::string GitRepository::output(Strings arguments) const {
    Strings words;
    // A partial clone would fetch a missing file, with whatever program its config names.
    for (const char* kind : {"", "ext.", "file.", "git.", "http.", "https.", "ssh."}) {
        if (owner_ == Owner::Pinning)
            append(words, {"-c", fmt::format("protocol.{}allow=never", kind)});
    }
    if (is_bare_) append(words, {"--git-dir=.", "--bare"});
    append(words, std::move(arguments));
    return git_output(folder_, std::move(words));
}

std::optional<std::string> GitRepository::answer(Strings arguments) const {
    try {
        return std::string(trim_right(output(std::move(arguments))));
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool GitRepository::is_shallow() const {
    return answer({"rev-parse", "--is-shallow-repository"}) == "true";
}

std::optional<GitCommit> GitRepository::find(const std::string& revision) const {
    const auto id = answer({"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
    if (!id || id->starts_with('^')) return std::nullopt;
    return commits({"-1", *id}).at(0);
}

std::vector<GitCommit> GitRepository::commits(Strings selection, const Strings& paths) const {
    selection.insert(selection.begin(), {"rev-list", "--first-parent", "--encoding=UTF-8",
                                         "--format=%x00%H%x00%ct%x00%P%x00%s"});
    selection.emplace_back("--");
    append(selection, paths);
    const std::string listing = output(std::move(selection));
    std::vector<GitCommit> found;
    for (const std::string_view line : split_lines(listing)) {
        const auto fields = split(line, '\0');
        if (fields.size() != 5) continue;
        const auto parents = split_words(fields[3]);
        found.push_back({std::string(fields[1]), parse_integer(fields[2]).value_or(0),
                         std::string(fields[4]), Strings(parents.begin(), parents.end())});
    }
    return found;
}

std::map<std::string, Strings> GitRepository::changed_lines(Strings selection,
                                                            const Strings& paths) const {
    selection.insert(selection.begin(),
                     {"log", "--first-parent", "--diff-merges=first-parent", "--patch", "-U0",
                      "--no-ext-diff", "--no-textconv", "--no-renames", "--no-follow", "--no-color",
                      "--no-notes", "--format=%x00%H"});
    selection.emplace_back("--");
    append(selection, paths);
    const std::string patches = output(std::move(selection));
    std::map<std::string, Strings> lines;
    Strings* own = nullptr;
    for (const std::string_view line : split_lines(patches)) {
        if (line.starts_with('\0')) {
            own = &lines[std::string(line.substr(1))];
        } else if (own != nullptr && (line.starts_with('+') || line.starts_with('-')) &&
                   !line.starts_with("+++ ") && !line.starts_with("--- ") &&
                   !trim(line.substr(1)).empty()) {
            own->push_back(line[0] + std::string(trim(line.substr(1))));
        }
    }
    return lines;
}

GitBlobs GitRepository::blobs(const std::string& revision) const {
    const std::string listing =
        output({"ls-tree", "-r", "-z", "--long", "--end-of-options", revision});
    GitBlobs found;
    // Each record is "MODE TYPE ID SIZE\tPATH", with the path from the folder.
    for (const std::string_view record : split(listing, '\0')) {
        const std::size_t tab = record.find('\t');
        const auto fields = split_words(record.substr(0, tab));
        if (fields.size() != 4 || fields[1] != "blob") continue;
        found[std::string(record.substr(tab + 1))] = {
            std::string(fields[2]), static_cast<std::size_t>(parse_integer(fields[3]).value_or(0)),
            fields[0] == "120000"};
    }
    return found;
}

void GitRepository::read_ahead(const std::vector<GitBlob>& wanted) {
    // These keep the command line and the answer small. What is left over is read when needed.
    constexpr std::size_t kMostFiles = 500;
    std::map<std::string, std::size_t> sizes;
    std::size_t total = 0;
    for (const GitBlob& blob : wanted) {
        if (contents_.contains(blob.id) || sizes.size() == kMostFiles ||
            total + blob.size > limits::kFileBytes)
            continue;
        if (sizes.emplace(blob.id, blob.size).second) total += blob.size;
    }
    if (sizes.size() < 2) return;
    Strings arguments{"show", "--no-textconv"};
    for (const auto& [id, size] : sizes) arguments.push_back(id);
    const std::string joined = output(std::move(arguments));
    if (joined.size() != total) return;
    std::size_t start = 0;
    for (const auto& [id, size] : sizes) {
        contents_[id] = joined.substr(start, size);
        start += size;
    }
}

const std::string& GitRepository::content(const GitBlob& blob) {
    if (const auto known = contents_.find(blob.id); known != contents_.end()) return known->second;
    return contents_[blob.id] = output({"cat-file", "blob", blob.id});
}

FilePtr GitRepository::file(const GitBlob& blob, const std::string& shown) {
    if (blob.size > limits::kFileBytes) {
        throw past_limit({}, fmt::format("{} is larger than the limit of {} MiB", shown,
                                         limits::kFileBytes >> 20));
    }
    FilePtr& made = files_[{blob.id, shown}];
    if (!made) made = SourceFile::make(shown, content(blob), owner_);
    return made;
}

}  // namespace varsolve
