#pragma once

#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"

namespace varsolve {

/// A set of names that says which of them another name may be a slip for. The cost of a question
/// does not grow with the set.
class NearNames {
public:
    void add(std::string_view name);
    bool has(const std::string& name) const { return names_.contains(name); }

    /// Those that differ only in case and punctuation, then those in which one letter is added,
    /// left out, changed or swapped with the next. The longer of the two names needs `shortest`
    /// characters for that. Names that differ in a digit are different things.
    Strings near(std::string_view name, std::size_t shortest = 5) const;

private:
    std::unordered_set<std::string> names_;
    std::unordered_map<std::string, Strings> by_letters_;
};

}  // namespace varsolve
