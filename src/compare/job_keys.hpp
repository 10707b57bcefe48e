#pragma once

#include <map>
#include <set>

#include "smithy/jobs/job.hpp"

namespace varsolve {

using JobList = std::vector<const Job*>;

/// A value as a job file spells it, where a boolean is in lower case.
std::string file_text_of(const Cell& cell);

/// The job's values of a key, spelled so; none if it lacks the key.
Strings values_of(const Job& job, std::string_view key);

/// The keys whose values are in the job's name. For a job that was read from its file they are
/// read off the name, as far as that has not been cut short.
Strings keys_in_name(const Job& job);

/// Whether the job's name is cut short, and ends in the hash that these name keys would give it.
bool is_hash_of(Job job, const Strings& name_keys);

/// One platform's jobs on one side of a comparison.
struct JobSide {
    explicit JobSide(JobList list);

    bool has_key(const std::string& key) const { return values.contains(key); }
    bool has(const std::string& key, const std::string& value) const;

    JobList jobs;
    /// Every value that some job has, by key.
    std::map<std::string, std::set<std::string>> values;
    /// The keys that tell the jobs apart.
    std::set<std::string> name_keys;
    std::set<Strings> zips;
};

/// The name keys of both sides, by what a new value means.
struct NamingKeys {
    NamingKeys(const JobSide& before, const JobSide& after);

    /// With another value it is another job, as with python.
    Strings main;
    /// These follow a main key in its zip, as the compiler's version follows CUDA's, or say where
    /// the job runs. The job stays the same one when they move.
    Strings followers;
    /// Both, the main keys first.
    Strings all;
};

}  // namespace varsolve
