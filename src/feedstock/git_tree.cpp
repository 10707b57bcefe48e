#include "feedstock/tree.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace varsolve {
namespace {

/// As many as Linux follows in one path.
constexpr int kLinksInPath = 40;

/// A nameless file that takes one of a child's streams.
class CapturedStream {
public:
    CapturedStream() {
        if (file_ == nullptr)
            throw bad_call(fmt::format("cannot run git: {}", std::strerror(errno)));
    }
    CapturedStream(const CapturedStream&) = delete;
    ~CapturedStream() { std::fclose(file_); }

    int descriptor() const { return ::fileno(file_); }
    std::string content() const {
        std::fseek(file_, 0, SEEK_END);
        std::string bytes(std::ftell(file_), '\0');
        std::rewind(file_);
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file_));
        return bytes;
    }

private:
    std::FILE* file_ = std::tmpfile();
};

/// Inside a git hook these two name the hook's repository, and would override the folder.
std::vector<char*> environment_for_git() {
    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!is_one_of(split(*variable, '=').front(), {"GIT_DIR", "GIT_WORK_TREE"})) {
            variables.push_back(*variable);
        }
    }
    variables.push_back(nullptr);
    return variables;
}

/// Whether the program succeeded.
bool run_captured(Strings words, const CapturedStream& out, const CapturedStream& err) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
    pid_t child = 0;
    const int failure = ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(),
                                       environment_for_git().data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw bad_call(fmt::format("cannot run git: {}", std::strerror(failure)),
                       "install git, or compare with a folder");
    }
    int status = 0;
    return ::waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

class GitTree : public Tree {
public:
    GitTree(fs::path folder, const std::string& revision) : folder_(std::move(folder)) {
        std::string listing;
        try {
            listing = git({"ls-tree", "-r", "-z", "--long", "--end-of-options", revision});
        } catch (Error& error) {
            Finding& finding = error.finding();
            finding.notes.insert(finding.notes.begin(), finding.message);
            finding.message =
                fmt::format("{} is neither a folder nor a git revision that can be read", revision);
            throw;
        }
        // Each record is "MODE TYPE ID SIZE\tPATH", with the path from the folder.
        for (const std::string_view record : split(listing, '\0')) {
            const std::size_t tab = record.find('\t');
            const auto fields = split_words(record.substr(0, tab));
            if (fields.size() != 4 || fields[1] != "blob") continue;
            blobs_[std::string(record.substr(tab + 1))] = {
                std::string(fields[2]),
                static_cast<std::size_t>(parse_integer(fields[3]).value_or(0)),
                fields[0] == "120000"};
        }
    }

    FilePtr read(const std::string& path) const override {
        const auto found = blobs_.find(resolve(path));
        if (found == blobs_.end()) return nullptr;
        if (found->second.size > limits::kFileBytes) {
            throw past_limit({}, fmt::format("{} is larger than the limit of {} MiB", path,
                                             limits::kFileBytes >> 20));
        }
        return SourceFile::make(path, git({"cat-file", "blob", found->second.id}),
                                Owner::Feedstock);
    }

    Strings list(const std::string& folder) const override {
        const std::string prefix = (fs::path(resolve(folder)) / "").string();
        Strings names;
        for (auto blob = blobs_.lower_bound(prefix);
             blob != blobs_.end() && blob->first.starts_with(prefix); ++blob) {
            const std::string rest = blob->first.substr(prefix.size());
            std::string name = has_text(rest, "/") ? rest.substr(0, rest.find('/') + 1) : rest;
            if (names.empty() || names.back() != name) names.push_back(std::move(name));
        }
        return names;
    }

private:
    struct Blob {
        std::string id;
        std::size_t size = 0;
        bool is_link = false;
    };

    std::string git(Strings arguments) const {
        arguments.insert(arguments.begin(), {"git", "-C", folder_.string()});
        const CapturedStream out;
        const CapturedStream err;
        if (run_captured(std::move(arguments), out, err)) return out.content();
        throw bad_call(fmt::format("git says: {}", trim(err.content())));
    }

    /// `path` with its links followed. Refuses one that leads out of the folder.
    std::string resolve(const std::string& path) const {
        fs::path wanted = fs::path(path).lexically_normal();
        for (int links = 0; links < kLinksInPath; ++links) {
            if (wanted.empty() || wanted == ".") return {};
            if (wanted.is_absolute() || *wanted.begin() == "..") break;
            fs::path head;
            const auto is_link = [&](const fs::path& part) {
                const auto found = blobs_.find((head /= part).string());
                return found != blobs_.end() && found->second.is_link;
            };
            if (std::none_of(wanted.begin(), wanted.end(), is_link)) return wanted.string();
            const fs::path target = git({"cat-file", "blob", blobs_.at(head.string()).id});
            const std::string rest = wanted.string().substr(head.string().size());
            wanted = ((head.parent_path() / target) += rest).lexically_normal();
        }
        throw bad_call(fmt::format("{} leads outside the feedstock, or round in a circle", path),
                       "varsolve follows no path or link out of a feedstock; copy the file in");
    }

    fs::path folder_;
    std::map<std::string, Blob> blobs_;
};

}  // namespace

std::unique_ptr<Tree> git_tree(fs::path folder, const std::string& revision) {
    return std::make_unique<GitTree>(std::move(folder), revision);
}

}  // namespace varsolve
