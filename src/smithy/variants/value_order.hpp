#pragma once

#include <unordered_map>

#include "smithy/variants/config_file.hpp"
#include "spec/version.hpp"

namespace varsolve {

/// How one migrator ranks the values of one key: by its `ordering`, or else as versions.
/// Its functions throw Error where conda-smithy cannot rank.
class ValueOrder {
public:
    ValueOrder(const ConfigFile& migrator, std::string_view key)
        : migrator_(migrator), key_(key), ordering_(migrator.migrator.ordering_of(key)) {}

    bool below(const Cell& left, const Cell& right) const;
    /// The place in the ordering; 0 if there is no ordering.
    std::size_t rank(const Cell& cell) const;
    /// conda-smithy's variant_key_add. With no ordering, the higher value at each position; with
    /// one, the highest values of both. Records each value that loses its position.
    Cells merge(const Entry& current, const Entry& added, Decisions& decisions) const;

private:
    /// A value as conda-smithy compares it.
    struct Comparable {
        std::string text;
        Parsed<Version> version;
    };
    const Comparable& comparable(const Cell& cell) const;
    Cells merge_by_ordering(const Cells& current, const Cells& added) const;
    void record_ranks(const Entry& current, const Entry& added, const Cells& merged,
                      Decisions& decisions) const;

    const ConfigFile& migrator_;
    std::string_view key_;
    const Entry* ordering_;
    /// A sort asks about each value many times.
    mutable std::unordered_map<std::string, Comparable> parsed_;
};

}  // namespace varsolve
