#include "compare/differences.hpp"

namespace varsolve {
namespace {

Strings values_not_in(const Strings& values, const Strings& others) {
    Strings result = values;
    std::erase_if(result, [&](const std::string& value) { return contains(others, value); });
    return result;
}

void add_differences(const JobChange& change, bool adds_all, Differences& all) {
    using enum Difference::Kind;
    if (change.kind != JobChange::Kind::Changed) {
        all.insert({change.kind == JobChange::Kind::Added ? Added : Removed, change.job});
        return;
    }
    const bool is_renamed = !change.renamed_from.empty();
    const std::string& job = is_renamed ? change.renamed_from : change.job;
    if (is_renamed && (adds_all || change.keys.empty())) all.insert({Renamed, job, {}, change.job});
    // Which jobs count as renamed depends on which others there are.
    if (is_renamed && adds_all) all.insert({{Removed, job}, {Added, change.job}});
    for (const auto& [key, values] : change.keys) {
        const Strings gained = values_not_in(values.to, values.from);
        const Strings lost = values_not_in(values.from, values.to);
        for (const std::string& value : gained) all.insert({Gains, job, key, value});
        for (const std::string& value : lost) {
            if (adds_all || lost.size() > gained.size()) all.insert({Loses, job, key, value});
        }
        if (gained.empty() && lost.empty())
            all.insert({Reordered, job, key, join(values.to, "\n")});
    }
}

}  // namespace

Differences differences_to_blame(const JobChange& change) {
    Differences differences;
    add_differences(change, false, differences);
    return differences;
}

Differences all_differences(const std::vector<JobChange>& changes) {
    Differences differences;
    for (const JobChange& change : changes) add_differences(change, true, differences);
    return differences;
}

JobChange part_of(JobChange change, const Differences& differences) {
    if (differences == differences_to_blame(change)) return change;
    const auto is_other = [&](const std::string& key) {
        return change.keys.contains(key) &&
               std::ranges::count(differences, key, &Difference::key) == 0;
    };
    std::erase_if(change.causes, [&](const ChangeCause& cause) { return is_other(cause.key); });
    std::erase_if(change.keys, [&](const auto& item) { return is_other(item.first); });
    return change;
}

}  // namespace varsolve
