#include "compare/job_keys.hpp"

#include "smithy/jobs/collapse.hpp"
#include "solve/facts.hpp"

namespace varsolve {
namespace {

/// Whether job_name has put `_h` and a hash in place of the name's end.
bool is_cut_short(std::string_view name) {
    constexpr std::size_t kHashDigits = 8;
    const std::size_t mark = name.rfind("_h");
    return mark != name.npos && name.size() - mark - 2 == kHashDigits &&
           name.find_first_not_of("0123456789abcdef", mark + 2) == name.npos;
}

/// What job_name writes for one key, in lower case, since a name spells a boolean otherwise than
/// the file does.
std::string part_of_name(const std::string& key, const Cell& cell) {
    Job alone{.values = {{key, {cell}}}, .name_keys = {key}};
    return to_lower(job_name(alone).substr(alone.platform.slug().size() + 1));
}

bool says_where_job_runs(const std::string& key) {
    return is_always_kept(key) || key == "github_actions_labels";
}

/// Whether the key chooses a kind of build, such as an MPI, and is no version or switch.
bool has_words(const JobSide& side, const std::string& key) {
    const auto values = side.values.find(key);
    return values != side.values.end() &&
           std::ranges::any_of(values->second, [](const std::string& value) {
               return !value.empty() && is_letter(value[0]) &&
                      !is_one_of(to_lower(value), {"true", "false", "none"});
           });
}

/// The keys that name the zip's rows. Where none stands out, all of them do.
Strings leaders_of(Strings zip, const JobSide& side) {
    std::erase_if(zip, says_where_job_runs);
    Strings leaders;
    for (const std::string& key : zip) {
        if (is_one_of(key, {kCudaKey, "python", "r_base"})) leaders.push_back(key);
    }
    if (!leaders.empty()) return leaders;
    for (const std::string& key : zip) {
        if (side.name_keys.contains(key) && has_words(side, key)) leaders.push_back(key);
    }
    return leaders.empty() ? zip : leaders;
}

}  // namespace

std::string file_text_of(const Cell& cell) {
    return cell.type == Cell::Type::Boolean ? to_lower(cell.text) : cell.text;
}

Strings values_of(const Job& job, std::string_view key) {
    Strings values;
    if (const Cells* cells = job.find(key)) {
        for (const Cell& cell : *cells) values.push_back(file_text_of(cell));
    }
    return values;
}

Strings keys_in_name(const Job& job) {
    Strings keys = job.name_keys;
    std::erase(keys, "target_platform");
    if (!job.name_keys.empty()) return keys;
    const std::string name = to_lower(job.name);
    const std::string slug = job.platform.slug() + "_";
    std::size_t place = name.starts_with(slug) ? slug.size() : name.find('_') + 1;
    for (const auto& [key, cells] : job.values) {
        if (cells.empty() || name.compare(place, key.size(), to_lower(key)) != 0) continue;
        const std::string part = part_of_name(key, cells.front());
        if (part.empty() || name.compare(place, part.size(), part) != 0) continue;
        keys.push_back(key);
        place += part.size();
    }
    return keys;
}

bool is_hash_of(Job job, const Strings& name_keys) {
    const auto is_missing = [&](const std::string& key) { return values_of(job, key).empty(); };
    if (!is_cut_short(job.name) || std::ranges::any_of(name_keys, is_missing)) return false;
    // With a folder that leaves no room, the name is nothing but its hash.
    constexpr std::size_t kLongFolder = 256;
    job.feedstock_name.assign(kLongFolder, '_');
    job.name_keys = name_keys;
    return job.name.ends_with(job_name(job));
}

JobSide::JobSide(JobList list) : jobs(std::move(list)) {
    std::map<std::string, std::set<std::string>> lone_values;
    bool names_are_cut = false;
    for (const Job* job : jobs) {
        for (const auto& [key, cells] : job->values) {
            for (const Cell& cell : cells) values[key].insert(file_text_of(cell));
            if (cells.size() == 1) lone_values[key].insert(cells.front().text);
        }
        for (std::string& key : keys_in_name(*job)) name_keys.insert(std::move(key));
        zips.insert(job->zip_keys.begin(), job->zip_keys.end());
        names_are_cut = names_are_cut || (job->name_keys.empty() && is_cut_short(job->name));
    }
    for (const auto& [key, distinct] : lone_values) {
        if (names_are_cut && distinct.size() > 1) name_keys.insert(key);
    }
}

bool JobSide::has(const std::string& key, const std::string& value) const {
    const auto found = values.find(key);
    return found != values.end() && found->second.contains(value);
}

NamingKeys::NamingKeys(const JobSide& before, const JobSide& after) {
    std::set<std::string> leading;
    std::set<std::string> following;
    for (const JobSide* side : {&before, &after}) {
        std::map<std::string, Strings> leaders;
        for (const Strings& zip : side->zips) {
            const Strings own = leaders_of(zip, *side);
            for (const std::string& key : zip) leaders[key] = own;
        }
        for (const std::string& key : side->name_keys) {
            following.insert(key);
            if (const auto zipped = leaders.find(key); zipped != leaders.end()) {
                leading.insert(zipped->second.begin(), zipped->second.end());
            } else if (!says_where_job_runs(key)) {
                leading.insert(key);
            }
        }
    }
    all = main = {leading.begin(), leading.end()};
    std::ranges::set_difference(following, leading, std::back_inserter(followers));
    append(all, followers);
}

}  // namespace varsolve
