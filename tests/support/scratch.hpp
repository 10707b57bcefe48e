#pragma once

#include <map>

#include "base/disk.hpp"
#include "base/text.hpp"

namespace varsolve::testing {

/// Path -> content.
using Files = std::map<std::string, std::string>;

/// A temporary folder that goes when this does.
class Scratch {
public:
    explicit Scratch(const Files& files = {});
    Scratch(const Scratch&) = delete;
    ~Scratch();

    const fs::path& path() const { return path_; }
    std::string operator/(const std::string& part) const { return (path_ / part).string(); }
    void write(const Files& files) const;

private:
    fs::path path_;
};

/// Every file below `folder`, by its path from there.
Files read_files(const fs::path& folder);

struct Outcome {
    int exit = 0;
    std::string out;
    std::string err;
};

/// Runs the varsolve program, away from the user's own caches and conda prefix.
Outcome run_varsolve(const Strings& arguments, const std::string& input = "");

}  // namespace varsolve::testing
