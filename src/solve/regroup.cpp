#include "solve/solve.hpp"

#include <set>

namespace varsolve {
namespace {

using Verdicts = std::vector<const Verdict*>;

bool is_built(const Verdict* row) { return !row->builds.empty(); }

const Violation* lowering_of(const Verdict& row, std::string_view key) {
    const auto found = std::ranges::find(row.violations, key, &Violation::lower_key);
    return found != row.violations.end() ? &*found : nullptr;
}

/// Whether the rows are all the combinations of the positions that they take on each axis.
bool is_product(const Job& job, const Verdicts& rows) {
    Strings counted_keys;
    std::size_t combinations = 1;
    for (const auto& [key, first] : rows.front()->row) {
        if (contains(counted_keys, key)) continue;
        std::set<const Cell*> positions;
        for (const Verdict* row : rows) {
            const auto found = row->row.find(key);
            if (found != row->row.end()) positions.insert(found->second);
        }
        if (positions.size() == 1) continue;
        combinations *= positions.size();
        for (const std::string& member : job.zipped_with(key)) counted_keys.push_back(member);
    }
    return combinations == rows.size();
}

/// Whether rows that share a value of the job also agree on what it is lowered to.
bool lowers_alike(const Verdicts& rows) {
    std::map<const Cell*, std::string_view> targets;
    for (const Verdict* row : rows) {
        // Nothing is built for a row that the recipe skips, so any pin suits it.
        if (!is_built(row)) continue;
        for (const auto& [key, cell] : row->row) {
            const Violation* lowering = lowering_of(*row, key);
            const std::string_view target = lowering ? lowering->last_supported : cell->text;
            if (targets.emplace(cell, target).first->second != target) return false;
        }
    }
    return true;
}

/// Lowering can make two positions of an axis equal, and a job file holds each once.
void drop_repeated_positions(Job& job, std::string_view key) {
    std::vector<Cells*> columns;
    for (const std::string& member : job.zipped_with(key)) {
        const auto found = job.values.find(member);
        if (found == job.values.end() || found->second.size() != job.find(key)->size()) continue;
        columns.push_back(&found->second);
    }
    std::set<Strings> seen;
    for (std::size_t position = 0; position < columns.front()->size();) {
        Strings line;
        for (const Cells* column : columns) line.push_back(column->at(position).text);
        if (seen.insert(std::move(line)).second) {
            ++position;
            continue;
        }
        for (Cells* column : columns) column->erase(column->begin() + std::ptrdiff_t(position));
    }
}

void record_lowering(std::vector<Lowered>& lowered, Lowered one) {
    const bool known = std::ranges::any_of(lowered, [&](const Lowered& other) {
        return other.key == one.key && other.from == one.from && other.to == one.to;
    });
    if (!known) lowered.push_back(std::move(one));
}

SolvedJob join_rows(const Job& job, const Verdicts& rows, const Strings& name_keys) {
    SolvedJob solved;
    Job lowered = job;
    std::vector<Row> moved;
    for (const Verdict* row : rows) {
        append(solved.builds, row->builds);
        Row& same = moved.emplace_back();
        for (const auto& [key, cell] : row->row) {
            Cell& copy = lowered.values.find(key)->second[cell - job.find(key)->data()];
            same.emplace_hint(same.end(), key, &copy);
            const Violation* lowering = lowering_of(*row, key);
            if (lowering == nullptr) continue;
            copy = {lowering->last_supported, cell->span};
            record_lowering(solved.lowered, {"", job.platform, std::string(key), cell->text,
                                             copy.text, lowering->rule, lowering->sentence()});
        }
    }
    solved.job = cut_to_rows(lowered, moved);
    for (const Lowered& each : solved.lowered) drop_repeated_positions(solved.job, each.key);
    solved.job.name_keys = name_keys;
    solved.job.name = job_name(solved.job);
    return solved;
}

/// A key on which the rows differ, one that the rules read if possible.
std::string_view key_to_split(const Verdicts& rows, const RuleSet& rules) {
    const Row& first = rows.front()->row;
    const auto differs = [&](std::string_view key) {
        return first.contains(key) && std::ranges::any_of(rows, [&](const Verdict* row) {
                   return row->row.at(key)->text != first.at(key)->text;
               });
    };
    for (const std::string& key : rules.keys) {
        if (differs(key)) return key;
    }
    for (const auto& [key, cell] : first) {
        if (differs(key)) return key;
    }
    return {};
}

void add_name_key(Strings& name_keys, std::string_view key) {
    add_once(name_keys, key);
    std::ranges::sort(name_keys);
}

void split_rows(const Job& job, const Verdicts& rows, Strings name_keys, const RuleSet& rules,
                std::vector<SolvedJob>& parts) {
    const bool fits = rows.size() == 1 || (is_product(job, rows) && lowers_alike(rows));
    const std::string_view key = fits ? "" : key_to_split(rows, rules);
    if (key.empty()) {
        parts.push_back(join_rows(job, rows, name_keys));
        return;
    }
    add_name_key(name_keys, key);
    std::map<std::string_view, Verdicts> groups;
    for (const Verdict* row : rows) groups[row->row.at(key)->text].push_back(row);
    for (const auto& [value, group] : groups) {
        if (std::ranges::any_of(group, is_built)) split_rows(job, group, name_keys, rules, parts);
    }
}

Strings keys_that_differ(const Job& left, const Job& right) {
    Strings keys;
    for (const auto& [key, values] : left.values) {
        const Cells* other = right.find(key);
        if (other != nullptr && texts(*other) != texts(values)) keys.push_back(key);
    }
    return keys;
}

/// Gives two jobs of one name the keys that tell them apart. False if they are the same job.
bool tell_apart(Job& left, Job& right) {
    const Strings keys = keys_that_differ(left, right);
    for (Job* job : {&left, &right}) {
        for (const std::string& key : keys) add_name_key(job->name_keys, key);
        job->name = job_name(*job);
    }
    // A name shows one value of a key, so jobs that differ in later values need a mark.
    if (!keys.empty() && left.name == right.name) right.name += '_';
    return !keys.empty();
}

}  // namespace

std::vector<SolvedJob> regroup(const Job& job, const std::vector<Verdict>& rows,
                               const RuleSet& rules) {
    Verdicts kept;
    std::vector<SolvedJob> parts;
    for (const Verdict& row : rows) {
        if (row.fatal() == nullptr) kept.push_back(&row);
    }
    const auto is_clean = [](const Verdict& row) { return row.violations.empty(); };
    if (std::ranges::all_of(rows, is_clean)) {
        SolvedJob& same = parts.emplace_back(SolvedJob{job});
        for (const Verdict& row : rows) append(same.builds, row.builds);
    } else if (std::ranges::any_of(kept, is_built)) {
        split_rows(job, kept, job.name_keys, rules, parts);
    }
    return parts;
}

void settle_names(std::vector<SolvedJob>& jobs) {
    std::map<std::string, SolvedJob> named;
    while (!jobs.empty()) {
        SolvedJob next = std::move(jobs.back());
        jobs.pop_back();
        const auto taken = named.find(next.job.name);
        if (taken == named.end()) {
            const std::string name = next.job.name;
            named.emplace(name, std::move(next));
        } else if (tell_apart(taken->second.job, next.job)) {
            jobs.push_back(std::move(named.extract(taken).mapped()));
            jobs.push_back(std::move(next));
        } else {
            append(taken->second.builds, next.builds);
            for (const Lowered& each : next.lowered) record_lowering(taken->second.lowered, each);
        }
    }
    for (auto& [name, job] : named) {
        // A platform's builds lie in one array, so their addresses keep the recipe's order.
        std::ranges::sort(job.builds);
        job.builds.erase(std::ranges::unique(job.builds).begin(), job.builds.end());
        jobs.push_back(std::move(job));
    }
}

}  // namespace varsolve
