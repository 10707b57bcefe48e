#include "explain/explain.hpp"

#include "lint/recipe_words.hpp"

namespace varsolve {
namespace {

/// Follows a value through the steps of one platform's render, from the last step back.
class WhyNot {
public:
    WhyNot(const Matrix& matrix, const Solution& solution, const PlatformMatrix& platform,
           const Wanted& wanted, const Stages& suspects)
        : matrix_(matrix),
          solution_(solution),
          platform_(platform),
          wanted_(wanted),
          suspects_(suspects) {}

    Finding answer() const {
        const Cell* asked = wanted_.find_in(final_entry());
        for (const Job& job : platform_.jobs) {
            if (const Cell* cell = cell_in(job)) return after_render(*cell);
        }
        if (asked == nullptr) {
            if (auto decided = decided_by_forge_config()) return *decided;
            if (auto lost = lost_in_files()) return *lost;
        }
        if (platform_.failure) return stopped(asked);
        return asked != nullptr ? lost_in_recipe(*asked) : unasked();
    }

private:
    const Entry* final_entry() const {
        if (platform_.space) return platform_.space->spec().find(wanted_.key);
        return platform_.stages.empty() ? nullptr : platform_.stages.back().spec.find(wanted_.key);
    }

    const Cell* cell_in(const Job& job) const {
        const Cells* cells = job.platform == platform_.platform ? job.find(wanted_.key) : nullptr;
        if (cells == nullptr) return nullptr;
        const auto found = std::ranges::find_if(
            *cells, [&](const Cell& cell) { return wanted_.matches(cell.text); });
        return found != cells->end() ? &*found : nullptr;
    }

    Strings values_in_jobs() const {
        Strings values;
        for (const Job& job : platform_.jobs) {
            if (cell_in(job) == nullptr) continue;
            for (const Cell& cell : *job.find(wanted_.key)) {
                if (wanted_.matches(cell.text)) add_once(values, cell.text);
            }
        }
        return values;
    }

    std::size_t count_in(const std::vector<Job>& jobs) const {
        return std::ranges::count_if(jobs, [&](const Job& job) { return cell_in(job) != nullptr; });
    }

    std::optional<Finding> lost_in_files() const {
        for (std::size_t i = suspects_.size(); i-- > 0;) {
            const Stage& stage = *suspects_[i];
            if (auto lost = lost_within(stage, wanted_)) return lost;
            // A file that replaces a list meant to keep what it lists behind a selector.
            if (stage.kind == Stage::Kind::Local) {
                if (auto lost = lost_to_variable(matrix_.inputs, platform_, stage, wanted_))
                    return lost;
                if (auto lost = lost_to_selector(stage, wanted_)) return lost;
            }
            if (auto lost = lost_to(stage, wanted_)) return lost;
        }
        if (platform_.failure) return std::nullopt;
        if (auto lost = lost_with_migrator(matrix_, wanted_)) return lost;
        const auto& stages = platform_.stages;
        for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
            if (auto lost = lost_to_variable(matrix_.inputs, platform_, *stage, wanted_))
                return lost;
            // What the pinning has for other platforms is no reason where a migration has it here.
            if (stage->kind == Stage::Kind::Pinning && is_offered_here()) continue;
            if (auto lost = lost_to_selector(*stage, wanted_)) return lost;
        }
        return std::nullopt;
    }

    bool is_offered_here() const {
        const Strings offers = migrations_offering(matrix_, wanted_);
        return !offers.empty() &&
               std::ranges::any_of(matrix_.inputs.pinning->migrators, [&](const FilePtr& file) {
                   if (!contains(offers, file->name())) return false;
                   const ConfigPtr config = matrix_.config_on(platform_, *file);
                   return config && wanted_.find_in(config->find(wanted_.key).get()) != nullptr;
               });
    }

    /// The settings of conda-forge.yml that people ask about as if they were variant keys.
    std::optional<Finding> decided_by_forge_config() const {
        const Inputs& inputs = matrix_.inputs;
        if (inputs.is_bare()) return std::nullopt;
        const Span file{inputs.forge_config.get()};
        if (const auto other = Platform::parse(wanted_.value);
            wanted_.key == "target_platform" && other && inputs.platforms.empty() &&
            matrix_.find(other->str()) == nullptr) {
            return make_answer(
                "forge-setting", wanted_, "is not enabled in conda-forge.yml", file, {},
                fmt::format("add {} under build_platform or provider", other->slug()));
        }
        if (wanted_.key != "os_version" || final_entry() != nullptr) return std::nullopt;
        const auto& settings = inputs.forge().os_versions;
        const auto setting = settings.find(platform_.platform.slug());
        const bool is_set = setting != settings.end();
        return make_answer("forge-setting", wanted_,
                           "is a setting of conda-forge.yml, which has " +
                               (is_set ? setting->second.text : "none") + " here",
                           is_set ? setting->second.span : file, {},
                           "it chooses the value of docker_image");
    }

    /// The recipe names the key in a way that does not count as a use.
    std::optional<Finding> named_in_vain(const Cell& asked) const {
        for (const Build& build : platform_.recipe.builds) {
            for (const Requirement& each : build.requirements) {
                if (each.section == Requirement::Section::Run || each.key() != wanted_.key ||
                    is_one_of(each.constraint, {"", "*"}))
                    continue;
                return make_answer(
                    "bound", wanted_,
                    fmt::format("is in no job, because the recipe asks for `{} {}`", each.name,
                                each.constraint),
                    {each.constraint_span, "this switches the pin off"}, asked.span,
                    fmt::format("only a bare name takes the key; list `{}` too", each.name));
            }
        }
        const auto read = script_that_reads(matrix_.inputs, wanted_.key);
        if (!read || !matrix_.inputs.is_recipe_yaml()) return std::nullopt;
        return make_answer(
            "only-in-script", wanted_,
            fmt::format("is in no job, because only {} reads the key",
                        script_in_words(matrix_.inputs, *read)),
            {*read, "this does not count as a use"}, asked.span,
            "rattler-build does not search scripts; name the key under `build: variant: "
            "use_keys:`");
    }

    Finding stopped(const Cell* asked) const {
        const Finding& failure = platform_.failure->finding();
        return make_answer("render-failed", wanted_, "gets no job, because the render fails",
                           failure.where, asked != nullptr ? asked->span : Span{}, failure.message);
    }

    Finding unasked() const {
        Finding answer =
            make_answer("unasked", wanted_, "is not built, and nobody asked for it", {});
        if (const Entry* entry = final_entry()) {
            Strings values;
            for (const Cell& cell : entry->values) add_once(values, cell.text);
            answer.message += "; the key has " + join_and(values);
        } else {
            answer.message += "; no file defines the key";
        }
        if (const Strings offers = migrations_offering(matrix_, wanted_); !offers.empty()) {
            answer.notes.push_back(
                fmt::format("the pinning offers it in {}, which the feedstock has not taken into "
                            ".ci_support/migrations",
                            join_and(offers)));
        }
        return answer;
    }

    /// The skips of the variants that have the value, the one that takes most first. None if a
    /// build with the value is left.
    std::vector<Span> skips(const Entry& entry) const {
        const VariantSpace& space = *platform_.space;
        const RecipeBuilds& recipe = platform_.recipe;

        const auto stands_for_value = [&](const Build& build) {
            return std::ranges::any_of(
                space.rows(build.box, space.axis_of(entry)),
                [&](Position row) { return wanted_.matches(entry.values[row].text); });
        };
        // An output that does not use the key stands for all its values, yet builds with none.
        const bool looped = contains(recipe.skip_keys, &entry);
        for (const Build& build : recipe.builds) {
            if (build.uses(entry.key) ? wanted_.matches(space.value(build.variant, entry).text)
                                      : !looped && stands_for_value(build))
                return {};
        }
        Decisions hits;
        std::ranges::copy_if(
            recipe.decisions, std::back_inserter(hits),
            [&](const Decision& decision) { return wanted_.is_subject_of(decision); });
        if (entry.values.size() == 1 || (hits.empty() && recipe.builds.empty()))
            hits = recipe.skips();
        std::vector<Span> lines;
        std::map<int, std::size_t> taken;
        for (const Decision& hit : hits) {
            if (!taken.contains(hit.decided.line)) lines.push_back(hit.decided.whole_line());
            taken[hit.decided.line] += hit.count;
        }
        std::ranges::stable_sort(lines, std::greater{},
                                 [&](Span line) { return taken[line.line]; });
        return lines;
    }

    std::optional<Finding> skipped(const Cell& asked) const {
        const std::vector<Span> lines = skips(*final_entry());
        if (lines.empty()) return std::nullopt;
        Finding answer = make_answer("skipped", wanted_, "is skipped by the recipe",
                                     {lines.front(), "skipped here"}, asked.span);
        for (std::size_t i = 1; i < lines.size(); ++i)
            answer.culprits.emplace_back(lines[i], "and here");
        return answer;
    }

    bool an_output_uses_key() const {
        return std::ranges::any_of(platform_.recipe.builds,
                                   [&](const Build& build) { return build.uses(wanted_.key); });
    }

    /// The variant files end with the value, and no job has it.
    Finding lost_in_recipe(const Cell& asked) const {
        if (auto lost = skipped(asked)) return *lost;
        const Label place{asked.span, "asked for here"};
        const auto has_key = [&](const Job& job) { return job.find(wanted_.key) != nullptr; };
        if (!an_output_uses_key() && std::ranges::none_of(platform_.jobs, has_key)) {
            if (auto lost = named_in_vain(asked)) return *lost;
            Finding answer =
                make_answer("unused", wanted_,
                            "is in no job, because the recipe does not use the key", place, {},
                            "a recipe uses a key through a build or host requirement without a "
                            "version, a template or selector, or a build script");
            for (const Decision& decision : platform_.recipe.decisions) {
                if (decision.cause != Decision::Cause::Selector ||
                    !has_word(replace_all(split_selector(decision.asked.text()).content, "-", "_"),
                              wanted_.key))
                    continue;
                answer.notes.push_back(fmt::format("{} names it, but [{}] is false here",
                                                   decision.asked.str(), decision.decided.text()));
                break;
            }
            return answer;
        }
        return make_answer("collapsed", wanted_,
                           "is in the final config, but conda-smithy gives it no job", place, {},
                           "it keeps only the rows that a build needs: see which keys are zipped "
                           "with this one, and which outputs use it");
    }

    /// A rendered job has the value; a skip inside the job, or solving, may still take it away.
    Finding after_render(const Cell& asked) const {
        if (auto lost = an_output_uses_key() ? skipped(asked) : std::nullopt) {
            lost->notes.emplace_back(
                "a job file lists it, but no output that uses the key is built with it");
            return *lost;
        }
        const std::size_t rendered = count_in(platform_.jobs);
        const std::size_t solved = matrix_.failed() ? rendered : count_in(solution_.jobs);
        if (solved == 0) {
            if (auto lost = lowered(asked)) return *lost;
            if (auto lost = pruned(asked)) return *lost;
        }
        Finding answer = make_answer("built", wanted_, "is built, in " + counted(rendered, "job"),
                                     {asked.span, "set here"});
        if (wanted_.is_series) answer.message += ", as " + join_and(values_in_jobs());
        if (solved < rendered)
            answer.message += fmt::format(", of which `solve` keeps it in {}", solved);
        return answer;
    }

    std::optional<Finding> lowered(const Cell& asked) const {
        for (const Lowered& pin : solution_.lowered) {
            if (pin.platform != platform_.platform || pin.key != wanted_.key ||
                !wanted_.matches(pin.from))
                continue;
            return make_answer(
                "lowered", wanted_,
                fmt::format("is rendered, but the rule {} lowers it to {}", pin.rule, pin.to),
                {asked.span, "set here"}, {}, pin.reason);
        }
        return std::nullopt;
    }

    std::optional<Finding> pruned(const Cell& asked) const {
        for (const Pruned& variants : solution_.pruned) {
            if (cell_in(variants.job) == nullptr) continue;
            Finding answer =
                make_answer("pruned", wanted_,
                            fmt::format("is rendered, but the rule {} prunes it", variants.rule),
                            {}, asked.span, variants.reason);
            for (const std::string& key : variants.keys) {
                const Cells* cells = variants.job.find(key);
                if (key == wanted_.key || cells == nullptr || answer.where.file) continue;
                answer.where = {cells->front().span, fmt::format("the {} of its row", key)};
            }

            return answer;
        }
        return std::nullopt;
    }

    const Matrix& matrix_;
    const Solution& solution_;
    const PlatformMatrix& platform_;
    const Wanted& wanted_;
    const Stages& suspects_;
};

}  // namespace

Finding why_not(const Matrix& matrix, const Solution& solution, const PlatformMatrix& platform,
                const Wanted& wanted) {
    Stages all;
    for (const Stage& stage : platform.stages) all.push_back(&stage);
    return why_not(matrix, solution, platform, wanted, all);
}

Finding why_not(const Matrix& matrix, const Solution& solution, const PlatformMatrix& platform,
                const Wanted& wanted, const Stages& suspects) {
    Finding answer = WhyNot(matrix, solution, platform, wanted, suspects).answer();
    answer.feedstock = matrix.inputs.root;
    answer.platforms = {platform.platform.str()};
    return answer;
}

}  // namespace varsolve
