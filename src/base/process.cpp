#include "base/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/disk.hpp"

#ifdef __APPLE__
// No header of macOS declares it.
extern char** environ;
#endif

namespace varsolve {
namespace {

std::string whole_content(std::FILE* file) {
    std::fseek(file, 0, SEEK_END);
    std::string bytes(std::ftell(file), '\0');
    std::rewind(file);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    return bytes;
}

std::vector<char*> environment_without(const Strings& withheld) {
    std::vector<char*> variables;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!contains(withheld, split(*variable, '=').front())) variables.push_back(*variable);
    }
    variables.push_back(nullptr);
    return variables;
}

}  // namespace

ProgramResult run_program(Strings words, const Strings& withheld) {
    const OpenFile out(std::tmpfile());
    const OpenFile err(std::tmpfile());
    if (!out || !err) return {std::strerror(errno)};
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(out.get()), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(err.get()), STDERR_FILENO);
    pid_t child = 0;
    const int failure = ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(),
                                       environment_without(withheld).data());
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) return {std::strerror(failure)};
    int status = 0;
    const bool succeeded =
        ::waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return {"", succeeded, whole_content(out.get()), whole_content(err.get())};
}

}  // namespace varsolve
