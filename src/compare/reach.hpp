#pragma once

#include <mutex>
#include <set>

#include "feedstock/inputs.hpp"

namespace varsolve {

/// Tells without a render that a change to the pinning or to a migrator leaves a feedstock as it
/// is: no file of the feedstock names a key that changes, or one that is zipped with it. In any
/// doubt the answer is that it may differ. Threads may share one.
class ChangeReach {
public:
    /// The two are the same feedstock, but for the pinning and the migrators.
    bool may_differ(const Inputs& before, const Inputs& after);

private:
    /// In lower case, with `_` for `-` and `.`. None if any feedstock may differ.
    using Keys = std::optional<std::set<std::string>>;
    /// The two configs, and then the migrators that only one side applies.
    using Files = std::vector<FilePtr>;

    Keys changed_keys(const Files& files, const Platform& platform, const Environment& environment);

    std::mutex mutex_;
    std::map<std::tuple<Files, std::string, Environment>, Keys> known_;
};

}  // namespace varsolve
