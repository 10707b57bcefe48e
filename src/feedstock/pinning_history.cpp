#include "feedstock/pinning_history.hpp"

#include "base/error.hpp"
#include "feedstock/pinning.hpp"

namespace varsolve {
namespace {

struct NamedRevision {
    fs::path place;
    /// Empty for the files on disk.
    std::string revision;
};

/// A path may hold an `@`, and so may a revision.
NamedRevision split_at_revision(const std::string& name) {
    std::error_code ignored;
    if (fs::exists(name, ignored)) return {name, GitRepository::is_bare(name) ? "HEAD" : ""};
    for (std::size_t at = name.size(); at > 0 && (at = name.rfind('@', at - 1)) != name.npos;) {
        if (!fs::exists(name.substr(0, at), ignored)) continue;
        if (at + 1 == name.size())
            throw bad_call(fmt::format("{} names no revision after the `@`", name));
        return {name.substr(0, at), name.substr(at + 1)};
    }
    return {name};
}

/// Takes "+02:00", "-0500" or "Z" off the end of a time, and gives its seconds east of UTC.
Moment take_zone(std::string& time) {
    if (time.ends_with('Z')) time.pop_back();
    const std::size_t sign = time.find_first_of("+-");
    if (sign == time.npos) return 0;
    const std::string digits = replace_all(time.substr(sign + 1), ":", "");
    const auto number = parse_integer(digits);
    if (!number || (digits.size() != 2 && digits.size() != 4)) return 0;
    const Moment minutes = digits.size() == 2 ? *number * 60 : *number / 100 * 60 + *number % 100;
    const bool is_west = time[sign] == '-';
    time.resize(sign);
    return 60 * (is_west ? -minutes : minutes);
}

/// An ISO date or time, or a version of conda-forge-pinning. A day lasts to its end, in UTC.
std::optional<Moment> moment_named(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("T "), text.size());
    std::string version = replace_all(text.substr(0, end), "-", ".");
    std::string time = replace_all(text.substr(std::min(end + 1, text.size())), " ", "");
    const Moment zone = take_zone(time);
    if (!time.empty()) version += "." + replace_all(time, ":", ".");
    if (split(version, '.').size() == 3) version += ".23.59.59";
    const auto moment = moment_of_version(version);
    return moment ? std::optional(*moment - zone) : std::nullopt;
}

GitCommit commit_named(const GitRepository& repository, const NamedRevision& named) {
    if (auto commit = repository.find(named.revision)) return std::move(*commit);
    const std::string place = named.place.string();
    try {
        repository.output({"rev-parse", "--git-dir"});
    } catch (const Error& error) {
        throw bad_call(fmt::format("{} is no git repository that can be read", place),
                       error.what());
    }
    const std::string advice =
        repository.is_shallow()
            ? "it is a shallow clone; `git fetch --unshallow` brings the rest of its history"
            : "name a commit, a branch, a tag, or a date such as 2026-08-20";
    const auto moment = moment_named(named.revision);
    if (!moment || !repository.find("HEAD"))
        throw bad_call(fmt::format("{} has no revision `{}`", place, named.revision), advice);
    auto found = repository.commits({"-1", fmt::format("--min-age={}", *moment), "HEAD"});
    if (!found.empty()) return std::move(found.front());
    throw bad_call(fmt::format("{} has no commit as old as {}", place, named.revision), advice);
}

std::string below_config(const std::string& config, const char* part) {
    return (fs::path(config).parent_path() / part).string() + "/";
}

}  // namespace

std::optional<PinningHistory> PinningHistory::of(const std::string& name) {
    const NamedRevision named = split_at_revision(name);
    std::error_code ignored;
    const bool is_file = fs::is_regular_file(named.place, ignored);
    PinningHistory history;
    history.repository_ = std::make_shared<GitRepository>(
        is_file ? fs::absolute(named.place).parent_path() : named.place, Owner::Pinning);
    history.configs_ = is_file
                           ? Strings{named.place.filename().string()}
                           : Strings{"recipe/conda_build_config.yaml", "conda_build_config.yaml"};
    history.is_revision_ = !named.revision.empty();
    if (history.is_revision_) {
        history.tip_ = commit_named(*history.repository_, named);
        return history;
    }
    const auto head = history.repository_->find("HEAD");
    if (!head) return std::nullopt;
    history.tip_ = *head;
    // The folder may merely lie inside another project's checkout.
    Strings listing{"ls-tree", head->id, "--"};
    append(listing, history.configs_);
    if (history.repository_->output(std::move(listing)).empty()) return std::nullopt;
    return history;
}

Strings PinningHistory::paths() const {
    Strings paths = configs_;
    for (const std::string& config : configs_) {
        for (const char* part : kMigrationFolders) paths.push_back(below_config(config, part));
    }
    return paths;
}

std::shared_ptr<const Pinning> PinningHistory::at(const std::string& commit,
                                                  const std::string& location) const {
    const GitBlobs blobs = repository_->blobs(commit);
    const auto config = std::ranges::find_if(
        configs_, [&](const std::string& path) { return blobs.contains(path); });
    if (config == configs_.end()) {
        throw bad_call(fmt::format("there is no pinning at {}", location),
                       fmt::format("that commit has no {}", join(configs_, " and no ")));
    }
    auto pinning = std::make_shared<Pinning>(Pinning{location});
    Strings paths{*config};
    for (const char* part : kMigrationFolders) {
        if (pinning->has_migrations) break;
        const std::string folder = below_config(*config, part);
        for (const auto& [path, blob] : blobs) {
            if (!path.starts_with(folder)) continue;
            pinning->has_migrations = true;
            if (path.ends_with(".yaml") && path.find('/', folder.size()) == path.npos)
                paths.push_back(path);
        }
    }
    std::vector<GitBlob> wanted;
    for (const std::string& path : paths) wanted.push_back(blobs.at(path));
    repository_->read_ahead(wanted);
    for (const std::string& path : paths) {
        const std::string shown = fmt::format("{}/{}", location, path);
        if (blobs.at(path).is_link) {
            throw bad_call(fmt::format("{} is a link, which is not followed in a revision", shown),
                           "check the revision out, and name the folder");
        }
        (path == *config ? pinning->config : pinning->migrators.emplace_back()) =
            repository_->file(blobs.at(path), shown);
    }
    return pinning;
}

bool PinningHistory::has_had(const std::string& migrator) const {
    Strings places;
    for (const std::string& path : paths()) {
        if (path.ends_with('/')) places.push_back(":(literal)" + path + migrator);
    }
    return !repository_->commits({"-1", tip_.id}, places).empty();
}

std::shared_ptr<const Pinning> load_named_pinning(const std::string& name) {
    if (split_at_revision(name).revision.empty()) return load_pinning(name);
    const auto history = PinningHistory::of(name);
    return history->at(history->tip().id, name);
}

std::optional<Moment> date_of_revision(const std::string& name) {
    if (split_at_revision(name).revision.empty()) return std::nullopt;
    return PinningHistory::of(name)->tip().date;
}

}  // namespace varsolve
