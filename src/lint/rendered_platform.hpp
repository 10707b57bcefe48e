#pragma once

#include <set>

#include "lint/fault.hpp"
#include "lint/recipe_words.hpp"
#include "smithy/matrix.hpp"
#include "smithy/variants/zip_table.hpp"
#include "solve/facts.hpp"

namespace varsolve {

class Linter;
class RenderedPlatform;

/// What one migrator does to one zip, or lone key, that the recipe uses.
struct MigratorStep {
    const RenderedPlatform& platform;
    const ConfigFile* file;
    /// The key that names the rows: its primary_key, or else the one that tells them apart best.
    std::string main_key;
    ZipTable before;
    ZipTable after;
    /// The rows as the migrator writes them.
    ZipTable own;
    /// What it decided about the values that were there, and about its own.
    std::vector<const Decision*> on_old;
    std::vector<const Decision*> on_own;

    std::string_view name() const { return file->source->name(); }
    const Entry* ordering() const { return file->migrator.ordering_of(main_key); }
};

/// For each row that has been rendered alone, the keys that its job has; none if it is not built.
/// The renders of a repair search share these, since they ask about the same rows.
using RowProbes =
    std::map<std::tuple<const SourceFile*, const SourceFile*, Strings>, std::optional<Strings>>;

/// A platform that has rendered, with the questions that rules ask of it. Not for several threads.
class RenderedPlatform {
public:
    RenderedPlatform(Linter& owner, const PlatformMatrix& part, RowProbes& probed);

    Linter& linter;
    const Matrix& matrix;
    const Inputs& inputs;
    const RuleSet& rules;
    const PlatformMatrix& render;

    /// A new fault of the rule that is running, on this platform. See Linter::report.
    Fault& report(std::string_view subject, const Label& where, std::string message) const;

    std::string name() const { return render.platform.str(); }
    /// The spec that the recipe gets.
    const VariantSpec& spec() const { return render.space->spec(); }

    /// Whether the key is in a job, or decides a skip.
    bool uses(std::string_view key) const;
    /// Whether the key is in a job.
    bool builds(std::string_view key) const;
    bool builds(std::string_view key, std::string_view value) const;
    /// Whether the value was written in the recipe's own config, or in one given with -m.
    bool is_local(const Cell& cell) const;

    /// The key that names the table's rows; empty if the recipe uses none of its keys.
    std::string main_key_of(const ZipTable& table) const;
    /// Whether the spec has the row. Pins that a migrator raised on their own may differ.
    bool has_row(const Row& row, const std::string& main_key) const;
    /// Renders the row. None if the recipe skips it, or a compatibility rule rejects it.
    std::optional<WantedBuild> want(const Row& row, const std::string& main_key) const;

    /// The keys that a config or a migrator of the feedstock is the first to set. None where the
    /// recipe has no job.
    std::vector<const Entry*> new_keys() const;
    /// In the order of the migrators.
    const std::vector<MigratorStep>& steps() const { return steps_; }

private:
    void add_steps(const Stage& before, const Stage& stage);
    std::optional<Strings> probe(const Row& row, const std::string& main_key) const;
    VariantSpec beside_first_build(VariantSpec offered) const;
    VariantSpec spec_with(const Row& row, const std::string& main_key) const;

    std::map<std::string_view, std::set<std::string_view>> built_;
    std::vector<MigratorStep> steps_;
    RowProbes& probed_;
    mutable int probes_ = 0;
};

/// The values that name the rows, each once: "9.2, 10.0 and 10.1". A long list is cut.
std::string values_in_words(const WantedBuilds& builds);

}  // namespace varsolve
