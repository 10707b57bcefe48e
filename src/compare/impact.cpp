#include "compare/impact.hpp"

#include <set>

#include "lint/finding_counts.hpp"
#include "smithy/matrix.hpp"

namespace varsolve {
namespace {

/// The key's values in any job.
std::set<std::string> values_built(const Matrix& matrix, const std::string& key) {
    std::set<std::string> values;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Job& job : platform.jobs) {
            if (const Cells* cells = job.find(key)) {
                for (const Cell& cell : *cells) values.insert(cell.text);
            }
        }
    }
    return values;
}

/// "KEY: FROM -> TO", "KEY gains V" or "KEY loses V"; empty if the same values are built.
std::string shift_of(const std::string& key, const Matrix& before, const Matrix& after) {
    const auto old_values = values_built(before, key);
    const auto new_values = values_built(after, key);
    KeyChange change;
    std::ranges::set_difference(old_values, new_values, std::back_inserter(change.from));
    std::ranges::set_difference(new_values, old_values, std::back_inserter(change.to));
    if (change.from.empty() && change.to.empty()) return {};
    if (change.from.empty()) return fmt::format("{} gains {}", key, join(change.to, ", "));
    if (change.to.empty()) return fmt::format("{} loses {}", key, join(change.from, ", "));
    return describe_change(key, change);
}

/// The shifts of the first of these that has any: the migrator's primary keys, the keys that name
/// jobs, and all keys. The rest of a zip follows its primary key, and would only split the groups.
std::string cause_of_changes(const SourceFile& migrator, const Matrix& before,
                             const Matrix& after) {
    std::set<std::string> primary;
    std::set<std::string> naming;
    std::set<std::string> all;
    for (const PlatformMatrix& platform : after.platforms) {
        for (const Stage& stage : platform.stages) {
            if (stage.file->source != &migrator) continue;
            for (const Cell& key : stage.file->migrator.primary_keys) primary.insert(key.text);
            for (const EntryPtr& entry : stage.file->entries) all.insert(entry->key);
        }
        for (const Job& job : platform.jobs) {
            naming.insert(job.name_keys.begin(), job.name_keys.end());
        }
    }
    for (const auto& keys : {primary, naming, all}) {
        Strings shifts;
        for (const std::string& key : keys) shifts.push_back(shift_of(key, before, after));
        std::erase(shifts, "");
        if (!shifts.empty()) return join(shifts, "; ");
    }
    return "the same values, in other jobs";
}

/// A feedstock's own copy under use_local wins over whatever the pinning holds.
bool keeps_own_copy(const Inputs& inputs, const SourceFile& migrator) {
    return std::ranges::any_of(inputs.migrators, [&](const FilePtr& file) {
        return file->name() == migrator.name() && file->text() != migrator.text() &&
               file->attached<MigratorHeader>().use_local;
    });
}

FeedstockImpact unknown_impact(const Matrix& failed) {
    FeedstockImpact impact{FeedstockImpact::Kind::Unknown};
    impact.findings = failed.findings();
    impact.cause = std::ranges::max(impact.findings, {}, &Finding::severity).rule;
    impact.exit = failed.exit();
    return impact;
}

}  // namespace

std::string_view to_string(FeedstockImpact::Kind kind) {
    using enum FeedstockImpact::Kind;
    if (kind == Broken || kind == Changed) return kind == Broken ? "broken" : "changed";
    return kind == Unaffected ? "unaffected" : "unknown";
}

FeedstockImpact find_impact(const FilePtr& migrator, const Inputs& inputs,
                            const LintOptions& options) {
    if (keeps_own_copy(inputs, *migrator)) return {};
    Inputs without = inputs;
    std::erase_if(without.migrators,
                  [&](const FilePtr& file) { return file->name() == migrator->name(); });
    Inputs with = without;
    with.migrators.push_back(migrator);
    std::ranges::sort(with.migrators, {}, &SourceFile::name);
    if (inputs.pinning) with.pinning = pinning_with(*inputs.pinning, migrator);

    const Matrix before = render(without);
    const Matrix after = render(with);
    if (after.exit() > Exit::Failed) return unknown_impact(after);
    if (before.failed() && after.failed()) return unknown_impact(before);
    FeedstockImpact impact;
    if (!after.failed()) {
        impact.changes = compare_renders(before, after);
        if (impact.changes.empty()) return impact;
    }
    impact.findings = new_findings(lint(with, options).findings, lint(without, options).findings);
    std::erase_if(impact.findings,
                  [](const Finding& finding) { return finding.severity == Severity::Note; });
    const auto error = std::ranges::find(impact.findings, Severity::Error, &Finding::severity);
    if (error != impact.findings.end() || after.failed()) {
        impact.kind = FeedstockImpact::Kind::Broken;
        impact.cause = error != impact.findings.end() ? error->rule : unknown_impact(after).cause;
        impact.exit = Exit::Failed;
    } else {
        impact.kind = FeedstockImpact::Kind::Changed;
        impact.cause = before.failed() ? "it cannot be rendered without the migrator"
                                       : cause_of_changes(*migrator, before, after);
    }
    return impact;
}

std::shared_ptr<const Pinning> pinning_with(Pinning pinning, const FilePtr& migrator) {
    std::erase_if(pinning.migrators,
                  [&](const FilePtr& file) { return file->name() == migrator->name(); });
    pinning.migrators.push_back(migrator);
    return std::make_shared<Pinning>(std::move(pinning));
}

}  // namespace varsolve
