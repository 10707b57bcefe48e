#pragma once

#include <map>

#include "smithy/variants/entry.hpp"
#include "spec/platform.hpp"

namespace varsolve {

/// One CI job: the content of .ci_support/NAME.yaml.
struct Job {
    std::string name;
    Platform platform;
    std::map<std::string, Cells, std::less<>> values;
    std::vector<Strings> zip_keys;
    PinRunAsBuild pin_run_as_build;
    /// The keys whose values make the name, sorted.
    Strings name_keys;
    /// Decides where a long name is cut.
    std::string feedstock_name;
    /// As rendered, the places of the recipe's builds that agree with it on its name keys.
    std::vector<std::size_t> builds;

    /// Null if the job has no such key.
    const Cells* find(std::string_view key) const;
    /// The keys that vary with `key` inside this job: its zip group, or itself.
    Strings zipped_with(std::string_view key) const;
};

/// conda-smithy's package_key, cut to length as its dump_subspace_config_files does.
std::string job_name(const Job& job);

/// The name that the same function makes for artifacts and runners.
std::string short_job_name(const Job& job);

}  // namespace varsolve
