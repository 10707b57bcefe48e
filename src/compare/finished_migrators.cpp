#include "compare/finished_migrators.hpp"

#include <cstdlib>

#include "feedstock/pinning.hpp"
#include "smithy/variants/live_migrators.hpp"

namespace varsolve {
namespace {

/// Why a pinning does not prove that a migration is over, and what to do about it.
struct Doubt {
    std::string reason;
    std::string advice = "run `varsolve pinning update`, or name a newer pinning with --pinning";
};

std::optional<Doubt> doubt_about_pinning(const Inputs& inputs,
                                         const std::optional<PinningOrigin>& origin) {
    if (!origin) {
        return Doubt{"the pinning's date is unknown",
                     "a git checkout of the pinning has a date, and so do its conda package and "
                     "the download of `varsolve pinning update`"};
    }
    for (const std::string& name : origin->migrators) {
        if (std::ranges::count(inputs.pinning->migrators, name, &SourceFile::name) > 0) continue;
        return Doubt{fmt::format("the pinning is not whole, since its {} is missing", name),
                     "restore the pinning's files"};
    }
    const auto rerendered = last_rerender(inputs.root);
    if (!rerendered) {
        return Doubt{"the date of the feedstock's last rerender is unknown",
                     "varsolve takes that date from the feedstock's git history"};
    }
    if (origin->date >= *rerendered) return std::nullopt;
    return Doubt{fmt::format("the pinning, of {}, is older than the last rerender, of {}",
                             moment_text(origin->date), moment_text(*rerendered))};
}

std::optional<Doubt> doubt_about_migrator(const MigratorChoice& choice, Moment pinning_date) {
    if (choice.global && !choice.global->attached<MigratorHeader>().timestamp) {
        return Doubt{"the pinning's copy has no migrator_ts, and may be cut short",
                     "restore the pinning's files"};
    }
    const std::string& written = choice.local->attached<MigratorHeader>().timestamp->text;
    if (std::strtoll(written.c_str(), nullptr, 10) <= pinning_date) return std::nullopt;
    return Doubt{fmt::format("the pinning, of {}, is older than its migrator_ts",
                             moment_text(pinning_date))};
}

}  // namespace

FinishedMigrators finished_migrators(const Matrix& matrix) {
    FinishedMigrators finished;
    const auto is_applied = [](const MigratorChoice& choice) { return choice.applied != nullptr; };
    if (std::ranges::all_of(matrix.migrators, is_applied)) return finished;
    const auto origin = pinning_origin(matrix.inputs.pinning->location);
    const auto about_all = doubt_about_pinning(matrix.inputs, origin);
    for (const MigratorChoice& choice : matrix.migrators) {
        if (is_applied(choice)) continue;
        const auto doubt = about_all ? about_all : doubt_about_migrator(choice, origin->date);
        if (!doubt) {
            finished.over.push_back(choice.local);
            continue;
        }
        finished.kept.push_back(
            {.rule = "migrator-kept",
             .severity = Severity::Warning,
             .message = fmt::format("kept {}, because {}", choice.local->name(), doubt->reason),
             .where = Span{choice.local.get()},
             .notes = {"this pinning has no such migration open, so the job files are written "
                       "without it",
                       doubt->advice},
             .feedstock = matrix.inputs.root});
    }
    return finished;
}

}  // namespace varsolve
