#include "compare/causes.hpp"

#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

/// The cells of `cells` whose value is not among `others`, each value once.
std::vector<const Cell*> cells_not_in(const Cells& cells, const Strings& others) {
    std::set<std::string> seen(others.begin(), others.end());
    std::vector<const Cell*> found;
    for (const Cell& cell : cells) {
        if (seen.insert(cell.text).second) found.push_back(&cell);
    }
    return found;
}

/// "KEY: FROM -> TO,", without the registry that an old and a new image share.
std::string change_in_words(const std::string& key, KeyChange change) {
    if (key == "docker_image" && change.from.size() == 1 && change.to.size() == 1) {
        const std::string folder = change.from[0].substr(0, change.from[0].rfind('/') + 1);
        if (change.to[0].starts_with(folder)) {
            change.from[0].erase(0, folder.size());
            change.to[0].erase(0, folder.size());
        }
    }
    return describe_change(key, change) + ",";
}

/// Each zipped key that `other` has too, with the rest of its zip.
std::map<std::string, std::set<std::string>> zip_mates(const Job& job, const Job& other) {
    std::map<std::string, std::set<std::string>> mates;
    for (Strings zip : job.zip_keys) {
        std::erase_if(zip, [&](const std::string& key) { return other.find(key) == nullptr; });
        for (const std::string& key : zip) {
            if (zip.size() > 1) mates[key].insert(zip.begin(), zip.end());
        }
    }
    return mates;
}

/// The line that zips the key; no file if none does.
Span zip_line(const RenderRecords& records, const std::string& key) {
    const ZipGroup* group = records.render->space->spec().group_of(key);
    return group != nullptr ? find_cell(group->keys, key)->span : Span{};
}

/// `zip_keys` in the first file that has it, which is mostly the pinning.
Span all_zips_line(const RenderRecords& records) {
    for (const Stage& stage : records.render->stages) {
        const auto& written = AsWritten::of(*stage.file->source).definitions("zip_keys");
        if (!written.empty()) return written.back()->key->span;
    }
    return {};
}

/// The package's entry under pin_run_as_build, in the last file that has one.
Span run_pin_line(const RenderRecords& records, const std::string& package) {
    const auto& stages = records.render->stages;
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        if (!stage->file->pin_run_as_build.contains(package)) continue;
        const SourceFile& file = *stage->file->source;
        const auto* pair = AsWritten::of(file).root()["pin_run_as_build"].find_pair(package);
        return pair != nullptr ? pair->key->span : Span{&file};
    }
    return {};
}

}  // namespace

/// What only follows from another change gets no cause of its own: a zip that loses a key that is
/// no longer used, or a list that grows with its zip.
void CauseFinder::explain_changed(const Job& old, const Job& job, const JobChange& change) {
    Strings reordered;
    for (const auto& [key, values] : change.keys) {
        if (old.find(key) == nullptr && job.find(key) == nullptr) continue;
        const std::size_t known = found_.size();
        explain_values(key, old, job, values);
        if (found_.size() == known) reordered.push_back(key);
    }
    for (const std::string& key : reordered) {
        const Strings zip = job.zipped_with(key);
        if ((zip.size() > 1) != (old.zipped_with(key).size() > 1)) continue;
        const auto is_of_zip = [&](const ChangeCause& cause) { return contains(zip, cause.key); };
        if (std::ranges::any_of(found_, is_of_zip)) continue;
        const Entry* entry = new_.entry(key);
        add(key, change_in_words(key, change.keys.at(key)),
            {now("in the rows of", entry != nullptr ? entry->span : Span{})});
    }
    if (const auto zips = change.keys.find("zip_keys"); zips != change.keys.end())
        explain_zips(old, job, zips->second);
    if (change.keys.contains("pin_run_as_build")) explain_run_pins(old, job);
    if (old.name != job.name) explain_name(old, job);
    if (!found_.empty()) return;
    for (const auto& [key, values] : change.keys)
        add(key, change_in_words(key, values), {{"as conda-smithy writes it"}});
}

void CauseFinder::explain_values(const std::string& key, const Job& old, const Job& job,
                                 const KeyChange& change) {
    if (change.from.empty())
        return add(key, change_in_words(key, change), why_key_comes(key, job.find(key)->front()));
    if (change.to.empty())
        return add(key, change_in_words(key, change), {why_key_goes(key, old.find(key)->front())});
    const auto gained = cells_not_in(*job.find(key), change.from);
    const auto lost = cells_not_in(*old.find(key), change.to);
    if (change.from.size() == 1 && change.to.size() == 1)
        return add(key, change_in_words(key, change), {why_gained(key, *gained[0], lost[0])});
    for (const Cell* cell : gained) {
        Reason reason = why_gained(key, *cell);
        if (reason.words.starts_with("from ")) reason = now("added by", reason.where);
        add(key, value_in_words(key, *cell), {reason});
    }
    for (const Cell* cell : lost) add(key, value_in_words(key, *cell), {why_lost(key, *cell)});
}

void CauseFinder::explain_zips(const Job& old, const Job& job, const KeyChange& change) {
    const auto were = zip_mates(old, job);
    const auto are = zip_mates(job, old);
    if (were == are) {
        if (!found_.empty() || are.empty()) return;
        return add("zip_keys", change_in_words("zip_keys", change),
                   {now("in the order of", zip_line(new_, are.begin()->first))});
    }
    // Of a zip that is new to the job, the key that was zipped last is the one that made it.
    for (const Strings& zip : job.zip_keys) {
        const auto is_new = [&](const std::string& key) {
            return are.contains(key) &&
                   (!were.contains(key) || !std::ranges::includes(were.at(key), are.at(key)));
        };
        auto last = std::find_if(zip.rbegin(), zip.rend(), [&](const std::string& key) {
            return is_new(key) && !were.contains(key);
        });
        if (last == zip.rend()) last = std::find_if(zip.rbegin(), zip.rend(), is_new);
        if (last == zip.rend()) continue;
        add("zip_keys", *last, {now("now zipped by", zip_line(new_, *last))});
    }
    for (const auto& [key, mates] : were) {
        if (zip_line(new_, key).file != nullptr) continue;
        if (has_old_render()) {
            add("zip_keys", key, {formerly("no longer zipped by", zip_line(*old_, key))});
            continue;
        }
        Span rest;
        for (const std::string& mate : mates) {
            if (rest.file == nullptr) rest = zip_line(new_, mate);
        }
        if (rest.file == nullptr) rest = all_zips_line(new_);
        add("zip_keys", key,
            {rest.file != nullptr ? now("no longer zipped by", rest) : Reason{"no longer zipped"}});
    }
}

void CauseFinder::explain_run_pins(const Job& old, const Job& job) {
    PinRunAsBuild packages = job.pin_run_as_build;
    packages.insert(old.pin_run_as_build.begin(), old.pin_run_as_build.end());
    for (const auto& [package, pins] : packages) {
        const std::string key = key_of_package(package);
        const auto former = old.pin_run_as_build.find(package);
        const bool stays = job.pin_run_as_build.contains(package);
        if (old.find(key) == nullptr || job.find(key) == nullptr ||
            (stays && former != old.pin_run_as_build.end() && former->second == pins))
            continue;
        const Span line = run_pin_line(new_, package);
        const Span old_line = has_old_render() ? run_pin_line(*old_, package) : Span{};
        Reason reason = now("set by", line);
        if (old_line.file != nullptr &&
            (line.file == nullptr || new_.stage_at(old_line.file->path()) == nullptr)) {
            reason = formerly("no longer set by", old_line);
        } else if (!stays) {
            reason = {"no longer set by any file"};
        } else if (line.file == nullptr && new_.render->recipe.pins_numpy && package == "numpy") {
            reason = now("set by", new_.use_of(key));
        }
        add("pin_run_as_build", "pin_run_as_build of " + package, {reason});
    }
}

/// A name also changes with a value in it, or with a key that comes or goes, whose cause is there
/// already.
void CauseFinder::explain_name(const Job& old, const Job& job) {
    const Strings were = keys_in_name(old);
    const Strings are = keys_in_name(job);
    // The hash at the end of a long name is all that is known of the keys that it stands for.
    const bool keeps_keys = is_hash_of(old, job.name_keys);
    bool is_explained = false;
    for (const std::string& key : keys_.all) {
        const bool is_named = contains(are, key);
        const bool was_named =
            keeps_keys ? is_named : contains(were, key) || before_.name_keys.contains(key);
        if (was_named == is_named || old.find(key) == nullptr || job.find(key) == nullptr) {
            is_explained = is_explained ||
                           ((was_named || is_named) && values_of(old, key) != values_of(job, key));
            continue;
        }
        is_explained = true;
        if (is_named) {
            add(key, key + " enters the job names,", {why_in_names(key, job)}, true);
        } else {
            add(key, key + " leaves the job names,", {why_not_in_names(key)}, true);
        }
    }
    if (is_explained) return;
    add("target_platform", fmt::format("conda-smithy {}", new_.matrix.inputs.profile->version),
        {{is_hash_of(job, job.name_keys) ? "cuts long names short" : "spells the name otherwise"}},
        true);
}

}  // namespace varsolve
