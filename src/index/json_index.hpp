#pragma once

#include <simdjson.h>

#include <map>

#include "base/error.hpp"
#include "index/index_file.hpp"
#include "index/packed_table.hpp"

namespace varsolve {

/// A channel's repodata.json or run_exports.json, laid out as CEP 36 and CEP 48 allow. It is parsed
/// a record at a time, so that memory does not follow the size of the file.
class JsonIndex {
public:
    /// A package's file name, and its record. Both last only for the call.
    using Visitor = std::function<void(const std::string& file, simdjson::dom::element record)>;
    struct Place {
        /// Of the record's key, and from there to the record's end.
        std::uint32_t offset;
        std::uint32_t size;
        std::uint16_t key_size;
        /// From the key to the record's `{`.
        std::uint16_t gap;
        /// What a key of `v3` leaves out of the file name: a place in kEndings.
        std::uint8_t ending;
    };
    using Places = std::vector<Place>;

    /// `kind` is the file's usual name. Throws Error for a file that is no index, or is cut off.
    JsonIndex(const IndexSource& source, std::string_view kind);

    /// By the package's name, in lower case. The section `info` is under the empty name.
    const std::map<std::string, Places>& places() const { return places_; }
    /// Throws Error at a broken record, and where the visitor meets a value of the wrong type.
    void visit(const Places& places, const Visitor& visitor);

private:
    class Scanner;

    Error broken(std::size_t offset, std::string_view cause) const;

    IndexFile file_;
    std::string_view kind_;
    std::map<std::string, Places> places_;
    simdjson::dom::parser parser_;
    std::string text_;
};

}  // namespace varsolve
