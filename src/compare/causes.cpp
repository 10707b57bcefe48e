#include "compare/causes.hpp"

#include "smithy/variants/zip_table.hpp"

#include <utility>

#include "explain/loss.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kLabelsKey = "github_actions_labels";

/// Whether a line of one render is in the other too, though it may have moved.
bool reads_the_same(Span one, Span other) {
    return one.file != nullptr && other.file != nullptr && one.file->path() == other.file->path() &&
           one.whole_line().text() == other.whole_line().text();
}

/// The line that asked for a value that was lost.
Span asked_in(const Finding& loss) {
    return loss.culprits.empty() ? Span(loss.where) : Span(loss.culprits.front());
}

std::string_view verb_for(const Finding& loss) {
    if (loss.rule == "replaced-by-migrator" || loss.rule == "outranked") return "replaced by";
    if (loss.rule == "selector") return "kept off by the selector in";
    if (loss.rule == "ignored") return "not taken from";
    return loss.rule == "migrator-not-applied" ? "no longer applied from" : "dropped by";
}

Platform platform_of(const JobSide& before, const JobSide& after) {
    return (after.jobs.empty() ? before : after).jobs.front()->platform;
}

}  // namespace

std::string place_in_words(Span where, bool is_old) {
    if (where.file == nullptr) return "conda-build's defaults";
    const Owner owner = where.file->owner();
    const bool is_global =
        owner == Owner::Pinning && where.file->name() == "conda_build_config.yaml";
    const std::string file = is_global ? "the pinning" : file_in_words(*where.file);
    if (where.line == 0) return file;
    return fmt::format("{}, {}line {}", file, is_old && owner == Owner::Feedstock ? "old " : "",
                       where.line);
}

std::string value_in_words(const std::string& key, const Cell& cell) {
    const auto words = split_words(cell.text);
    const bool is_usual_build =
        words.size() == 2 && words[0].ends_with(".*") &&
        (words[1] == "*_cpython" || (words[1].starts_with("*_cp") && is_digit(words[1].back())));
    if (!is_usual_build) return key + " " + file_text_of(cell);
    return fmt::format("{} {}", key, words[0].substr(0, words[0].size() - 2));
}

CauseFinder::CauseFinder(const JobSide& before, const JobSide& after, const NamingKeys& keys,
                         const Matrix* old_render, const Matrix& new_render)
    : before_(before), after_(after), keys_(keys), new_(new_render, platform_of(before, after)) {
    if (old_render != nullptr) old_.emplace(*old_render, new_.platform);
}

ChangeCauses CauseFinder::find(const JobPair& pair, const JobChange& change) {
    if (pair.before == nullptr) {
        explain_added(*pair.after);
    } else if (pair.after == nullptr) {
        explain_removed(*pair.before);
    } else {
        explain_changed(*pair.before, *pair.after, change);
    }
    return std::exchange(found_, {});
}

CauseFinder::Reason CauseFinder::now(std::string_view verb, Span where) {
    return {fmt::format("{} {}", verb, place_in_words(where)), where};
}

CauseFinder::Reason CauseFinder::formerly(std::string_view verb, Span where) {
    return {fmt::format("{} {}", verb, place_in_words(where, true)), where, true};
}

void CauseFinder::add(const std::string& key, const std::string& subject, const Reasons& reasons,
                      bool only_renames) {
    Strings words;
    for (const Reason& reason : reasons) words.push_back(reason.words);
    const std::string message = fmt::format("{} {}", subject, join(words, ", and "));
    for (const Reason& reason : reasons)
        found_.push_back({key, message, reason.where, reason.is_old, only_renames});
}

/// A selector may read what conda-forge.yml sets, which is how the pinning chooses an image.
std::optional<CauseFinder::Reason> CauseFinder::why_selected(const Cell& cell,
                                                             const std::string& key,
                                                             const Cell* old) {
    const std::string_view selector = selector_of(cell.span);
    for (const char* name : {"DEFAULT_LINUX_VERSION", "BUILD_PLATFORM"}) {
        if (!has_text(selector, name)) continue;
        const std::string value = new_.variable(name);
        const Span setting = new_.setting_of(name);
        if (has_old_render()) {
            if (old_->variable(name) == value) continue;
            if (setting.file != nullptr) return now("chosen by", setting);
            if (const Span former = old_->setting_of(name); former.file != nullptr)
                return formerly("no longer chosen by", former);
        } else if (old != nullptr && setting.file != nullptr && has_word(selector, value)) {
            for (const Finding& loss : new_.losses(key, file_text_of(*old))) {
                const std::string_view other = selector_of(loss.where);
                if (loss.rule == "selector" && has_text(other, name) && !has_word(other, value))
                    return now("chosen by", setting);
            }
        }
    }
    return std::nullopt;
}

/// If the value's own line was there before, the cause is whatever no longer keeps it out.
CauseFinder::Reason CauseFinder::why_gained(const std::string& key, const Cell& cell,
                                            const Cell* replaced) {
    if (auto selected = why_selected(cell, key, replaced)) return *selected;
    const std::string_view verb = replaced != nullptr ? "set by" : "from";
    if (!has_old_render()) return now(verb, cell.span);
    const std::string value = file_text_of(cell);
    if (const Cell* listed = old_->cell(key, value)) {
        const Span skip = before_.has(key, value) ? Span{} : old_->skip_of(key, value);
        if (skip.file != nullptr) return formerly("no longer skipped by", skip);
        // The macOS versions are raised to each other, so the cell may be another key's.
        if (replaced != nullptr && reads_the_same(listed->span, cell.span) &&
            old_->cell(key, file_text_of(*replaced)) == nullptr && replaced->span.file != nullptr)
            return formerly("no longer set by", replaced->span);
        return now(verb, cell.span);
    }
    for (const Finding& loss : old_->losses(key, value)) {
        if (is_one_of(loss.rule, {"selector", "migrator-not-applied"}) ||
            loss.where.file == nullptr || !reads_the_same(asked_in(loss), cell.span))
            continue;
        if (replaced != nullptr && replaced->span.file != nullptr)
            return formerly("no longer set by", replaced->span);
        const Stage* stage = new_.stage_at(loss.where.file->path());
        const Entry* list = stage != nullptr ? stage->file->find(key).get() : nullptr;
        if (list != nullptr) return now("no longer kept out by", list->span);
        return formerly(fmt::format("no longer {}", verb_for(loss)), loss.where);
    }
    return now(verb, cell.span);
}

CauseFinder::Reason CauseFinder::why_lost(const std::string& key, const Cell& cell) {
    const std::string value = file_text_of(cell);
    if (new_.cell(key, value) != nullptr) {
        const Span skip = new_.skip_of(key, value);
        return skip.file != nullptr ? now("skipped by", skip)
                                    : now("now in other rows of", new_.entry(key)->span);
    }
    const std::vector<Finding>& losses = new_.losses(key, value);
    if (has_old_render() && cell.span.file != nullptr) {
        // What counts is the fate of the line that gave the value, and not of others that have it.
        const std::string& path = cell.span.file->path();
        for (const Finding& loss : losses) {
            if (asked_in(loss).file->path() == path) return now(verb_for(loss), loss.where);
        }
        return formerly(new_.stage_at(path) != nullptr ? "taken out of" : "no longer given by",
                        cell.span);
    }
    const Span list = new_.list_of(key);
    const bool is_only_unselected =
        losses.empty() ||
        (losses[0].rule == "selector" && losses[0].where.file->owner() == Owner::Pinning);
    if (is_only_unselected && list.file != nullptr) {
        const Strings& offers = new_.offers(key, value);
        if (!offers.empty()) {
            return {fmt::format("not listed by {}, and the feedstock has no {}",
                                place_in_words(list), offers.front()),
                    list};
        }
    }
    if (!losses.empty()) return now(verb_for(losses[0]), losses[0].where);
    if (list.file != nullptr) {
        // A list drops its oldest versions. One that is newer than all came from elsewhere.
        const auto is_older = [&](const Cell& other) {
            return !is_version(other.text) || is_lower_version(other.text, value);
        };
        const Entry* entry = new_.entry(key);
        const bool is_ahead = !has_old_render() && is_version(value) && entry != nullptr &&
                              std::ranges::all_of(entry->values, is_older);
        return now(is_ahead ? "not listed by" : "dropped by", list);
    }
    const auto& pinning = new_.matrix.inputs.pinning;
    if (!pinning) return {"no longer set by any file"};
    return {"no longer set by the pinning or the feedstock", Span{pinning->config.get()}};
}

/// A key comes with its first pin, or with its first use. Job files do not tell which was last.
CauseFinder::Reasons CauseFinder::why_key_comes(const std::string& key, const Cell& cell) {
    if (has_old_render() && old_->entry(key) == nullptr) {
        const std::optional<Reason> selected = why_selected(cell, key, nullptr);
        return {selected ? *selected : now("set by", cell.span)};
    }
    if (key == kLabelsKey && !new_.uses(key)) {
        if (has_old_render() && new_.platform_line().file != nullptr)
            return {now("kept for the provider in", new_.platform_line())};
        const Reason set = now("set by", cell.span);
        return {{fmt::format("{}, and kept by conda-smithy {} for GitHub Actions", set.words,
                             new_.matrix.inputs.profile->version),
                 cell.span}};
    }
    const Span use = new_.use_of(key);
    if (use.line == 0 && !new_.uses(key)) return {now("set by", cell.span)};
    if (has_old_render()) return {now("now used by", use)};
    return {now("set by", cell.span), now("used by", use)};
}

CauseFinder::Reason CauseFinder::why_key_goes(const std::string& key, const Cell& cell) {
    if (new_.entry(key) == nullptr) return why_lost(key, cell);
    if (key == kLabelsKey) {
        const Span line = new_.platform_line();
        return {fmt::format("not kept by conda-smithy {} for this provider{}",
                            new_.matrix.inputs.profile->version,
                            line.file != nullptr ? " in " + place_in_words(line) : ""),
                line.file != nullptr ? line : Span{new_.matrix.inputs.forge_config.get()}};
    }
    if (key == "target_platform" && new_.noarch_line.file != nullptr)
        return now("not kept for the noarch of", new_.noarch_line);
    if (has_old_render()) return formerly("no longer used by", old_->use_of(key));
    if (const Span selector = new_.selector_against(key); selector.file != nullptr)
        return now("not used, given the selector in", selector);
    // An older conda-smithy kept some keys that the recipe never used.
    return now("not used by", Span{new_.matrix.inputs.recipe.get()});
}

/// A key is in the names once it has two values, whether or not both are built.
CauseFinder::Reason CauseFinder::why_in_names(const std::string& key, const Job& job) {
    const auto [known, is_new] = name_reasons_.try_emplace({key, true});
    Reason& reason = known->second;
    if (!is_new) return reason;
    reason = now("as it is used by", new_.use_of(key));
    if (!before_.has_key(key) || before_.values.at(key).size() > 1 || new_.entry(key) == nullptr ||
        job.find(key) == nullptr)
        return reason;
    for (const Cell& cell : new_.entry(key)->values) {
        const std::string value = file_text_of(cell);
        if (before_.has(key, value) || (has_old_render() && old_->cell(key, value) != nullptr))
            continue;
        reason = why_gained(key, cell);
        reason.words = fmt::format("as it gains the value {} {}", value, reason.words);
        break;
    }
    return reason;
}

CauseFinder::Reason CauseFinder::why_not_in_names(const std::string& key) {
    const auto [known, is_new] = name_reasons_.try_emplace({key, false});
    Reason& reason = known->second;
    if (!is_new) return reason;
    const Entry* entry = new_.entry(key);
    const auto differs = [&](const Cell& cell) { return cell.text != entry->values[0].text; };
    if (entry == nullptr || std::ranges::any_of(entry->values, differs)) {
        const std::vector<Build>& builds = new_.render->recipe.builds;
        const auto without = std::ranges::find_if(
            builds, [&](const Build& build) { return !has_key(build.job_keys, key); });
        return reason = now(without != builds.end()
                                ? fmt::format("as {} does not vary with it in", without->output)
                                : "as no build varies with it in",
                            Span{new_.matrix.inputs.recipe.get()});
    }
    Cells former;
    if (has_old_render() && old_->entry(key) != nullptr) {
        former = old_->entry(key)->values;
    } else if (before_.has_key(key)) {
        for (const std::string& value : before_.values.at(key)) former.push_back({value});
    }
    for (const Cell& cell : former) {
        if (new_.cell(key, file_text_of(cell)) != nullptr || former.size() == 1) continue;
        reason = why_lost(key, cell);
        reason.words = fmt::format("with {} {}", value_in_words(key, cell), reason.words);
        return reason;
    }
    return reason = now("as it has only the value in", entry->values[0].span);
}

}  // namespace varsolve
