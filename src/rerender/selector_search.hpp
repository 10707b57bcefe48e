#pragma once

#include "compare/build_settings.hpp"

namespace varsolve {

/// For each build setting, whether a line must be there; none where it does not matter.
using LinePresence = std::vector<std::optional<bool>>;

/// Finds a selector that holds in just the settings that are asked for.
class SelectorSearch {
public:
    explicit SelectorSearch(const BuildSettings& settings) : settings_(settings) {}

    /// The first that fits of: `own`, `own` narrowed by one or two of `others`, and one that is
    /// spelled out platform by platform. Empty stands for no selector.
    std::string find(const LinePresence& wanted, const std::string& own, const Strings& others);
    const std::vector<bool>& truth_of(const std::string& selector);

private:
    bool fits(const std::string& selector, const LinePresence& wanted);
    std::string spelled_out(const LinePresence& wanted);

    const BuildSettings& settings_;
    std::map<std::string, std::vector<bool>> truths_;
};

}  // namespace varsolve
