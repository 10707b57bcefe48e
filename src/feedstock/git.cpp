#include "feedstock/git.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/error.hpp"

namespace varsolve {
namespace {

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

}  // namespace

std::string git_output(const fs::path& folder, Strings arguments) {
    // A pull request can commit a folder that looks like a bare repository, with a config that
    // names programs to run.
    arguments.insert(arguments.begin(),
                     {"git", "-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false",
                      "-c", "log.showSignature=false", "-C", folder.string()});
    const CapturedStream out;
    const CapturedStream err;
    if (run_captured(std::move(arguments), out, err)) return out.content();
    throw bad_call(fmt::format("git says: {}", trim(err.content())));
}

std::optional<std::string> git_answer(const fs::path& folder, Strings arguments) {
    try {
        return std::string(trim_right(git_output(folder, std::move(arguments))));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<std::string> merge_base(const fs::path& folder, const std::string& one,
                                      const std::string& other) {
    Strings arguments{"merge-base", "--end-of-options", one, other};
    // During a merge the files on disk hold both sides already.
    if (other == "HEAD" && git_answer(folder, {"rev-parse", "--verify", "MERGE_HEAD"})) {
        arguments.emplace_back("MERGE_HEAD");
    }
    return git_answer(folder, std::move(arguments));
}

}  // namespace varsolve
