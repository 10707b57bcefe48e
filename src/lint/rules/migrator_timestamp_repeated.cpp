#include "lint/migrator_fields.hpp"
#include "syntax/template/operators.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve::rules::migrator_timestamp_repeated {

void check_written_once(Linter& linter, const SourceFile& file) {
    const auto& written = AsWritten::of(file).definitions("migrator_ts");
    for (std::size_t i = 1; i < written.size(); ++i) {
        const Span first = written[0]->key->span;
        const Span again = written[i]->key->span;
        if (selector_of(first) != selector_of(again)) continue;
        Fault& fault = linter.report("a second migrator_ts", again,
                                     fmt::format("{} has migrator_ts twice", file.name()));
        fault.culprits = {{first, "this one does not count"}};
        fault.notes = {"keep the one that feedstocks have taken, and delete the other"};
    }
}

void check(Linter& linter) {
    for (const FilePtr& file : pinning_migrators_judged(linter)) {
        check_written_once(linter, *file);
        const YamlNode& own = AsWritten::of(*file).root()["migrator_ts"];
        const auto moment = to_float(own.text);
        if (!moment) continue;
        Strings names;
        std::vector<Label> places;
        for (const FilePtr& other : linter.inputs.pinning->migrators) {
            const YamlNode& theirs = AsWritten::of(*other).root()["migrator_ts"];
            if (other->name() == file->name() || to_float(theirs.text) != moment) continue;
            names.emplace_back(other->name());
            places.emplace_back(theirs.span, "the same here");
        }
        if (names.empty()) continue;
        Fault& fault = linter.report(
            "migrator_ts", own.span,
            fmt::format("{} has the same migrator_ts as {}", file->name(), join_few(names)));
        fault.culprits = std::move(places);
        fault.notes = {"give the one that is not merged yet the present time, from `date +%s`"};
    }
}

extern const Rule rule{.name = "migrator-timestamp-repeated",
                       .summary = "Two migrators of the pinning have the same migrator_ts.",
                       .page = R"(
It happens when a new migrator starts as a copy of an old one. Migrators apply in the order of their
timestamps, and the pinning's own tests refuse two that are equal. Change the new one's. That of a
migrator which feedstocks have taken must stay as it is.

A migrator that has the field twice gets this too.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::migrator_timestamp_repeated
