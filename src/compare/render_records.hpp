#pragma once

#include "compare/job_keys.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {

/// What one render recorded about one platform, for the causes of changes to look up.
class RenderRecords {
public:
    RenderRecords(const Matrix& rendered, const Platform& target);

    /// The key after all files have been applied; null if it has no value.
    const Entry* entry(std::string_view key) const;
    /// The value there; null if the key lacks it.
    const Cell* cell(const std::string& key, const std::string& value);
    /// Whether the keys have these values in one row. Keys that are not zipped go with any row.
    bool has_row(const Strings& keys, const Strings& row);
    /// The key in the last config that lists it, whatever the migrators then do.
    Span list_of(std::string_view key) const;
    /// The file of this path, if it is a config or a migrator that the render applied.
    const Stage* stage_at(const std::string& path) const;
    /// How many files were applied up to the one with this line; 0 for a default.
    std::size_t step_of(Span line) const;

    /// How the files lost a value, each as `explain --why-not` gives it: from the last step back,
    /// then the migrators that were not applied, and then the selectors.
    const std::vector<Finding>& losses(const std::string& key, const std::string& value);
    /// The open migrators that have the value, and that the feedstock has not taken.
    const Strings& offers(const std::string& key, const std::string& value);

    /// A skip is sparing if it takes no variant of a job that is built. One that takes just an
    /// output from every job is not why a job goes.
    enum class Skips { Any, Sparing };
    /// The skips that take variants with the job's values of `keys`.
    std::vector<Span> skips_of(const Job& job, const Strings& keys, Skips which);
    /// The skip that takes most variants with this value; no file if none does.
    Span skip_of(const std::string& key, const std::string& value) const;
    /// Whether the skip takes some values of the key, and spares another that is built.
    bool is_picky(Span skip, const std::string& key);

    /// The recipe's line that uses the key, or else the whole recipe.
    Span use_of(const std::string& key);
    bool uses(std::string_view key) const { return used_.contains(key); }
    /// The selector that keeps a line with the key out of every variant; no file if there is none.
    Span selector_against(const std::string& key);
    bool is_left_out_as_noarch() const;

    /// The line of conda-forge.yml that turns the platform on or off, or that chooses its provider.
    Span platform_line() const;
    /// The line of conda-forge.yml behind BUILD_PLATFORM or DEFAULT_LINUX_VERSION, if any.
    Span setting_of(std::string_view variable) const;
    /// What selectors see; empty if it is not set.
    std::string variable(std::string_view name) const;

    const Matrix& matrix;
    const Platform platform;
    /// Null if conda-forge.yml does not enable the platform.
    const PlatformMatrix* const render;
    /// The recipe's `noarch` line, if some platform builds nothing but noarch packages.
    const Span noarch_line;

private:
    /// The skipped variants by their values of some keys. A variant stands for every value of a
    /// key that the recipe was not being read over, so there is a table for each set of the others.
    struct SkipIndex {
        std::map<Strings, std::map<Strings, std::set<int>>> lines;
        /// The skips that take variants of jobs that are built.
        std::set<int> harmless;

        std::set<int> lines_for(const Job& job) const;
    };
    const SkipIndex& skip_index(const Strings& keys);

    std::map<Strings, std::set<Strings>> rows_;
    std::map<Strings, SkipIndex> skip_indexes_;
    /// How many variants each skip takes, by key, value and line.
    std::map<std::string, std::map<std::string, std::map<int, std::size_t>>> skipped_values_;
    std::map<std::pair<int, std::string>, bool> picky_;
    std::map<std::string, std::map<std::string, const Cell*>> cells_;
    std::map<std::pair<std::string, std::string>, std::vector<Finding>> losses_;
    std::map<std::pair<std::string, std::string>, Strings> offers_;
    std::map<std::string, Span> uses_;
    std::map<std::string, Span> selectors_;
    std::set<std::string_view> used_;
};

}  // namespace varsolve
