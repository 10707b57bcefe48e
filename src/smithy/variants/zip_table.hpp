#pragma once

#include "smithy/variants/row.hpp"
#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// The rows of a zip group, or of a lone key. A key whose list is too short is absent from the last
/// rows. It points into the entries.
struct ZipTable {
    ZipTable() = default;
    /// Null entries are left out.
    explicit ZipTable(const std::vector<const Entry*>& entries);
    ZipTable(const VariantSpec& spec, const Strings& wanted);
    ZipTable(const ConfigFile& file, const Strings& wanted);

    Strings keys;
    std::vector<Row> rows;

    /// The key's values, each once.
    Cells distinct(std::string_view key) const;
    /// The first row with this value, or null.
    const Row* find(std::string_view key, std::string_view value) const;
};

/// Whether both are versions, and `left` is the lower. "3.9.* *_cpython" counts as 3.9.
bool is_lower_version(std::string_view left, std::string_view right);
/// "3.12", "3.12.*" and "3.12.* *_cpython" ask for the same; two different builds do not.
bool is_same_release(std::string_view left, std::string_view right);
/// False for values such as None and openmpi.
bool is_version(std::string_view value);

}  // namespace varsolve
