#include "compare/blame.hpp"

#include "compare/bisection.hpp"
#include "compare/differences.hpp"
#include "compare/drift.hpp"
#include "feedstock/pinning_history.hpp"

namespace varsolve {
namespace {

constexpr const char* kJobFiles = ":(glob).ci_support/*.yaml";

/// In place of a commit's id: the files as the call names them.
const std::string kAsNamed;

/// The commits of one repository that can change a render, newest first.
struct CommitLine {
    Owner owner = Owner::Pinning;
    /// Null if there is no history.
    const GitRepository* repository = nullptr;
    Strings paths;
    std::vector<GitCommit> commits;
};

/// With no commit, the difference comes from files that are not committed.
struct Culprit {
    Owner owner = Owner::Pinning;
    GitCommit commit;
    std::string merged_by;
    bool follows_failure = false;
};

class Blamer {
public:
    explicit Blamer(const Inputs& inputs)
        : inputs_(inputs),
          feedstock_(std::make_shared<GitRepository>(inputs.root)),
          history_(inputs.pinning ? PinningHistory::of(inputs.pinning->location) : std::nullopt) {
        read_feedstock_history();
        if (history_) {
            pinning_line_ = {Owner::Pinning, &history_->repository(), history_->paths()};
            pinning_line_.commits =
                history_->repository().commits({history_->tip().id}, pinning_line_.paths);
        } else if (feedstock_line_.commits.empty()) {
            throw bad_call("neither the pinning nor the feedstock has a git history to search",
                           "name a full clone of conda-forge-pinning-feedstock with --pinning");
        }
    }

    Blame run(const std::vector<JobChange>& changes) {
        Blame blame;
        std::map<std::tuple<bool, Moment, std::string>, BlamedCommit, std::greater<>> commits;
        for (const JobChange& change : changes) {
            std::map<std::vector<JobChange>*, Differences> parts;
            for (const Difference& difference : differences_to_blame(change)) {
                const std::optional<Culprit> found = culprit_of(difference);
                std::vector<JobChange>* list = found ? &blame.uncommitted : &blame.unexplained;
                if (found && !found->commit.id.empty()) {
                    const auto& [owner, commit, merge, follows_failure] = *found;
                    list = &commits
                                .try_emplace({owner == Owner::Pinning, commit.date, commit.id},
                                             BlamedCommit{owner, commit, merge, follows_failure})
                                .first->second.changes;
                }
                parts[list].insert(difference);
            }
            for (const auto& [list, differences] : parts)
                list->push_back(part_of(change, differences));
        }
        for (auto& [order, commit] : commits) blame.commits.push_back(std::move(commit));
        if (!blame.unexplained.empty()) blame.exit = Exit::Failed;
        say_what_is_missing(blame);
        return blame;
    }

private:
    using Differs = std::function<std::optional<bool>(const std::string& commit)>;

    void read_feedstock_history() {
        if (!feedstock_->find("HEAD")) return;
        feedstock_line_ = {Owner::Feedstock, feedstock_.get(), {"conda-forge.yml", ".ci_support"}};
        const std::string recipe = inputs_.recipe_folder();
        feedstock_line_.paths.push_back(recipe.empty() ? "." : ":(literal)" + recipe);
        auto& commits = feedstock_line_.commits =
            feedstock_->commits({"HEAD"}, feedstock_line_.paths);
        if (commits.empty()) return;
        const auto written = feedstock_->commits({"-1", "HEAD"}, {kJobFiles});
        const auto place = written.empty()
                               ? commits.end()
                               : std::ranges::find(commits, written[0].id, &GitCommit::id);
        rerender_ = std::min<std::size_t>(place - commits.begin(), commits.size() - 1);
        rerender_moment_ = last_rerender(inputs_.root);
    }

    std::shared_ptr<const Pinning> pinning_at(const std::string& commit) {
        if (commit == kAsNamed) return inputs_.pinning;
        auto& pinning = pinnings_[commit];
        if (!pinning) pinning = history_->at(commit, inputs_.pinning->location);
        return pinning;
    }

    /// What `check` finds at these two commits; none if that fails.
    const std::optional<Differences>& check_at(const std::string& feedstock,
                                               const std::string& pinning) {
        const auto [known, is_new] = checks_.try_emplace({feedstock, pinning});
        if (!is_new) return known->second;
        try {
            auto& tree = trees_[feedstock];
            if (!tree) {
                tree = feedstock == kAsNamed ? std::make_unique<DiskTree>(inputs_.root)
                                             : feedstock_tree(feedstock);
            }
            Inputs inputs = feedstock == kAsNamed ? inputs_ : load_feedstock(*tree, inputs_.root);
            inputs.extra_configs = inputs_.extra_configs;
            inputs.profile = inputs_.profile;
            inputs.platforms = inputs_.platforms;
            inputs.environment = inputs_.environment;
            inputs.pinning = pinning_at(pinning);
            const Matrix matrix = render(inputs);
            if (!matrix.failed())
                known->second = all_differences(find_drift(matrix, *tree).changes);
        } catch (const Error&) {
            // An old revision may lack the recipe or the config, or hold a broken one.
        }
        return known->second;
    }

    std::unique_ptr<Tree> feedstock_tree(const std::string& commit) {
        std::vector<GitBlob> wanted;
        for (const auto& [path, blob] : feedstock_->blobs(commit)) {
            if (path.starts_with(".ci_support/") || path.starts_with(inputs_.recipe_folder()))
                wanted.push_back(blob);
        }
        feedstock_->read_ahead(wanted);
        return git_tree(feedstock_, commit);
    }

    std::optional<bool> has_at(const Difference& difference, const std::string& feedstock,
                               const std::string& pinning) {
        const auto& found = check_at(feedstock, pinning);
        return found ? std::optional(found->contains(difference)) : std::nullopt;
    }

    /// The feedstock's edits since its job files were written come first. What they do not explain
    /// is looked for in the pinning, with the feedstock as it was then.
    std::optional<Culprit> culprit_of(const Difference& difference) {
        const Differs in_feedstock = [&](const std::string& commit) {
            return has_at(difference, commit, kAsNamed);
        };
        const std::vector<GitCommit>& own = feedstock_line_.commits;
        std::string base = kAsNamed;
        if (!own.empty()) {
            if (in_feedstock(own[0].id) != true) return Culprit{Owner::Feedstock};
            const Bisection since(rerender_ + 1,
                                  [&](std::size_t i) { return in_feedstock(own[i].id); });
            if (since.has(rerender_) == false)
                return search(feedstock_line_, in_feedstock, rerender_);
            base = own[since.has(rerender_) ? rerender_ : 0].id;
        }
        std::optional<Culprit> found = search_pinning(difference, base);
        if (own.empty() || (found && !was_undone_in_job_file(difference, *found))) return found;
        // Against today's pinning an older commit of the feedstock may only seem to be the cause.
        if (!found && (!history_ || history_->repository().is_shallow()) && inputs_.pinning)
            return std::nullopt;
        return search(feedstock_line_, in_feedstock, rerender_ + 1);
    }

    std::optional<Culprit> search_pinning(const Difference& difference,
                                          const std::string& feedstock) {
        const std::vector<GitCommit>& commits = pinning_line_.commits;
        if (commits.empty()) return std::nullopt;
        const Differs in_pinning = [&](const std::string& commit) {
            return has_at(difference, feedstock, commit);
        };
        if (!history_->is_revision() && in_pinning(commits[0].id) != true) return Culprit{};
        const auto rendered_with = std::ranges::find_if(
            commits, [&](const GitCommit& commit) { return commit.date <= rerender_moment_; });
        return search(pinning_line_, in_pinning, rendered_with - commits.begin());
    }

    /// Whether the job file had followed that commit of the pinning, until the last commit to the
    /// job files took it back: by hand, or with an old pinning.
    bool was_undone_in_job_file(const Difference& difference, const Culprit& found) {
        const std::vector<GitCommit>& own = feedstock_line_.commits;
        if (rerender_ + 1 >= own.size() || found.commit.id.empty() ||
            found.commit.date >= own[rerender_ + 1].date)
            return false;
        const std::string& before = own[rerender_ + 1].id;
        const auto& earlier = check_at(before, kAsNamed);
        if (!earlier || std::ranges::count(*earlier, difference.job, &Difference::job) > 0)
            return false;
        const bool had_file =
            trees_[before]->read(".ci_support/" + difference.job + ".yaml") != nullptr;
        return had_file != (difference.kind == Difference::Kind::Removed);
    }

    std::optional<Culprit> search(const CommitLine& line, const Differs& differs,
                                  std::size_t hint) {
        const Bisection bisection(line.commits.size(),
                                  [&](std::size_t i) { return differs(line.commits[i].id); });
        std::optional<std::size_t> found = bisection.find(hint);
        if (!found) return std::nullopt;
        // A change that was reverted and made again is blamed on the last time.
        for (const std::size_t again : repeats_of(line, *found)) {
            if (bisection.has(again + 1) != false) continue;
            found = bisection.find_after(again + 1);
            break;
        }
        Culprit culprit{line.owner, line.commits[*found]};
        culprit.follows_failure = !differs(line.commits[*found + 1].id);
        look_inside_merge(line, differs, culprit);
        return culprit;
    }

    /// The later commits that add or remove a line that this one does, newest first. Those that
    /// share the most are enough.
    const std::vector<std::size_t>& repeats_of(const CommitLine& line, std::size_t place) {
        constexpr std::size_t kMostRepeats = 12;
        const auto [known, is_new] = repeats_.try_emplace(line.commits[place].id);
        if (!is_new || place == 0) return known->second;
        auto changed = line.repository->changed_lines(
            {line.commits[0].id, "^" + line.commits[place + 1].id}, line.paths);
        const Strings& first = changed[line.commits[place].id];
        const std::set<std::string> own(first.begin(), first.end());
        std::multimap<std::size_t, std::size_t, std::greater<>> by_share;
        for (std::size_t later = 0; later < place; ++later) {
            const std::size_t shared =
                std::ranges::count_if(changed[line.commits[later].id],
                                      [&](const auto& text) { return own.contains(text); });
            if (shared > 0) by_share.emplace(shared, later);
        }
        for (const auto& [shared, later] : by_share) {
            if (known->second.size() < kMostRepeats) known->second.push_back(later);
        }
        std::ranges::sort(known->second);
        return known->second;
    }

    /// The merge stays the culprit unless one commit of its branch brings the difference by itself.
    void look_inside_merge(const CommitLine& line, const Differs& differs, Culprit& culprit) {
        const Strings parents = culprit.commit.parents;
        if (parents.size() != 2) return;
        const auto [known, is_new] = branches_.try_emplace(culprit.commit.id);
        std::vector<GitCommit>& branch = known->second;
        if (is_new) {
            branch = line.repository->commits({parents[1], "^" + parents[0]}, line.paths);
            if (!branch.empty() && !branch.back().parents.empty())
                branch.push_back({branch.back().parents[0]});
        }
        if (branch.size() < 2 || differs(branch[0].id) != true) return;
        const auto found =
            Bisection(branch.size(), [&](std::size_t i) { return differs(branch[i].id); }).find();
        // One that only brings the main line into the branch says less than the merge does.
        if (!found || branch[*found].parents.size() != 1) return;
        culprit.merged_by = culprit.commit.id;
        culprit.commit = branch[*found];
    }

    void say_what_is_missing(Blame& blame) const {
        const auto say = [&](std::string message, std::string advice, Severity severity) {
            blame.findings.push_back({.rule = "history-not-searched",
                                      .severity = severity,
                                      .message = std::move(message),
                                      .notes = {std::move(advice)},
                                      .feedstock = inputs_.root});
        };
        const bool is_open = !blame.unexplained.empty();
        const auto say_shallow = [&](std::string_view which, const CommitLine& line) {
            say(fmt::format("the {} is a shallow clone, so only {} of it could be searched", which,
                            counted(line.commits.size(), "commit")),
                "`git fetch --unshallow` in it brings the rest",
                is_open ? Severity::Error : Severity::Warning);
            if (is_open) blame.exit = Exit::BadCall;
        };
        const std::vector<GitCommit>& own = feedstock_line_.commits;
        if (own.empty()) {
            say("the feedstock is no git checkout, so only the pinning's history was searched",
                "an edit to the feedstock since its last rerender cannot be found", Severity::Note);
        } else if ((is_open || own[rerender_].parents.empty()) && feedstock_->is_shallow()) {
            say_shallow("feedstock", feedstock_line_);
        }
        if (!history_ && inputs_.pinning) {
            say("the pinning is no git repository, so only the feedstock's history was searched",
                "name a clone of conda-forge-pinning-feedstock with --pinning",
                is_open ? Severity::Warning : Severity::Note);
        } else if (history_ && is_open && history_->repository().is_shallow()) {
            say_shallow("pinning", pinning_line_);
        }
    }

    const Inputs& inputs_;
    std::shared_ptr<GitRepository> feedstock_;
    std::optional<PinningHistory> history_;
    CommitLine feedstock_line_;
    CommitLine pinning_line_;
    /// The place of the feedstock's last commit to its job files, and the date of its pinning.
    std::size_t rerender_ = 0;
    std::optional<Moment> rerender_moment_;
    std::map<std::string, std::unique_ptr<Tree>> trees_;
    std::map<std::string, std::shared_ptr<const Pinning>> pinnings_;
    std::map<std::pair<std::string, std::string>, std::optional<Differences>> checks_;
    std::map<std::string, std::vector<std::size_t>> repeats_;
    std::map<std::string, std::vector<GitCommit>> branches_;
};

}  // namespace

Blame find_blame(const Inputs& inputs, const std::vector<JobChange>& changes) {
    return Blamer(inputs).run(changes);
}

}  // namespace varsolve
