#include "rerender/list_update.hpp"

#include <cmath>
#include <set>

#include "edit/edit.hpp"
#include "rerender/entries.hpp"
#include "rerender/name_lists.hpp"
#include "rerender/pixi_platforms.hpp"
#include "rerender/stale_steps.hpp"
#include "smithy/jobs/committed.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

using ListKind = JobChange::Kind;

/// The keys of a job that its entry in a workflow repeats.
std::vector<Strings> listed_values(const Job& job) {
    std::vector<Strings> values;
    for (const char* key : {"docker_image", "github_actions_labels"})
        values.push_back(job.find(key) != nullptr ? texts(*job.find(key)) : Strings{});
    return values;
}

/// A name goes into shell commands and HTML, and GitHub and Azure expand what starts with `$`.
bool stays_text(const Job& job) {
    const auto has_dollar = [](const Strings& values) { return has_text(join(values, ""), "$"); };
    return job.name.find_first_of("$`;&'#{}()") == std::string::npos &&
           std::ranges::none_of(listed_values(job), has_dollar);
}

std::string provider_in_words(std::string_view provider) {
    return provider == kGithubActions ? "GitHub Actions"
           : provider == kAzure       ? "Azure"
                                      : std::string(provider);
}

class ListUpdater {
public:
    ListUpdater(const Matrix& matrix, const Tree& tree, const std::vector<FilePtr>& committed)
        : inputs_(matrix.inputs),
          tree_(tree),
          files_(committed),
          workflows_(tree, plan_platforms(matrix.inputs, true)) {
        Inputs with_files = inputs_;
        with_files.job_files = committed;
        for (const Job* job : CommittedJobs(with_files).jobs) committed_[job->name] = job;
        for (const PlatformMatrix& platform : matrix.platforms) {
            providers_[platform.platform.str()] =
                workflows_.provider_of(*workflows_.plan_of(platform.platform));
            for (const Job& job : platform.jobs) jobs_[job.name] = &job;
        }
    }

    ListUpdate run() {
        if (!tree_.list("templates").empty()) {
            note_templates();
            return std::move(update_);
        }
        if (workflows_.empty())
            update_.uncompared.push_back({"", "the feedstock has no CI workflow that lists jobs"});
        for (const FilePtr& file : workflows_.others)
            update_.uncompared.push_back(
                {file->path(), "it has no list of a shape that varsolve knows"});
        update_workflows();
        check_removed_jobs();
        for (const auto& [file, setting, is_on] : stale_steps(inputs_, tree_, workflows_)) {
            update_.changes.push_back(
                {.file = file,
                 .fields = {
                     {setting, {{is_on ? "without" : "with"}, {is_on ? "with" : "without"}}}}});
            obstacle(fmt::format("{} was written {} {}", file,
                                 is_on ? "without the present" : "with", setting));
        }
        has_unread_workflow_ = !update_.uncompared.empty();
        update_names("README.md", NameList::of_readme, "configuration=");
        update_names("pixi.toml", NameList::of_pixi, ".ci_support/");
        if (contains(update_.compared, "pixi.toml")) update_pixi_platforms();
        if (!workflows_.empty() && (*inputs_.forge().root)["conda_install_tool"].text == "pixi" &&
            !tree_.read("pixi.toml"))
            update_.uncompared.push_back({"pixi.toml", "it is absent"});
        return std::move(update_);
    }

private:
    void obstacle(const std::string& reason) { add_once(update_.obstacles, reason); }

    bool is_in_scope(const std::string& job) const {
        return inputs_.platforms.empty() || contains(inputs_.platforms, platform_of_job(job));
    }

    /// Whether a list would have to change for this job, going by its job file.
    bool is_new_to_lists(const Job& job) const {
        const auto old = committed_.find(job.name);
        return old == committed_.end() || listed_values(*old->second) != listed_values(job);
    }

    Strings removed_jobs() const {
        Strings names;
        for (const FilePtr& file : files_) names.push_back(fs::path(file->name()).stem());
        std::erase_if(names, [&](const std::string& name) { return jobs_.contains(name); });
        return names;
    }

    void note_templates() {
        update_.uncompared.push_back({"", "the feedstock has its own templates"});
        const auto is_as_written = [&](const FilePtr& file) {
            const auto job = jobs_.find(fs::path(file->name()).stem());
            return job != jobs_.end() && job_file_text(*job->second) == file->text();
        };
        if (files_.size() != jobs_.size() || !std::ranges::all_of(files_, is_as_written))
            obstacle("the feedstock has its own templates, in templates/");
    }

    void update_workflows() {
        std::map<std::string, std::vector<const Job*>> by_path;
        for (const auto& [name, job] : jobs_) {
            const std::string& os = workflows_.plan_of(job->platform)->build_platform.os;
            by_path[list_path(providers_.at(job->platform.str()), os)].push_back(job);
            if (!workflows_.empty() && is_new_to_lists(*job) && !stays_text(*job))
                obstacle(
                    fmt::format("the job {} has a character that CI would take for code", name));
        }
        std::vector<JobList> lists;
        for (const JobList& list : workflows_.lists) {
            lists.push_back(updated(list, by_path[list.file->path()]));
            by_path.erase(list.file->path());
        }
        for (const auto& [path, jobs] : by_path) check_unlisted(path, jobs);
        share_azure_agents(lists);
        for (std::size_t i = 0; i < lists.size(); ++i) compare(workflows_.lists[i], lists[i]);
    }

    JobList updated(const JobList& old, const std::vector<const Job*>& jobs) {
        JobList list = old;
        std::erase_if(list.entries,
                      [&](const ListEntry& entry) { return is_in_scope(entry.name); });
        const EntryMaker maker(workflows_, old, inputs_.forge(), committed_);
        for (const Job* job : jobs) {
            auto entry = maker.entry_for(*job);
            if (!entry) note_new_os(*job);
            list.entries.push_back(entry ? std::move(*entry) : ListEntry{job->name});
        }
        std::ranges::sort(list.entries, {}, [&](const ListEntry& entry) {
            return std::pair(list.os.empty() ? platform_of_job(entry.name).slug() : "", entry.name);
        });
        check_steps(old, list);
        return list;
    }

    void note_new_os(const Job& job) {
        obstacle(fmt::format("{} would start to build on {}",
                             provider_in_words(providers_.at(job.platform.str())),
                             workflows_.plan_of(job.platform)->build_platform.os));
    }

    /// The workflow has steps and scripts for each build OS, and for each setting that is on there.
    void check_steps(const JobList& old, const JobList& list) {
        const auto needs = [&](const JobList& each) {
            std::map<std::string, std::set<std::string>> steps;
            for (const ListEntry& entry : each.entries) {
                if (entry.fields.empty()) continue;
                auto& own = steps[workflows_.os_of(each, entry)];
                for (std::string& setting : steps_needed(entry, workflows_.os_of(each, entry)))
                    own.insert(std::move(setting));
            }
            return steps;
        };
        const auto after = needs(list);
        for (const auto& [os, steps] : needs(old)) {
            const std::string provider = provider_in_words(list.provider());
            if (!after.contains(os)) {
                obstacle(fmt::format("{} would no longer build on {}", provider, os));
                continue;
            }
            Strings switched;
            std::ranges::set_symmetric_difference(steps, after.at(os),
                                                  std::back_inserter(switched));
            if (!switched.empty())
                obstacle(
                    fmt::format("conda-forge.yml switches {} for {} on {}, which changes the steps",
                                join_and(switched), os, provider));
        }
    }

    /// Jobs that belong in a list which is absent, or which varsolve cannot edit.
    void check_unlisted(const std::string& path, const std::vector<const Job*>& jobs) {
        if (workflows_.empty()) return;
        const auto is_other = [&](const FilePtr& file) { return file->path() == path; };
        const bool is_there = std::ranges::any_of(workflows_.others, is_other);
        if (!path.empty() && !is_there)
            update_.uncompared.push_back({path, "it is absent, or lists no jobs"});
        for (const Job* job : jobs) {
            const std::string& provider = providers_.at(job->platform.str());
            const bool was_listed = std::ranges::any_of(workflows_.lists, [&](const JobList& list) {
                return std::ranges::count(list.entries, job->name, &ListEntry::name) > 0;
            });
            if (!was_listed &&
                (committed_.contains(job->name) ? !is_new_to_lists(*job)
                                                : workflows_.other_naming(job->name) != nullptr))
                continue;
            if (is_there) {
                obstacle(path + " has no list of a shape that varsolve knows");
            } else if (path.empty()) {
                obstacle(fmt::format("{} runs on {}, whose files varsolve does not edit",
                                     job->platform.str(), provider));
            } else {
                note_new_os(*job);
            }
        }
    }

    void check_removed_jobs() {
        for (const std::string& name : workflows_.others.empty() ? Strings{} : removed_jobs()) {
            if (const SourceFile* file = workflows_.other_naming(name))
                obstacle(file->path() +
                         " names a job that goes, and has no list of a shape that varsolve knows");
        }
    }

    /// With more jobs than `max_parallel`, each OS gets its share of that many agents.
    void share_azure_agents(std::vector<JobList>& lists) const {
        constexpr std::int64_t kDefaultAgents = 50;
        const YamlNode& azure = (*inputs_.forge().root)[kAzure];
        const std::int64_t agents =
            parse_integer(azure["max_parallel"].text).value_or(kDefaultAgents);
        std::int64_t total = 0;
        for (const JobList& list : lists) total += list.os.empty() ? 0 : std::ssize(list.entries);
        for (JobList& list : lists) {
            if (list.os.empty()) continue;
            list.max_parallel =
                parse_integer(azure["settings_" + list.os]["strategy"]["maxParallel"].text);
            if (total <= agents || total == 0) continue;
            const double share =
                static_cast<double>(list.entries.size()) / static_cast<double>(total);
            // As Python's round does, a half goes to the even number.
            list.max_parallel =
                std::max<std::int64_t>(1, std::llrint(static_cast<double>(agents) * share));
        }
    }

    void compare(const JobList& old, const JobList& list) {
        const std::string& path = old.file->path();
        const std::size_t known = update_.changes.size();
        std::multimap<std::string_view, const ListEntry*> left;
        for (const ListEntry& entry : old.entries) left.emplace(entry.name, &entry);
        for (const ListEntry& entry : list.entries) {
            const auto before = left.extract(entry.name);
            ListChange change{path, before ? before.mapped()->line : 0,
                              before ? ListKind::Changed : ListKind::Added, entry.name};
            if (before) {
                for (const ListField& field : before.mapped()->fields)
                    change.fields[field.key].from = field.values;
                for (const ListField& field : entry.fields)
                    change.fields[field.key].to = field.values;
                std::erase_if(change.fields,
                              [](const auto& each) { return each.second.from == each.second.to; });
            }
            if (!before || !change.fields.empty()) update_.changes.push_back(std::move(change));
        }
        for (const auto& [name, entry] : left)
            update_.changes.push_back({path, entry->line, ListKind::Removed, entry->name});
        if (old.max_parallel != list.max_parallel) {
            const auto side = [](const JobList& each) {
                return each.max_parallel ? Strings{std::to_string(*each.max_parallel)} : Strings{};
            };
            update_.changes.push_back(
                {.file = path, .fields = {{"maxParallel", {side(old), side(list)}}}});
        }
        update_.compared.push_back(path);
        if (update_.changes.size() > known) update_.edits.push_back(list.written());
    }

    /// Since the entries have had `tools_install_dir`, the README has a row only for a platform
    /// whose own `provider` is Azure, wherever its jobs are built.
    bool has_badge(const Platform& platform, const Strings& listed) const {
        // With a workflow unread, the README itself is the best guide.
        const auto is_of_platform = [&](const std::string& name) {
            return platform_of_job(name) == platform;
        };
        if (has_unread_workflow_) {
            return std::ranges::any_of(listed, is_of_platform) ||
                   (std::ranges::none_of(committed_, is_of_platform,
                                         &decltype(committed_)::value_type::first) &&
                    providers_.at(platform.str()) == kAzure);
        }
        if (!workflows_.has_field("tools_install_dir")) return true;
        const ForgeConfig::Provider* own = inputs_.forge().provider(platform.slug());
        if (own == nullptr ? platform.arch != "64" : own->is_empty) return false;
        const std::string name = own != nullptr ? own->service.text : "default";
        if (!is_one_of(name, {"default", "emulated", "native"})) return name == kAzure;
        return platform.os == "osx" || (platform.os == "win" && name != "native" &&
                                        !workflows_.has_field("build_platform"));
    }

    /// `mark` is a text that the file has only if it lists jobs.
    void update_names(const std::string& path, std::optional<NameList> (*read)(const FilePtr&),
                      std::string_view mark) {
        const FilePtr file = tree_.read(path);
        const auto is_skipped = [&](const YamlNode* node) { return node->text == path; };
        if (!file ||
            std::ranges::any_of((*inputs_.forge().root)["skip_render"].as_list(), is_skipped))
            return;
        const auto list = read(file);
        if (!list) {
            if (!has_text(file->text(), mark)) return;
            update_.uncompared.push_back({path, "it has no list of a shape that varsolve knows"});
            const auto is_new = [&](const auto& job) { return !committed_.contains(job.first); };
            if (!removed_jobs().empty() || std::ranges::any_of(jobs_, is_new))
                obstacle(path + " has no list of a shape that varsolve knows");
            return;
        }
        std::set<std::string> wanted;
        for (const std::string& name : list->names) {
            if (!is_in_scope(name)) wanted.insert(name);
        }
        std::map<std::string, bool> has_row;
        for (const auto& [name, job] : jobs_) {
            const auto [known, is_new] = has_row.try_emplace(job->platform.str());
            if (is_new)
                known->second = path != "README.md" || has_badge(job->platform, list->names);
            if (known->second) wanted.insert(name);
        }
        const std::size_t known = update_.changes.size();
        std::set<std::string> missing = wanted;
        for (const std::string& name : list->names) {
            if (missing.erase(name) == 0)
                update_.changes.push_back({path, 0, ListKind::Removed, name});
        }
        for (const std::string& name : missing)
            update_.changes.push_back({path, 0, ListKind::Added, name});
        update_.compared.push_back(path);
        if (update_.changes.size() > known)
            update_.edits.push_back(list->written({wanted.begin(), wanted.end()}));
    }

    void update_pixi_platforms() {
        const bool is_edited =
            !update_.edits.empty() && update_.edits.back().before->path() == "pixi.toml";
        const FilePtr file = is_edited ? update_.edits.back().after : tree_.read("pixi.toml");
        const auto change = pixi_platforms(*file, inputs_.forge());
        if (!change) return;
        update_.changes.push_back(
            {.file = file->path(), .fields = {{"platforms", change->platforms}}});
        update_.edits = compose(std::move(update_.edits), {change->edit});
    }

    const Inputs& inputs_;
    const Tree& tree_;
    const std::vector<FilePtr>& files_;
    const Workflows workflows_;
    std::map<std::string, const Job*> committed_;
    std::map<std::string, const Job*> jobs_;
    /// By platform.
    std::map<std::string, std::string> providers_;
    bool has_unread_workflow_ = false;
    ListUpdate update_;
};

}  // namespace

ListUpdate update_lists(const Matrix& matrix, const Tree& tree,
                        const std::vector<FilePtr>& committed) {
    if (matrix.inputs.is_bare()) return {};
    return ListUpdater(matrix, tree, committed).run();
}

}  // namespace varsolve
