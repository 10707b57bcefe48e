#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>

#include "index/index_file.hpp"

namespace varsolve {

/// One build as repodata.json states it. Its text lasts only for the visit that is given it.
struct RawRecord {
    std::string_view version;
    std::string_view build;
    std::string_view subdir;
    std::int64_t build_number = 0;
    /// Milliseconds since 1970; 0 if it is not stated.
    std::int64_t timestamp = 0;
    std::vector<std::string_view> depends;
    std::vector<std::string_view> constrains;
};

/// One repodata.json. Opening it only notes where each package's records lie; they are parsed
/// when asked for, so time and memory follow the question and not the channel.
class Repodata {
public:
    using Visitor = std::function<void(const RawRecord&)>;

    /// Throws Error for a file that is no repodata, or is cut off.
    Repodata(const fs::path& path, std::string shown);

    /// The subdir that the file, or else its first record, names. May be empty.
    const std::string& subdir() const { return subdir_; }
    bool empty() const { return places_.empty(); }
    void visit(const std::string& name, const Visitor& visitor) const;
    /// Parses every record, and throws Error at the first broken one.
    void verify() const;

private:
    struct Place {
        std::uint32_t offset;
        std::uint32_t size;
    };
    class Scanner;

    IndexFile file_;
    std::string subdir_;
    std::unordered_map<std::string, std::vector<Place>> places_;
};

}  // namespace varsolve
