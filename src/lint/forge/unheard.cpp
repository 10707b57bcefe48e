#include "lint/forge/unheard.hpp"

#include <set>

#include "edit/forge_edits.hpp"
#include "smithy/jobs/job_file.hpp"

namespace varsolve {
namespace {

/// All that conda-forge.yml tells a render. Empty if a rerender fails on the file.
Strings told_to_render(const Inputs& inputs) {
    const ForgeConfig& settings = inputs.forge();
    Strings told{settings.fallback_image ? settings.fallback_image->text : "",
                 fmt::format("{} {}", settings.has_own_runners, settings.enables_github_actions)};
    try {
        for (const PlatformPlan& plan : plan_platforms(inputs, false)) {
            told.push_back(
                fmt::format("{} {} {}", plan.platform, plan.provider, plan.keeps_noarch));
            for (const auto& [name, value] : plan.environment) told.push_back(value);
        }
    } catch (const Error&) {
        return {};
    }
    return told;
}

std::set<std::string> job_texts_on(const Matrix& matrix, const std::string& name) {
    std::set<std::string> texts;
    if (const PlatformMatrix* platform = matrix.find(name)) {
        for (const Job& job : platform->jobs) texts.insert(job.name + job_file_text(job));
    }
    return texts;
}

/// Finds out what an edit of conda-forge.yml does to the jobs.
class MendTrials {
public:
    struct Effect {
        /// None if it was not tried.
        std::optional<bool> changes_jobs = false;
        /// In words, where that is known.
        std::string note;
    };

    explicit MendTrials(const Linter& linter)
        : linter_(linter), told_(told_to_render(linter.inputs)) {}

    Effect effect_of(const Slip& mend) {
        // Each trial reads the whole file again.
        constexpr std::size_t kMostBytes = std::size_t{32} << 10;
        constexpr int kMostRenders = 8;
        if (bytes_ > kMostBytes) return {std::nullopt};
        bytes_ += mend.where.file->bytes().size();
        const Inputs mended = linter_.inputs.with(mend.edit().changes);
        if (told_to_render(mended) == told_ && !told_.empty()) return {};
        if (linter_.matrix.failed() || !mended.recipe || ++renders_ > kMostRenders) return {true};
        return difference_to(render(mended));
    }

private:
    Effect difference_to(const Matrix& meant) const {
        if (meant.failed()) return {true};
        std::set<std::string> names;
        for (const Matrix* matrix : {&linter_.matrix, &meant}) {
            for (const PlatformMatrix& each : matrix->platforms) names.insert(each.platform.str());
        }
        std::map<std::string_view, Strings> by_fate;
        for (const std::string& name : names) {
            const auto now = job_texts_on(linter_.matrix, name);
            const auto then = job_texts_on(meant, name);
            if (now == then) continue;
            const std::string_view fate = now.empty()    ? "no jobs"
                                          : then.empty() ? "jobs"
                                                         : "other jobs";
            by_fate[fate].push_back(name);
        }
        Strings parts;
        for (const auto& [fate, platforms] : by_fate)
            parts.push_back(fmt::format("{} for {}", fate, join_few(platforms)));
        if (parts.empty()) return {};
        return {true, "because of this there are " + join(parts, "; ")};
    }

    const Linter& linter_;
    const Strings told_;
    std::size_t bytes_ = 0;
    int renders_ = 0;
};

/// The faults of conda-forge.yml on which the rerender fails, by their place.
class ForgeFailures {
public:
    explicit ForgeFailures(const Linter& linter) {
        for (std::size_t i = 0; i < linter.faults.size(); ++i) {
            const Fault& fault = linter.faults[i];
            if (fault.is_fatal && fault.where.file == linter.inputs.forge_config.get())
                places_.emplace(std::pair(fault.where.line, fault.where.column), i);
        }
    }

    /// Null if there is none.
    Fault* at(Linter& linter, Span where) const {
        const auto found = places_.find({where.line, where.column});
        if (found == places_.end() || found->second >= linter.faults.size()) return nullptr;
        Fault& fault = linter.faults[found->second];
        return fault.is_fatal && fault.where.whole_line() == where.whole_line() ? &fault : nullptr;
    }

private:
    std::map<std::pair<int, int>, std::size_t> places_;
};

/// The slips that each keep the render from starting. It takes the undoing of all to check any.
struct FatalSlips {
    explicit FatalSlips(const Linter& /*linter*/) {}

    Edit edit() const {
        Slip all{by_place.begin()->second.where};
        Strings steps;
        for (const auto& [place, slip] : by_place) {
            steps.push_back(slip.description);
            append(all.undo, slip.undo);
        }
        all.description = join_few(std::move(steps));
        return all.edit();
    }

    std::map<std::pair<int, int>, Slip> by_place;
};

std::string question_for(const Meanings& meanings) {
    return meanings.names.empty() ? ""
                                  : fmt::format("did you mean {}?", join(meanings.names, " or "));
}

/// "linux_64, win_64" where a list was meant.
std::optional<Slip> as_list_of_platforms(const WrittenSetting& written) {
    const YamlNode& value = *written.value;
    const std::string spaced = replace_all(value.text, ",", " ");
    Strings names;
    for (const std::string_view name : split_words(spaced)) names.emplace_back(name);
    if (written.setting->path != "noarch_platforms" || !value.is_scalar() || value.quoted ||
        names.size() < 2 || !std::ranges::all_of(names, is_platform_slug))
        return std::nullopt;
    return respell(value, fmt::format("[{}]", join(names, ", ")));
}

}  // namespace

void offer_mends(const Linter& linter, Fault& fault, std::vector<Slip> mends) {
    if (mends.empty()) return;
    fault.is_slip = true;
    if (linter.matrix.failure && fault.is_fatal && mends.size() == 1 && mends[0].is_certain) {
        auto& all = linter.shared<FatalSlips>();
        all.by_place.insert_or_assign({fault.where.line, fault.where.column}, std::move(mends[0]));
        fault.edits = [&all](const Strings&) { return Edits{all.edit()}; };
        return;
    }
    fault.edits = [mends = std::move(mends)](const Strings&) {
        Edits edits;
        for (const Slip& mend : mends) edits.push_back(mend.edit());
        return edits;
    };
}

Fault& report_unheard(Linter& linter, UnheardSetting unheard) {
    if (Fault* failure = linter.shared<ForgeFailures>().at(linter, unheard.where)) {
        if (!unheard.advice.empty()) failure->notes = {std::move(unheard.advice)};
        failure->is_always_shown = true;
        offer_mends(linter, *failure, std::move(unheard.mends));
        return *failure;
    }
    Fault& fault = linter.report(unheard.subject, unheard.where, std::move(unheard.message));
    const auto effect = unheard.mends.empty() || unheard.harmless == unheard.harmful
                            ? MendTrials::Effect{}
                            : linter.shared<MendTrials>().effect_of(unheard.mends[0]);
    fault.severity = !effect.changes_jobs   ? std::max(unheard.harmless, Severity::Warning)
                     : *effect.changes_jobs ? unheard.harmful
                                            : unheard.harmless;
    if (!effect.note.empty()) fault.notes.push_back(effect.note);
    if (!unheard.advice.empty()) fault.notes.push_back(std::move(unheard.advice));
    offer_mends(linter, fault, std::move(unheard.mends));
    return fault;
}

UnheardSetting misspelled_key_of(const WrittenSetting& written, std::string message) {
    UnheardSetting unheard{written.path(), written.key->span, std::move(message),
                           question_for(written.meanings)};
    for (const std::string& name : written.meanings.names) {
        // Beside the right key, a second one would only take its place.
        const bool is_taken = written.mapping->find(name) != nullptr;
        unheard.mends.push_back(
            respell(*written.key, name, written.meanings.is_certain && !is_taken));
    }
    return unheard;
}

UnheardSetting misspelled_value_of(const WrittenSetting& written, const YamlNode& value,
                                   std::string message) {
    const Meanings meanings = meanings_of_value(*written.setting, value.text);
    UnheardSetting unheard{fmt::format("{} {}", written.setting->path, value.text), value.span,
                           std::move(message), question_for(meanings)};
    if (auto listed = as_list_of_platforms(written)) {
        unheard.advice = "write the names as a list";
        unheard.mends = {std::move(*listed)};
    } else if (!value.quoted && (value.span.last_line() > value.span.line ||
                                 (value.text.starts_with('-') && !written.value->is_sequence()))) {
        unheard.advice = "check the indent and the dash of each line";
        unheard.mends = layout_mends(value.span.file->shared_from_this(), value.span);
    } else {
        for (const std::string& name : meanings.names)
            unheard.mends.push_back(respell(value, name, meanings.is_certain));
    }
    return unheard;
}

}  // namespace varsolve
