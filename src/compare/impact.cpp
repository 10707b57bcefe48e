#include "compare/impact.hpp"

#include <set>

#include "lint/finding_counts.hpp"
#include "smithy/matrix.hpp"
#include "solve/environments/resolution.hpp"
#include "syntax/yaml/as_written.hpp"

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

/// The shifts of all keys, but of each zip only one: a key that names jobs, if there is one.
std::string cause_in_pinning(const Matrix& before, const Matrix& after) {
    std::set<std::string> naming;
    std::map<std::string, Strings> zips;
    for (const Matrix* matrix : {&before, &after}) {
        for (const PlatformMatrix& platform : matrix->platforms) {
            for (const Job& job : platform.jobs) {
                naming.insert(job.name_keys.begin(), job.name_keys.end());
                for (const auto& [key, cells] : job.values) {
                    for (const std::string& other : job.zipped_with(key))
                        add_once(zips[key], other);
                }
            }
        }
    }
    Strings keys(naming.begin(), naming.end());
    for (const auto& [key, zipped] : zips) add_once(keys, key);
    Strings shifts;
    Strings covered;
    for (const std::string& key : keys) {
        std::string shift = contains(covered, key) ? "" : shift_of(key, before, after);
        if (shift.empty()) continue;
        shifts.push_back(std::move(shift));
        append(covered, zips[key]);
    }
    Strings gone;
    for (std::size_t i = 0; i < after.migrators.size(); ++i) {
        const FilePtr& applied = before.migrators[i].applied;
        const auto sets_shifted_key = [&](const std::string& key) {
            return !AsWritten::of(*applied).definitions(key).empty();
        };
        if (applied && !after.migrators[i].applied &&
            std::ranges::any_of(covered, sets_shifted_key))
            gone.emplace_back(applied->name());
    }
    if (shifts.empty()) return "the same values, in other jobs";
    return join(shifts, "; ") + (gone.empty() ? "" : ", with " + join_and(gone) + " gone");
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

/// The errors and warnings of lint, errors first.
std::vector<Finding> alarms_of(Matrix matrix, const LintOptions& options) {
    std::vector<Finding> findings;
    if (matrix.inputs.platforms.empty()) {
        RowProbes probes;
        const Linter linter(std::move(matrix), options, {}, probes);
        findings.assign(linter.faults.begin(), linter.faults.end());
        std::ranges::stable_sort(findings, std::greater{}, &Finding::severity);
    } else {
        findings = lint(matrix.inputs, options).findings;
    }
    std::erase_if(findings, [](const Finding& each) { return each.severity == Severity::Note; });
    return findings;
}

/// Only a job's first conflict is found, so an old one hides any that the change brings.
void note_jobs_not_judged(const std::vector<Finding>& all, std::vector<Finding>& brought) {
    for (Finding old : new_findings(all, brought)) {
        if (old.rule != kUnsolvable && old.rule != kResolveUnknown) continue;
        old.severity = Severity::Note;
        old.notes.emplace_back("this is so without the change too, and hides any new conflict");
        brought.push_back(std::move(old));
    }
}

/// `cause_of` puts the changes into words, for two renders of which the first may have failed.
FeedstockImpact impact_between(
    const Inputs& without, const Inputs& with, const LintOptions& options, ChangeReach* reach,
    const std::function<std::string(const Matrix&, const Matrix&)>& cause_of) {
    if (reach != nullptr && !reach->may_differ(without, with)) return {.was_rendered = false};
    Matrix before = render(without);
    Matrix after = render(with);
    if (after.exit() > Exit::Failed) return unknown_impact(after);
    if (before.failed() && after.failed()) return unknown_impact(before);
    FeedstockImpact impact;
    if (after.failed()) {
        impact = {FeedstockImpact::Kind::Broken, unknown_impact(after).cause};
    } else {
        impact.changes = compare_renders(before, after);
        if (impact.changes.empty()) return impact;
        impact.kind = FeedstockImpact::Kind::Changed;
        impact.cause = cause_of(before, after);
    }
    impact.findings = alarms_of(std::move(after), options);
    if (!impact.findings.empty()) {
        const std::vector<Finding> all = std::move(impact.findings);
        impact.findings = new_findings(all, alarms_of(std::move(before), options));
        note_jobs_not_judged(all, impact.findings);
    }
    const auto error = std::ranges::find(impact.findings, Severity::Error, &Finding::severity);
    if (error != impact.findings.end()) {
        impact.kind = FeedstockImpact::Kind::Broken;
        impact.cause = error->rule;
    }
    if (impact.kind == FeedstockImpact::Kind::Broken) impact.exit = Exit::Failed;
    return impact;
}

Inputs without_copy_of(const SourceFile& migrator, Inputs inputs) {
    std::erase_if(inputs.migrators,
                  [&](const FilePtr& file) { return file->name() == migrator.name(); });
    return inputs;
}

FeedstockImpact impact_of_taking(const FilePtr& migrator, const Inputs& before,
                                 const LintOptions& options, ChangeReach* reach) {
    Inputs with = without_copy_of(*migrator, before);
    with.migrators.push_back(migrator);
    std::ranges::sort(with.migrators, {}, &SourceFile::name);
    if (with.pinning) with.pinning = pinning_with(*with.pinning, migrator);
    return impact_between(before, with, options, reach, [&](const Matrix& old, const Matrix& now) {
        return old.failed() ? "it cannot be rendered without the migrator"
                            : cause_of_changes(*migrator, old, now);
    });
}

}  // namespace

std::string_view to_string(FeedstockImpact::Kind kind) {
    using enum FeedstockImpact::Kind;
    if (kind == Broken || kind == Changed) return kind == Broken ? "broken" : "changed";
    return kind == Unaffected ? "unaffected" : "unknown";
}

FeedstockImpact find_impact(const FilePtr& migrator, const Inputs& inputs,
                            const LintOptions& options, ChangeReach* reach) {
    if (keeps_own_copy(inputs, *migrator)) return {};
    return impact_of_taking(migrator, without_copy_of(*migrator, inputs), options, reach);
}

FeedstockImpact find_pinning_impact(std::shared_ptr<const Pinning> base, const Inputs& inputs,
                                    const LintOptions& options, ChangeReach* reach) {
    Inputs before = inputs;
    before.pinning = std::move(base);
    return impact_between(before, inputs, options, reach, [](const Matrix& old, const Matrix& now) {
        return old.failed() ? "it cannot be rendered with the old pinning"
                            : cause_in_pinning(old, now);
    });
}

FeedstockImpact find_impact_once_taken(const FilePtr& migrator, const Inputs& inputs,
                                       const LintOptions& options, ChangeReach* reach) {
    if (keeps_own_copy(inputs, *migrator)) return {};
    return impact_of_taking(migrator, inputs, options, reach);
}

std::shared_ptr<const Pinning> pinning_with(Pinning pinning, const FilePtr& migrator) {
    std::erase_if(pinning.migrators,
                  [&](const FilePtr& file) { return file->name() == migrator->name(); });
    pinning.migrators.push_back(migrator);
    return std::make_shared<Pinning>(std::move(pinning));
}

}  // namespace varsolve
