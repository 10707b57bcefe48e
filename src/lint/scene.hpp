#pragma once

#include <set>

#include "smithy/matrix.hpp"
#include "smithy/variants/zip_table.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The key by which conda-forge tells CUDA builds apart, and its value in a CPU build.
inline constexpr std::string_view kCudaKey = "cuda_compiler_version";
inline constexpr std::string_view kNoCuda = "None";

/// A row that the feedstock asks for, on the keys that the recipe would use.
struct WantedRow {
    Platform platform;
    /// The key that names the row.
    std::string lead;
    ZipRow row;

    const Cell& cell() const { return row.at(lead); }
};

/// What one migrator does to one axis that the recipe uses.
struct MigratorStep {
    const ConfigFile* file;
    std::string lead;
    ZipTable before;
    ZipTable after;
    /// The rows as the migrator writes them.
    ZipTable own;

    bool is(std::string_view operation) const;
    /// Whether key_remove names this value.
    bool removes(const ZipRow& row) const;
};

/// For each row that has been rendered alone, the keys that its job has; none if it is not built.
/// A feedstock's repair trials share these, since they ask about the same rows.
using RowProbes =
    std::map<std::tuple<const SourceFile*, const SourceFile*, Strings>, std::optional<Strings>>;

/// One platform's render, with the questions that lints ask of it. Not for several threads.
class Scene {
public:
    Scene(const Matrix& whole, const PlatformMatrix& part, const RuleSet& judges,
          RowProbes& probed);

    const Matrix& matrix;
    const PlatformMatrix& platform;
    const RuleSet& rules;

    /// The spec that the recipe gets. Only for a platform that has rendered.
    const VariantSpec& spec() const { return platform.space->spec(); }
    /// Whether the key is in a job, or decides a skip.
    bool uses(std::string_view key) const;
    /// Whether the key is in a job.
    bool builds(std::string_view key) const;
    bool builds(std::string_view key, std::string_view value) const;
    /// Whether the value was written in the recipe's own config, or in one given with -m.
    bool is_local(const Cell& cell) const;
    /// The migrator that wrote the value, or null.
    const ConfigFile* migrator_of(const Cell& cell) const;

    /// The key that names the table's rows; empty if the recipe uses none of its keys.
    std::string lead_of(const ZipTable& table) const;
    /// Whether the spec has the row. Pins that a migrator raised on their own may differ.
    bool has_row(const ZipRow& row, const std::string& lead) const;
    /// Renders the row. None if the recipe skips it, or a rule rejects it.
    std::optional<WantedRow> want(const ZipRow& row, const std::string& lead) const;

    /// In the order of the migrators.
    const std::vector<MigratorStep>& steps() const;
    /// The rows that a step takes away, and that nothing later brings back.
    std::vector<ZipRow> lost_rows(const MigratorStep& step) const;

private:
    std::optional<Strings> probe(const ZipRow& row, const std::string& lead) const;
    VariantSpec beside_first_build(VariantSpec offered) const;
    VariantSpec spec_with(const ZipRow& row, const std::string& lead) const;

    std::set<std::string_view> skip_keys_;
    std::map<std::string_view, std::set<std::string_view>> built_;
    mutable std::optional<std::vector<MigratorStep>> steps_;
    RowProbes& probed_;
    mutable int probes_ = 0;
};

/// Whether the recipe or a file beside it has the key as a word, with hyphens or underscores.
bool recipe_mentions(const Inputs& inputs, std::string_view key);

}  // namespace varsolve
