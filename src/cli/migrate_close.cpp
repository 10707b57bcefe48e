#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "edit/edit.hpp"
#include "feedstock/pinning.hpp"
#include "report/changes.hpp"
#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/pin_changes.hpp"
#include "rerender/closing.hpp"

namespace varsolve {
namespace {

/// The call, once it is known to name a pinning that can be edited.
const Call& checked_close_call(const Call& call) {
    const auto pinning = call.value("--pinning");
    if (!pinning || !pinning_config_in(*pinning)) {
        throw bad_call(pinning ? fmt::format("there is no pinning on disk at {}", *pinning)
                               : "migrate close needs --pinning",
                       "name a checkout of the pinning, since its files are edited");
    }
    if (call.has("--platform"))
        throw bad_call("a migration is for every platform", "leave out --platform");
    return call;
}

FilePtr migrator_to_close(const std::string& typed, const Pinning& pinning) {
    const std::string name = fs::path(typed).filename();
    Strings open;
    for (const FilePtr& file : pinning.migrators) {
        if (is_one_of(file->name(), {name, name + ".yaml"})) return file;
        open.push_back(fs::path(file->name()).stem());
    }
    throw bad_call(fmt::format("the pinning has no open migrator {}", typed),
                   open.empty() ? "it has none at all" : "it has " + join_and(open));
}

class CloseRun {
public:
    explicit CloseRun(const Call& call)
        : call_(checked_close_call(call)),
          workspace_(call),
          options_(workspace_.without_feedstock(".")),
          migrator_(migrator_to_close(call.operands.front(), *options_.pinning)),
          closing_(migrator_, options_) {
        if (closing_.doubt) findings_.push_back(*closing_.doubt);
        for (const Closing::Loss& loss : closing_.losses) {
            for (Finding failure : loss.comparison.failures) {
                failure.message = fmt::format("once it is folded in, {}", failure.message);
                findings_.push_back(std::move(failure));
            }
        }
        for (const std::string& path : call.values("--feedstock")) try_on(place_named(call, path));
    }

    Exit run() const {
        const bool goes_ahead = is_proven() || call_.has("--force");
        if (goes_ahead && !call_.has("--dry-run")) write();
        Document document = document_for(options_, findings_);
        document.text = [&](const Style& style) {
            return diff_text(unified_diff({closing_.changes.begin(), closing_.changes.end() - 1},
                                          config_folder()),
                             style) +
                   losses_text(style) + style.paint(Style::Ink::Bold, verdict(goes_ahead)) + "\n";
        };
        document.json = [&](Json& json) { add_json(json, goes_ahead); };
        print(call_, std::move(document));
        return goes_ahead ? Exit::Fine : Exit::Failed;
    }

private:
    bool is_proven() const {
        return closing_.losses.empty() && changes_.empty() && findings_.empty();
    }

    /// From the folder that --pinning names, so that the diff applies there.
    std::string config_folder() const {
        const fs::path named = *call_.value("--pinning");
        return fs::exists(named / "recipe/conda_build_config.yaml") ? "recipe/" : "";
    }

    void try_on(const FeedstockPlace& place) {
        Inputs inputs = workspace_.open(place).inputs;
        if (std::ranges::count(inputs.migrators, migrator_->name(), &SourceFile::name) == 0) {
            throw bad_call(fmt::format("{} does not have {}", place.root, migrator_->name()),
                           "name a feedstock that has taken the migration");
        }
        const Matrix before = render(inputs);
        inputs.pinning = closing_.pinning;
        const Matrix after = render(inputs);
        if (before.failed() || after.failed()) {
            append(findings_, (before.failed() ? before : after).findings());
        } else {
            append(changes_, compare_renders(before, after));
        }
    }

    void write() const {
        std::vector<DiskWrite> writes;
        for (const auto& [before, after] : closing_.changes) {
            // A config that is a link stays one.
            if (after) writes.push_back({fs::canonical(before->path()), after->bytes()});
            if (!after) writes.push_back({before->path(), std::nullopt});
        }
        write_atomically(writes);
    }

    std::string losses_text(const Style& style) const {
        std::string text;
        for (const auto& [beside, comparison] : closing_.losses) {
            text += printable(
                fmt::format("A feedstock that has {}{} would {}", migrator_->name(),
                            beside.empty() ? "" : " and " + beside,
                            comparison.changes.empty() ? "fail to rerender." : "get other pins:"));
            text += "\n" + pins_text(comparison.changes, closing_.platforms, "    ");
        }
        std::map<std::string, std::vector<JobChange>> by_feedstock;
        for (const JobChange& change : changes_) by_feedstock[change.feedstock].push_back(change);
        for (const auto& [name, changes] : by_feedstock) {
            text += fmt::format("{} would get other jobs:\n{}", printable(name),
                                changes_text(changes, style, call_.has("--verbose")));
        }
        if (!is_proven()) return text;
        return fmt::format(
            "A feedstock that has it keeps its jobs: checked on {}, alone and with {}{}.\n"
            "One whose own config sets these keys gets its own values back.\n",
            counted(closing_.platforms, "platform"),
            counted(closing_.others, "other open migrator"),
            call_.has("--feedstock")
                ? ", and in " + counted(call_.values("--feedstock").size(), "feedstock")
                : "");
    }

    std::string verdict(bool goes_ahead) const {
        if (!goes_ahead)
            return "nothing was changed, since jobs may not stay as they are; --force goes on";
        const bool edits = closing_.changes.size() > 1;
        return fmt::format("{} {}: {}", call_.has("--dry-run") ? "would close" : "closed",
                           migrator_->name(),
                           edits ? "its pins go into the config, and the file goes"
                                 : "the config has its pins already, and the file goes");
    }

    void add_json(Json& json, bool goes_ahead) const {
        json["migrator"] = migrator_->path();
        json["proven"] = is_proven();
        json["closed"] = goes_ahead && !call_.has("--dry-run");
        json["diff"] = unified_diff(closing_.changes, config_folder());
        json["pins"] = closing_.pins;
        json["differences"] = Json::array();
        for (const auto& [beside, comparison] : closing_.losses) {
            for (const PinChange& change : comparison.changes) {
                json["differences"].push_back(change);
                json["differences"].back()["beside"] = text_or_null(beside);
            }
        }
        json["changes"] = changes_;
    }

    const Call& call_;
    Workspace workspace_;
    const Inputs options_;
    const FilePtr migrator_;
    const Closing closing_;
    /// Why the closed pinning, or a feedstock that was named, does not render.
    std::vector<Finding> findings_;
    /// In the feedstocks that were named.
    std::vector<JobChange> changes_;
};

const Registration kMigrateCloseCommand({
    .name = "migrate close",
    .rank = 67,
    .summary = "End a migration: fold its migrator into the pinning's config, and delete it.",
    .operands = "NAME",
    .flags = Flags{{"--feedstock", "DIR",
                    "A feedstock with the migrator, whose jobs must stay too.", true},
                   {"--dry-run", "", "Print the diff, and change nothing."},
                   {"--force", "", "Go on although jobs would change."}} +
             verbose_flag() + format_flag() + common_flags(),
    .examples = {"varsolve migrate close hdf52 --pinning .",
                 "varsolve migrate close python314 --pinning . --dry-run"},
    .run = [](const Call& call) { return CloseRun(call).run(); },
});

}  // namespace
}  // namespace varsolve
