#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

/// varsolve's public interface. The functions read only what a Request names, write
/// nothing, and may be called from many threads. They report bad input in the Result; only a lack
/// of memory is thrown. Later releases may add members at the end of a struct, and remove none.
namespace varsolve::api {

struct Request {
    /// A feedstock, a path inside one, or a bare recipe's folder or file. With no pinning, a
    /// feedstock's recipe is read as a bare one.
    std::filesystem::path feedstock = ".";
    /// The global pinning, as `--pinning` takes it. A bare recipe may go without.
    std::filesystem::path pinning;
    /// Such as "linux-64". Empty for all that the feedstock enables.
    std::vector<std::string> platforms;
    /// Variant files to apply after the recipe's own.
    std::vector<std::filesystem::path> variant_configs;
    /// Rule files to apply after the built-in rules.
    std::vector<std::filesystem::path> rules;
    /// The conda-smithy to agree with, as `--emulate` takes it. Empty for the newest.
    std::string emulate;
};

/// The values are the program's exit codes.
enum class Status {
    Fine = 0,
    /// A finding is an error, or conda-smithy would fail on the feedstock.
    Failed = 1,
    /// The request is wrong, or a file is missing or past a limit.
    BadRequest = 2,
    /// The feedstock uses something that varsolve cannot evaluate.
    Unsupported = 3,
    /// varsolve itself is at fault. The finding says how.
    InternalError = 4,
};

enum class Severity { Note, Warning, Error };

struct Finding {
    std::string rule;
    Severity severity = Severity::Error;
    std::string message;
    /// Empty if the finding has no place. A feedstock's own files are named from its root.
    std::string file;
    /// Counts from 1; 0 stands for the whole file.
    int line = 0;
};

/// One CI job.
struct Job {
    std::string name;
    std::string platform;
    std::map<std::string, std::vector<std::string>> variant;
    /// The content of .ci_support/NAME.yaml.
    std::string text;
};

struct Result {
    Status status = Status::Fine;
    /// In order of platform and name.
    std::vector<Job> jobs;
    std::vector<Finding> findings;
};

/// The jobs that conda-smithy would write, faults included.
Result render(const Request& request);

/// Those jobs without the variants that cannot be built, and with last-supported pins.
Result solve(const Request& request);

/// The findings of `varsolve lint`, errors first, and no jobs. It asks no channel and searches for
/// no repair. Of the feedstock's .varsolve.yaml it takes the `lint` section.
Result lint(const Request& request);

/// The library's version, such as "0.1.0".
std::string_view version();

}  // namespace varsolve::api
