#include "feedstock/git.hpp"

#include "base/error.hpp"
#include "base/process.hpp"

namespace varsolve {

std::string git_output(const fs::path& folder, Strings arguments) {
    // A pull request can commit a folder that looks like a bare repository, with a config that
    // names programs to run.
    arguments.insert(arguments.begin(),
                     {"git", "-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=false",
                      "-c", "log.showSignature=false", "-C", folder.string()});
    // Inside a git hook these two name the hook's repository, and would override the folder.
    ProgramResult result = run_program(std::move(arguments), {"GIT_DIR", "GIT_WORK_TREE"});
    if (!result.failure.empty())
        throw bad_call("cannot run git: " + result.failure,
                       "install git, or compare with a folder");
    if (result.succeeded) return std::move(result.out);
    throw bad_call(fmt::format("git says: {}", trim(result.err)));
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
