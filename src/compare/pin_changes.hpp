#pragma once

#include <set>

#include "compare/build_settings.hpp"
#include "compare/changes.hpp"

namespace varsolve {

/// How one key differs between two pinnings, on the platforms where it does so alike.
struct PinChange {
    /// A variant key, zip_keys or pin_run_as_build. Of the last two, only the entries that differ.
    std::string key;
    KeyChange values;
    Strings platforms;
    /// Empty if it holds for every feedstock on those platforms.
    std::string condition;
    /// The first new value, or else the first that is lost.
    Label where;
};
using PinChanges = std::vector<PinChange>;

/// A pinning's config, with the migrators that a feedstock has taken.
struct MigratedPinning {
    FilePtr config;
    std::vector<FilePtr> migrators;
};

struct PinComparison {
    PinChanges changes;
    /// Why `after` fails on usual platforms where `before` does not.
    std::vector<Finding> failures;
    /// The usual settings that were compared, which are those in which both work.
    std::size_t compared = 0;
};

/// Whether the order of a zip's rows and keys is a difference.
enum class RowOrder { Counts, Ignored };

/// Compares the two in each setting; with `keys`, only those. A platform that conda-forge does not
/// build is named only for a key that changes on no other.
PinComparison compare_pins(const MigratedPinning& before, const MigratedPinning& after,
                           const BuildSettings& settings, const std::set<std::string>& keys = {},
                           RowOrder order = RowOrder::Counts);

/// A comparison says nothing of a line of the migrator that counts in no setting where the migrator
/// works. The finding is of the first such line, and says why.
std::optional<Finding> line_never_compared(const MigratedPinning& pinning,
                                           const BuildSettings& settings);

/// The `keys` that a migrator can change, whatever its selectors say. Empty if it can change
/// others.
std::set<std::string> keys_of_migrator(const SourceFile& migrator);

}  // namespace varsolve
