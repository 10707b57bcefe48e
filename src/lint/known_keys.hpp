#pragma once

#include "base/near_names.hpp"
#include "lint/linter.hpp"

namespace varsolve {

/// Every variant key that a file defines, on any platform and whether or not the render succeeds.
/// Ask for it with Linter::shared.
class KnownKeys {
public:
    explicit KnownKeys(const Linter& linter);

    bool has(const std::string& key) const;
    /// Whether the pinning or conda-build defines it.
    bool is_global(const std::string& key) const;
    /// The keys that `name` may be a slip for. See NearNames.
    Strings near(std::string_view name, std::size_t shortest = 5) const;
    /// Each value that any file gives the key.
    const std::set<std::string>& values(const std::string& key);

private:
    const Linter& linter_;
    NearNames own_;
    /// The files other than the pinning's config that define each key.
    std::multimap<std::string, const SourceFile*> files_;
    std::map<std::string, std::set<std::string>> values_;
};

}  // namespace varsolve
