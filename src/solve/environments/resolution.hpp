#pragma once

#include <map>

#include "base/error.hpp"

namespace varsolve {

inline constexpr std::string_view kUnsolvable = "unsolvable";
inline constexpr std::string_view kResolveUnknown = "resolve-unknown";

/// A package as far as its environments were solved.
struct ResolvedPackage {
    std::string name;
    std::string version;
    std::string subdir;
    /// With a `*` for each part that is not known, and then `open` says why.
    std::string build;
    std::string open;
    /// Whether build and host were solved, so that `run` has what run exports add.
    bool is_final = false;
    /// By "build", "host", "run", "test" and "run_constraints".
    std::map<std::string, Strings> requirements;
    /// What "build" and "host" get, each as "NAME VERSION BUILD".
    std::map<std::string, Strings> installed;
};

struct ResolvedJob {
    /// From best to worst.
    enum class Status { Solves, Unknown, Fails };

    std::string name;
    std::string platform;
    Status status = Status::Solves;
    /// Without secrets.
    Strings channels;
    /// False where CI skips the tests, and so solves neither run nor test.
    bool is_tested = true;
    std::vector<ResolvedPackage> packages;
    /// Why it is not `Solves`.
    std::vector<Finding> findings;
    /// The variant keys behind the requirements that conflict.
    Strings keys;
};

std::string_view to_string(ResolvedJob::Status status);

/// What `resolve` finds for one feedstock. It owns all that it holds.
struct Resolution {
    std::vector<ResolvedJob> jobs;
    /// Each cause once, with the jobs that share it.
    std::vector<Finding> findings;

    std::size_t count(ResolvedJob::Status status) const;
    /// Failed if a job fails, or else Unsupported if one is unknown.
    Exit exit() const;
};

}  // namespace varsolve
