#include "compare/render_records.hpp"

#include "explain/loss.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve {
namespace {

/// What a recipe writes to use the key: its name, or the call that reads it.
Strings spellings_of(const std::string& key) {
    Strings spellings{key};
    for (const std::string kind : {"compiler", "stdlib"}) {
        for (const std::string& ending : {"_" + kind, "_" + kind + "_version"}) {
            if (!key.ends_with(ending)) continue;
            const std::string language = key.substr(0, key.size() - ending.size());
            spellings.push_back(fmt::format("{}('{}')", kind, language));
            spellings.push_back(fmt::format("{}(\"{}\")", kind, language));
        }
    }
    return spellings;
}

/// conda-build finds the used keys in the text, so the text is all the record that there is.
Span first_line_with(const SourceFile& file, const Strings& spellings) {
    for (int number = 1; number <= std::ssize(file.lines()); ++number) {
        const std::string_view line = trim(file.line(number));
        const auto is_there = [&](const std::string& text) { return has_word(line, text); };
        if (!line.starts_with('#') && std::ranges::any_of(spellings, is_there))
            return {&file, number};
    }
    return {};
}

Span find_use(const Inputs& inputs, const PlatformMatrix& render, const std::string& key) {
    for (const Build& build : render.recipe.builds) {
        if (!build.uses(key)) continue;
        for (const Requirement& requirement : build.requirements) {
            if (requirement.section != Requirement::Section::Run &&
                requirement.constraint.empty() && requirement.key() == key)
                return requirement.span;
        }
    }
    const Strings spellings = spellings_of(key);
    if (const Span line = first_line_with(*inputs.recipe, spellings); line.file) return line;
    for (const auto& [path, script] : inputs.recipe_files) {
        if (const Span line = first_line_with(*script, {key}); line.file) return line;
    }
    return {inputs.recipe.get()};
}

Span find_noarch(const Matrix& matrix) {
    for (const PlatformMatrix& platform : matrix.platforms) {
        const std::vector<Build>& builds = platform.recipe.builds;
        if (!builds.empty() && std::ranges::all_of(builds, &Build::noarch))
            return first_line_with(*matrix.inputs.recipe, {"noarch"});
    }
    return {};
}

}  // namespace

RenderRecords::RenderRecords(const Matrix& rendered, const Platform& target)
    : matrix(rendered),
      platform(target),
      render(rendered.find(target.str())),
      noarch_line(find_noarch(rendered)) {
    if (render == nullptr) return;
    for (const Build& build : render->recipe.builds) {
        for (const Entry* key : build.used) used_.insert(key->key);
        for (const Entry* key : build.used_with_top) used_.insert(key->key);
    }
    for (const Decision& decision : render->recipe.decisions) {
        if (decision.cause != Decision::Cause::Skipped || decision.entry == nullptr) continue;
        auto& skips = skipped_values_[decision.entry->key][file_text_of(decision.value())];
        skips[decision.decided.line] += decision.count;
    }
}

const Entry* RenderRecords::entry(std::string_view key) const {
    return render != nullptr ? render->space->spec().find(key) : nullptr;
}

const Cell* RenderRecords::cell(const std::string& key, const std::string& value) {
    const auto [known, is_new] = cells_.try_emplace(key);
    if (const Entry* listed = is_new ? entry(key) : nullptr) {
        for (const Cell& each : listed->values) known->second.emplace(file_text_of(each), &each);
    }
    const auto found = known->second.find(value);
    return found != known->second.end() ? found->second : nullptr;
}

bool RenderRecords::has_row(const Strings& keys, const Strings& row) {
    std::map<Axis, std::pair<Strings, Strings>> parts;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (entry(keys[i]) == nullptr) return false;
        auto& [zipped, values] = parts[render->space->axis_of(*entry(keys[i]))];
        zipped.push_back(keys[i]);
        values.push_back(row[i]);
    }
    for (const auto& [axis, part] : parts) {
        const auto [rows, is_new] = rows_.try_emplace(part.first);
        for (Position place = 0; is_new && place < axis->values.size(); ++place) {
            const Variant variant{{{axis, place}}};
            Strings values;
            for (const std::string& key : part.first)
                values.push_back(file_text_of(*render->space->value(variant, key)));
            rows->second.insert(std::move(values));
        }
        if (!rows->second.contains(part.second)) return false;
    }
    return true;
}

Span RenderRecords::list_of(std::string_view key) const {
    for (auto stage = render->stages.rbegin(); stage != render->stages.rend(); ++stage) {
        const Entry* listed = stage->spec.find(key);
        if (stage->kind != Stage::Kind::Migrator && listed != nullptr) return listed->span;
    }
    return entry(key) != nullptr ? entry(key)->span : Span{};
}

const Stage* RenderRecords::stage_at(const std::string& path) const {
    const auto found = std::ranges::find(
        render->stages, path, [](const Stage& stage) { return stage.file->source->path(); });
    return found != render->stages.end() ? &*found : nullptr;
}

std::size_t RenderRecords::step_of(Span line) const {
    const Stage* stage = render->stage_of(line.file);
    return stage != nullptr ? stage - render->stages.data() + 1 : 0;
}

const std::vector<Finding>& RenderRecords::losses(const std::string& key,
                                                  const std::string& value) {
    const auto [known, is_new] = losses_.try_emplace({key, value});
    std::vector<Finding>& found = known->second;
    if (!is_new || render == nullptr) return found;
    const Wanted wanted{key, value, true};
    const auto add = [&](std::optional<Finding> loss) {
        if (loss) found.push_back(std::move(*loss));
    };
    const auto& stages = render->stages;
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        add(lost_within(*stage, wanted));
        if (stage->kind == Stage::Kind::Local) add(lost_to_selector(*stage, wanted));
        add(lost_to(*stage, wanted));
    }
    add(lost_with_migrator(matrix, wanted));
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        if (stage->kind != Stage::Kind::Local) add(lost_to_selector(*stage, wanted));
    }
    return found;
}

const Strings& RenderRecords::offers(const std::string& key, const std::string& value) {
    const auto [known, is_new] = offers_.try_emplace({key, value});
    if (is_new) known->second = migrations_offering(matrix, {key, value, true});
    return known->second;
}

std::set<int> RenderRecords::SkipIndex::lines_for(const Job& job) const {
    std::set<int> found;
    for (const auto& [keys, table] : lines) {
        Strings row;
        for (const std::string& key : keys) append(row, values_of(job, key));
        if (const auto hit = table.find(row); hit != table.end())
            found.insert(hit->second.begin(), hit->second.end());
    }
    return found;
}

const RenderRecords::SkipIndex& RenderRecords::skip_index(const Strings& keys) {
    const auto [known, is_new] = skip_indexes_.try_emplace(keys);
    SkipIndex& index = known->second;
    if (!is_new) return index;
    for (const auto& [skip, variant] : render->recipe.skipped) {
        Strings looped;
        Strings row;
        for (const std::string& key : keys) {
            const Entry& listed = *entry(key);
            const Axis axis = render->space->axis_of(listed);
            if (std::ranges::count(variant.rows, axis, &std::pair<Axis, Position>::first) == 0)
                continue;
            looped.push_back(key);
            row.push_back(file_text_of(render->space->value(variant, listed)));
        }
        index.lines[looped][row].insert(skip.line);
    }
    for (const Job& job : render->jobs) index.harmless.merge(index.lines_for(job));
    return index;
}

std::vector<Span> RenderRecords::skips_of(const Job& job, const Strings& keys, Skips which) {
    Strings known;
    for (const std::string& key : keys) {
        if (entry(key) != nullptr && values_of(job, key).size() == 1) known.push_back(key);
    }
    const SkipIndex& index = skip_index(known);
    std::vector<Span> skips;
    for (const int line : index.lines_for(job)) {
        if (which == Skips::Any || !index.harmless.contains(line))
            skips.push_back({matrix.inputs.recipe.get(), line});
    }
    return skips;
}

Span RenderRecords::skip_of(const std::string& key, const std::string& value) const {
    const auto values = skipped_values_.find(key);
    if (values == skipped_values_.end() || !values->second.contains(value)) return {};
    const auto most = std::ranges::max_element(values->second.at(value), {},
                                               [](const auto& skip) { return skip.second; });
    return {matrix.inputs.recipe.get(), most->first};
}

bool RenderRecords::is_picky(Span skip, const std::string& key) {
    const auto [known, is_new] = picky_.try_emplace({skip.line, key});
    const auto values = skipped_values_.find(key);
    if (!is_new || values == skipped_values_.end()) return known->second;
    const auto is_spared = [&](const std::string& value) {
        const auto skips = values->second.find(value);
        return skips == values->second.end() || !skips->second.contains(skip.line);
    };
    known->second = std::ranges::any_of(render->jobs, [&](const Job& job) {
        return std::ranges::any_of(values_of(job, key), is_spared);
    });
    return known->second;
}

Span RenderRecords::use_of(const std::string& key) {
    const auto [known, is_new] = uses_.try_emplace(key);
    if (is_new) known->second = find_use(matrix.inputs, *render, key);
    return known->second;
}

Span RenderRecords::selector_against(const std::string& key) {
    const auto [known, is_new] = selectors_.try_emplace(key);
    if (!is_new) return known->second;
    for (const Decision& decision : render->recipe.decisions) {
        if (decision.cause == Decision::Cause::Selector &&
            has_word(key_of_package(split_selector(decision.asked.text()).content), key))
            return known->second = decision.decided;
    }
    return {};
}

bool RenderRecords::is_left_out_as_noarch() const {
    return noarch_line.file != nullptr &&
           !contains(matrix.inputs.forge().noarch_platforms, platform.slug());
}

Span RenderRecords::platform_line() const {
    const ForgeConfig& forge = matrix.inputs.forge();
    Platform host = platform;
    Span line;
    for (const auto& [target, builder] : forge.build_platforms) {
        if (target.text != platform.slug() || builder.text == target.text) continue;
        const auto named = Platform::parse(builder.text);
        if (!named) return builder.span;
        host = *named;
        line = target.span;
    }
    if (render != nullptr && line.file != nullptr) return line;
    const ForgeConfig::Provider* of_os = forge.provider(host.os);
    const bool by_os = host.arch == "64" && of_os != nullptr && !of_os->is_empty;
    const ForgeConfig::Provider* chosen = by_os ? of_os : forge.provider(host.slug());
    return chosen != nullptr ? chosen->platform.span : Span{};
}

Span RenderRecords::setting_of(std::string_view name) const {
    const ForgeConfig& forge = matrix.inputs.forge();
    Span line;
    if (name == "BUILD_PLATFORM") {
        for (const auto& [target, builder] : forge.build_platforms) {
            if (target.text == platform.slug()) line = builder.span;
        }
        return line;
    }
    // A platform with no os_version of its own is left with that of an earlier one.
    for (const auto& [slug, system] : forge.os_versions) {
        if (system.text == variable(name) && (line.file == nullptr || slug == platform.slug()))
            line = system.span;
    }
    return line;
}

std::string RenderRecords::variable(std::string_view name) const {
    const auto found = render->environment.find(name);
    return found != render->environment.end() ? found->second : "";
}

}  // namespace varsolve
