#pragma once

#include <span>
#include <unordered_map>

#include "index/packed_table.hpp"

namespace varsolve {

using Texts = std::span<const std::string_view>;

/// One build as repodata.json states it.
struct RawRecord {
    std::string_view version_text;
    std::string_view build;
    std::string_view file;
    std::int64_t build_number = 0;
    /// Milliseconds since 1970; 0 if it is not stated.
    std::int64_t timestamp = 0;
    /// How many track_features it has. A solver avoids a build that has any.
    std::size_t features = 0;
    Texts depends;
    Texts constrains;
    Texts flags;
    /// Pairs of an extra's name and one of its specs.
    Texts extras;
};

/// The records of one package, with the texts that they point to.
struct RawPackage {
    explicit RawPackage(std::vector<char> packed);
    RawPackage(RawPackage&&) = default;

    std::vector<char> bytes;
    std::vector<std::string_view> texts;
    std::vector<RawRecord> records;
};

/// Makes the bytes of a RawPackage. Builds repeat their specs, so each text is kept once.
class RecordPacker {
public:
    void add(const RawRecord& record);
    std::string bytes() const;

private:
    void put_shared(std::string_view text);

    std::unordered_map<std::string, std::size_t> numbers_;
    std::string key_;
    std::string texts_;
    std::string records_;
    std::size_t record_count_ = 0;
    std::size_t listed_ = 0;
};

/// One repodata.json. Time and memory follow the packages that are asked for, and not the channel.
/// Threads may share it.
class Repodata {
public:
    /// `folder` is the path or URL that it was found in. Throws Error for a file that is no
    /// repodata, or is cut off.
    Repodata(const IndexSource& source, std::string folder);

    /// The subdir that the file, or else its first record, names. May be empty.
    const std::string& subdir() const { return subdir_; }
    const std::string& folder() const { return folder_; }
    bool empty() const { return table_.size() < 2; }
    RawPackage package(std::string_view name) const;
    /// The path or URL of one of its packages.
    std::string place_of(const RawRecord& record) const;

private:
    PackedTable table_;
    std::string folder_;
    std::string subdir_;
    /// CEP 15: where the packages are, if not in `folder_`.
    std::string base_url_;
};

}  // namespace varsolve
