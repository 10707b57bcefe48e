#include "rerender/entries.hpp"

#include <utility>

#include "rerender/workflow_settings.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

bool is_true(const std::string& value) { return to_lower(value) == "true"; }

bool stores_artifacts(const ListEntry& entry) {
    return entry.find("CONFIG_SHORT") != nullptr || entry.find("SHORT_CONFIG") != nullptr;
}

Strings own_labels(const Job& job) {
    const Cells* cells = job.find("github_actions_labels");
    const Strings labels = cells != nullptr ? texts(*cells) : Strings{};
    return labels.size() == 1 && is_one_of(labels[0], {"hosted", "default"}) ? Strings{} : labels;
}

bool runs_on_arm(const Platform& host) { return is_one_of(host.arch, {"aarch64", "arm64"}); }

/// Whether the label names a machine of GitHub's or Azure's own for this build platform.
bool is_machine_for(const std::string& label, const Platform& host) {
    if (label.starts_with("macos-")) {
        const bool is_intel =
            has_text(label, "intel") || label.ends_with("-13") || label.ends_with("-large");
        return host.os == "osx" && is_intel != runs_on_arm(host);
    }
    const std::string_view family = host.os == "osx"   ? "macOS-"
                                    : host.os == "win" ? "windows-"
                                                       : "ubuntu-";
    return label.starts_with(family) && has_text(label, "arm") == runs_on_arm(host);
}

/// Gives an entry's fields their values. One whose value stays keeps its spelling.
class Filler {
public:
    Filler(ListEntry& entry, bool is_azure) : entry_(entry), is_azure_(is_azure) {}

    void set(std::string_view key, const std::string& value) {
        // GitHub's values are written bare, and only Azure's are quoted where YAML needs it.
        const bool is_bare = !is_azure_ && !has_text(value, ": ") && !has_text(value, " #") &&
                             !has_text(value, "\n") && !value.ends_with(':') &&
                             value.find_first_of("!&*[{|>'\"%@`#") != 0;
        if (entry_.value(key) != trim(value))
            write(key, {std::string(trim(value))}, is_bare ? value : scalar_text(value));
    }

    void set_number(std::string_view key, const std::string& value) {
        if (entry_.value(key) != value && parse_integer(value)) write(key, {value}, value);
    }

    /// Azure's own fields are YAML's booleans, and the others Python's.
    void set_flag(std::string_view key, bool value) {
        if (is_true(entry_.value(key)) == value) return;
        const std::string python = value ? "True" : "False";
        const bool is_text = key == "UPLOAD_PACKAGES";
        write(key, {python},
              !is_azure_ ? python
              : is_text  ? scalar_text(python)
                         : to_lower(python));
    }

    void set_list(std::string_view key, const Strings& values) {
        if (entry_.find(key) == nullptr || entry_.find(key)->values == values) return;
        Strings quoted;
        for (const std::string& value : values)
            quoted.push_back("'" + replace_all(value, "'", "''") + "'");
        write(key, values, "[" + join(quoted, ", ") + "]");
    }

private:
    void write(std::string_view key, Strings values, const std::string& text) {
        const auto field = std::ranges::find(entry_.fields, key, &ListField::key);
        if (field != entry_.fields.end())
            *field = {field->key, std::move(values), fmt::format("{}: {}", key, text)};
    }

    ListEntry& entry_;
    bool is_azure_;
};

/// Before the entries had `docker_run_args`, a job on a GPU got this field after its image.
void set_gpu_field(ListEntry& entry, bool has_gpu) {
    constexpr std::string_view kKey = "CONDA_FORGE_DOCKER_RUN_ARGS";
    const auto image = std::ranges::find(entry.fields, "DOCKER_IMAGE", &ListField::key);
    if (!has_gpu) {
        std::erase_if(entry.fields, [&](const ListField& field) { return field.key == kKey; });
    } else if (entry.find(kKey) == nullptr && image != entry.fields.end()) {
        entry.fields.insert(
            image + 1,
            {std::string(kKey), {"--gpus all"}, fmt::format("{}: \"--gpus all\"", kKey)});
    }
}

}  // namespace

EntryMaker::EntryMaker(const Workflows& workflows, const JobList& list, const ForgeConfig& forge,
                       const std::map<std::string, const Job*>& committed)
    : workflows_(workflows), list_(list), forge_(forge) {
    for (const ListEntry& entry : list.entries) {
        by_name_[entry.name] = &entry;
        for (const std::string& platform : {platform_of_job(entry.name).str(), std::string()})
            siblings_.try_emplace({workflows.os_of(list, entry), stores_artifacts(entry), platform},
                                  &entry);
        const auto job = committed.find(entry.name);
        const ListField* runners = entry.find("runs_on");
        if (runners == nullptr) {
            add_once(hosted_, entry.value("VMIMAGE"));
        } else if (runners->values.size() == 1 &&
                   (job == committed.end() || own_labels(*job->second).empty())) {
            add_once(hosted_, runners->values[0]);
        }
    }
}

const ListEntry* EntryMaker::sibling_for(const Job& job, bool stores) const {
    const std::string& os = workflows_.plan_of(job.platform)->build_platform.os;
    const auto own = by_name_.find(job.name);
    const bool has_own = own != by_name_.end() && workflows_.os_of(list_, *own->second) == os;
    if (has_own && stores_artifacts(*own->second) == stores) return own->second;
    for (const bool wanted : {stores, !stores}) {
        for (const std::string& platform : {job.platform.str(), std::string()}) {
            if (const auto found = siblings_.find({os, wanted, platform}); found != siblings_.end())
                return wanted != stores && has_own ? own->second : found->second;
        }
    }
    return nullptr;
}

std::string EntryMaker::hosted_runner(const Platform& host) const {
    const auto known = std::ranges::find_if(
        hosted_, [&](const std::string& label) { return is_machine_for(label, host); });
    if (known != hosted_.end()) return *known;
    const bool is_arm = runs_on_arm(host);
    if (list_.provider() == kAzure) return is_arm ? "macOS-15-arm64" : "macOS-15";
    if (host.os == "linux") return is_arm ? "ubuntu-24.04-arm" : "ubuntu-latest";
    // conda-smithy pinned these two just after it had added this field.
    const bool is_pinned = workflows_.has_field("tools_install_dir");
    if (host.os == "osx")
        return !is_arm ? "macos-15-intel" : is_pinned ? "macos-15" : "macos-latest";
    return is_arm ? "windows-11-arm" : is_pinned ? "windows-2022" : "windows-latest";
}

Strings EntryMaker::runners(const Job& job, const Platform& host) const {
    Strings labels = own_labels(job);
    if (labels.empty()) return {hosted_runner(host)};
    if (std::ranges::any_of(
            labels, [](const std::string& label) { return label.starts_with("self-hosted@"); })) {
        for (const std::string& label : std::exchange(labels, {}))
            add_once(labels, replace_all(label, "self-hosted@", ""));
        add_once(labels, host.os == "osx" ? "macOS" : host.os == "win" ? "windows" : "linux");
        if (host.arch == "64") add_once(labels, "x64");
        if (runs_on_arm(host)) add_once(labels, host.os == "osx" ? "arm64" : "ARM64");
        add_once(labels, "self-hosted");
    }
    for (std::string& label : labels) {
        if (label.starts_with("cirun-")) label += "--${{ github.run_id }}-" + short_job_name(job);
        // The ending came with this field.
        if (label.starts_with("namespace-profile-") && has_text(label, "-on-linux-") &&
            list_.entries[0].find("free_disk_space") != nullptr)
            label += ";container.privileged=true;container.mount-scratch=true";
    }
    return labels;
}

std::optional<ListEntry> EntryMaker::entry_for(const Job& job) const {
    const Platform& host = workflows_.plan_of(job.platform)->build_platform;
    const bool is_azure = list_.provider() == kAzure;
    const WorkflowSettings settings(forge_, list_.provider(), job.platform);
    const ListEntry* sibling = sibling_for(job, settings.stores_artifacts());
    if (sibling == nullptr) return std::nullopt;
    ListEntry entry{job.name, sibling->fields, sibling->name == job.name ? sibling->line : 0};
    Filler fill(entry, is_azure);
    // A field of a later conda-smithy may hold the name too.
    for (const ListField& field : sibling->fields) {
        if (field.values == Strings{sibling->name}) fill.set(field.key, job.name);
    }
    fill.set("CONFIG_SHORT", short_job_name(job));
    fill.set("SHORT_CONFIG", short_job_name(job));
    if (const Cells* images = job.find("docker_image"))
        fill.set("DOCKER_IMAGE", images->back().text);
    fill.set("build_platform", host.str());
    fill.set("VMIMAGE", hosted_runner(host));

    const Strings labels = is_azure ? Strings{} : runners(job, host);
    const auto has_label = [&](auto is_it) { return std::ranges::any_of(labels, is_it); };
    const bool has_gpu =
        has_label([](const std::string& label) { return has_text(to_lower(label), "gpu"); });
    const bool has_drive_d =
        is_azure ? job.platform.str() == "win-64" : has_label([](const std::string& label) {
            return label.starts_with("namespace-profile-") ||
                   is_one_of(label, {"windows-latest", "windows-2022", "windows-2025"});
        });
    fill.set_list("runs_on", labels);
    if (host.os == "linux") {
        fill.set("docker_run_args", settings.docker_run_args() + (has_gpu ? " --gpus all" : ""));
        if (!is_azure && entry.find("docker_run_args") == nullptr) set_gpu_field(entry, has_gpu);
    }
    fill.set("tools_install_dir", settings.tools_install_dir(has_drive_d ? "D:" : "C:"));
    fill.set("build_workspace_dir", settings.build_workspace_dir(has_drive_d ? "D:" : "C:"));
    fill.set("free_disk_space", settings.free_disk_space());
    fill.set_number("pagefile_size", settings.pagefile_size());
    fill.set_flag("resize_partitions", settings.resizes_partitions());
    fill.set_flag("store_build_artifacts", settings.stores_artifacts());
    fill.set_flag("STORE_BUILD_ARTIFACTS", settings.stores_artifacts());
    fill.set_flag("UPLOAD_PACKAGES", settings.uploads());
    return entry;
}

Strings steps_needed(const ListEntry& entry, std::string_view os) {
    Strings settings;
    if (is_true(entry.value("store_build_artifacts")) ||
        is_true(entry.value("STORE_BUILD_ARTIFACTS")))
        settings.emplace_back("store_build_artifacts");
    if (os == "win" && is_true(entry.value("resize_partitions")))
        settings.emplace_back("resize_partitions");
    if (!is_one_of(entry.value("free_disk_space"), {"", "skip"}))
        settings.emplace_back("free_disk_space");
    if (os != "osx" && !is_one_of(entry.value("pagefile_size"), {"", "0"}))
        settings.emplace_back("pagefile_size");
    return settings;
}

}  // namespace varsolve
