#include "smithy/jobs/collapse.hpp"

#include <array>

#include "base/error.hpp"
#include "base/work_meter.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

constexpr std::array kAlwaysKept = {"MACOSX_DEPLOYMENT_TARGET",
                                    "MACOSX_SDK_VERSION",
                                    "macos_min_version",
                                    "macos_machine",
                                    "channel_sources",
                                    "channel_targets",
                                    "docker_image",
                                    "build_number_decrement"};

KeySet common_keys(const std::vector<Build>& builds, KeySet Build::*member) {
    KeySet keys = builds.front().*member;
    for (const Build& build : builds)
        std::erase_if(keys, [&](const Entry* entry) { return !contains(build.*member, entry); });
    return keys;
}

class Collapse {
public:
    Collapse(const VariantSpace& space, RecipeBuilds& recipe, const CollapseOptions& options)
        : space_(space), recipe_(recipe), options_(options) {
        choose_keys();
        for (const KeyTable& table : key_tables(space, recipe, kept_)) add_table(table);
        add_zip_keys();
        add_pins();
        const Build& first = *std::ranges::min_element(recipe.builds, {}, [](const Build& build) {
            return build.output + "-" + build.version;
        });
        shared_.feedstock_name = first.feedstock_name;
        shared_.platform = options.platform;
    }

    /// Only what some build has becomes a job, which is conda-smithy's _is_config_skipped.
    std::vector<Job> jobs() {
        std::map<Strings, Job*> by_values;
        std::map<std::string, Job> named;
        for (std::size_t place = 0; place < recipe_.builds.size(); ++place) {
            const Build& build = recipe_.builds[place];
            Strings values;
            for (const std::string& key : shared_.name_keys)
                values.push_back(space_.value(build.variant, key)->text);
            const auto [known, is_first] = by_values.try_emplace(std::move(values), nullptr);
            if (is_first) known->second = add_job(named, build);
            if (known->second != nullptr) known->second->builds.push_back(place);
        }
        std::vector<Job> result;
        for (auto& [name, job] : named) result.push_back(std::move(job));
        return result;
    }

private:
    /// A table's columns, for each combination of its name keys' values.
    struct SplitTable {
        Strings keys;
        std::map<Strings, std::vector<Cells>> columns;
    };

    void keep(std::string_view key) { add_key(kept_, space_.spec().find(key)); }

    void choose_keys() {
        for (const Build& build : recipe_.builds) add_keys(kept_, build.used);
        if (has_key(kept_, "mpi")) {
            for (const char* key : {"mpich", "openmpi", "msmpi", "mpi_serial", "impi"}) keep(key);
        }
        KeySet name_keys = common_keys(recipe_.builds, &Build::job_keys);
        if (has_key(kept_, "target_platform"))
            add_key(name_keys, space_.spec().find("target_platform"));
        for (const Entry* entry : name_keys) shared_.name_keys.push_back(entry->key);

        add_keys(kept_, common_keys(recipe_.builds, &Build::used_with_top));
        for (const char* key : kAlwaysKept) keep(key);
        for (const std::string& key : options_.extra_keys) keep(key);
        if (!std::ranges::all_of(recipe_.builds, &Build::noarch)) keep("target_platform");
    }

    void add_table(const KeyTable& table) {
        SplitTable split{table.keys};
        for (const Cells& row : table.rows) {
            Strings name_values;
            for (std::size_t i = 0; i < row.size(); ++i) {
                if (contains(shared_.name_keys, table.keys[i])) name_values.push_back(row[i].text);
                if (is_writable(row[i])) continue;
                throw unsupported(row[i].span,
                                  fmt::format("varsolve writes only one line of ASCII text as a "
                                              "value of {}",
                                              table.keys[i]));
            }
            auto& columns = split.columns[name_values];
            columns.resize(row.size());
            for (std::size_t i = 0; i < row.size(); ++i) columns[i].push_back(row[i]);
        }
        tables_.push_back(std::move(split));
    }

    /// conda-smithy's _trim_unused_zip_keys. Two files that list one group in different orders
    /// leave it in the job twice.
    void add_zip_keys() {
        for (const ZipGroup& group : space_.spec().zip_groups) {
            Strings keys = texts(group.keys);
            std::erase_if(keys, [&](const std::string& key) { return !has_key(kept_, key); });
            if (keys.size() > 1) shared_.zip_keys.push_back(std::move(keys));
        }
        std::ranges::sort(shared_.zip_keys);
    }

    /// conda-smithy's _trim_unused_pin_run_as_build.
    void add_pins() {
        PinRunAsBuild pins;
        space_.spec().pin_run_as_build.visit(
            [&](const std::string& package, const auto& patterns) { pins[package] = patterns; });
        if (recipe_.pins_numpy) pins.insert({"numpy", {{"min_pin", "x.x"}, {"max_pin", "x.x"}}});
        for (const auto& [package, patterns] : pins) {
            const std::string key = key_of_package(package);
            if (!has_key(kept_, key)) continue;
            if (patterns.contains("")) {
                throw invalid("invalid-config", space_.spec().find(key)->span,
                              fmt::format("pin_run_as_build gives {} a bare pattern", package),
                              "write it as `max_pin: x.x` below the package's name");
            }
            shared_.pin_run_as_build[package] = patterns;
        }
    }

    /// With the one image that conda-smithy's finalize_config leaves. None if making the macOS keys
    /// agree has changed one of the build's name values.
    std::optional<Job> job_of(const Build& build) const {
        Job job = shared_;
        for (const SplitTable& table : tables_) {
            Strings name_values;
            for (const std::string& key : table.keys) {
                if (contains(job.name_keys, key))
                    name_values.push_back(space_.value(build.variant, key)->text);
            }
            const auto found = table.columns.find(name_values);
            if (found == table.columns.end()) return std::nullopt;
            for (std::size_t i = 0; i < table.keys.size(); ++i) {
                for (const Cell& cell : found->second[i]) {
                    WorkMeter::spend((sizeof cell + cell.text.size()) / WorkMeter::kBytesPerStep,
                                     cell.span);
                }
                job.values[table.keys[i]] = found->second[i];
            }
        }
        job.name = job_name(job);
        if (!options_.in_docker) return job;
        if (job.find("docker_image") != nullptr) {
            for (const std::string& key : job.zipped_with("docker_image"))
                job.values[key].resize(1);
        } else if (options_.fallback_image) {
            job.values["docker_image"] = {*options_.fallback_image};
        }
        return job;
    }

    /// Null if the build has no job, or if another job has the name.
    Job* add_job(std::map<std::string, Job>& named, const Build& build) {
        std::optional<Job> job = job_of(build);
        if (!job) return nullptr;
        const auto [place, added] = named.try_emplace(job->name);
        if (added) return &(place->second = std::move(*job));
        warn_of_clash(place->second, *job);
        return nullptr;
    }

    void warn_of_clash(const Job& kept, const Job& lost) {
        const std::string& key =
            *std::ranges::find_if(kept.name_keys, [&](const std::string& name) {
                return kept.values.at(name)[0].text != lost.values.at(name)[0].text;
            });
        const Cell& cell = lost.values.at(key)[0];
        merge_finding(
            recipe_.warnings,
            {.rule = "duplicate-jobs",
             .severity = Severity::Warning,
             .message = fmt::format("{} {} and {} give two jobs the name {}, so one job "
                                    "file overwrites the other",
                                    key, kept.values.at(key)[0].text, cell.text, kept.name),
             .where = {cell.span, "varsolve leaves this one out"}});
    }

    const VariantSpace& space_;
    RecipeBuilds& recipe_;
    const CollapseOptions& options_;
    KeySet kept_;
    /// What all the jobs have in common.
    Job shared_;
    std::vector<SplitTable> tables_;
};

}  // namespace

bool is_always_kept(std::string_view key) { return contains(kAlwaysKept, key); }

std::vector<Job> collapse(const VariantSpace& space, RecipeBuilds& recipe,
                          const CollapseOptions& options) {
    if (recipe.builds.empty()) return {};
    return Collapse(space, recipe, options).jobs();
}

}  // namespace varsolve
