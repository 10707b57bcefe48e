#include "explain/loss.hpp"

#include "smithy/variants/selector_names.hpp"
#include "syntax/template/selectors.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

using Cause = Decision::Cause;

Finding answer_for(const Decision& decision, const Stage& stage, const Wanted& wanted) {
    constexpr const char* kByPosition =
        "a migrator applies after the recipe's own files, position by position, and the higher "
        "value wins";
    const std::string file = file_in_words(*stage.file->source);
    const std::string decider(top_key_of(decision.decided));
    const auto answer = [&](const char* cause, const std::string& predicate, const char* label,
                            std::string remark = {}) {
        return make_answer(cause, wanted, predicate, {decision.decided, label}, decision.asked,
                           std::move(remark));
    };
    switch (decision.cause) {
        case Cause::Redefined:
            return answer("redefined",
                          fmt::format("is lost because {} defines the key again", file),
                          "this replaces the whole list",
                          "when a file repeats a key, only the last definition counts");
        case Cause::Overridden:
            return answer("overridden", fmt::format("is not in the list that {} sets", file),
                          "this replaces the whole list");
        case Cause::PartOfZip:
            return answer("ignored", fmt::format("from {} is ignored", file), "",
                          "a file that sets only part of a zip cannot change its rows");
        case Cause::RowNotTaken:
            return answer("ignored", fmt::format("from {} is ignored", file), "",
                          "this migrator takes only the rows that its primary key brings in");
        case Cause::NotHigher:
            return answer("ignored",
                          fmt::format("from {} loses to {}", file, decision.winner->text),
                          "this keeps the position", kByPosition);
        case Cause::Replaced:
            return answer("replaced-by-migrator",
                          fmt::format("is replaced by {} from {}", decision.winner->text, file),
                          "this takes its position", kByPosition);
        case Cause::Outranked:
            return answer("outranked",
                          fmt::format("gives way to {} in {}",
                                      join_and(texts(stage.spec.find(wanted.key)->values)), file),
                          "ranked lower in this ordering",
                          "with an ordering, a migrator pools the old and the new values, and "
                          "keeps as many of the highest as the longer list has");
        case Cause::RowReplaced:
            return answer("removed-by-migrator",
                          fmt::format("loses its row when {} migrates {}", file, decider),
                          "the primary key, which decides the zip's rows");
        case Cause::Removed:
            return answer("removed-by-migrator", "is removed by " + file, "removed here");
        case Cause::RowRemoved:
            return answer(
                "removed-by-migrator",
                fmt::format("loses its row when {} removes {}={}", file, decider,
                            decision.winner->text),
                "removed here",
                "key_remove also keeps only the first row of each other value of " + decider);
        default:
            return answer("removed-by-migrator", "is dropped by " + file, "migrated here");
    }
}

/// The answer for the stage's first decision on the value, among those on its own file's values or
/// on the others.
std::optional<Finding> first_loss(const Stage& stage, const Wanted& wanted, bool is_own) {
    if (wanted.find_in(stage.spec.find(wanted.key)) != nullptr) return std::nullopt;
    for (const Decision& decision : stage.decisions) {
        if (wanted.is_subject_of(decision) && (decision.asked.file == stage.file->source) == is_own)
            return answer_for(decision, stage, wanted);
    }
    return std::nullopt;
}

/// Where the file has the value, whatever its selectors say, each with the span of its key.
std::vector<std::pair<Span, Span>> written_values(const SourceFile& file, const Wanted& wanted) {
    std::vector<std::pair<Span, Span>> found;
    if (!has_text(file.text(), wanted.key) ||
        (wanted.exact && !has_text(file.text(), wanted.value)))
        return found;
    const AsWritten& written = AsWritten::of(file);
    if (written.root()["__migrator"]["operation"].text == "key_remove") return found;
    for (const auto* definition : written.definitions(wanted.key)) {
        definition->value->visit([&](const YamlNode& node) {
            if (node.is_scalar() && wanted.matches(node.text))
                found.emplace_back(node.span, definition->key->span);
        });
    }
    return found;
}

/// Whether `spelled`, such as 3.14t or cp314, names the python that a variant file writes as
/// `text`.
bool names_python(std::string_view spelled, std::string_view text) {
    const std::string_view build = trim(text.substr(std::min(text.find(' '), text.size())));
    const bool is_pypy = spelled.starts_with("pypy") || spelled.starts_with("pp");
    const bool is_free_threaded = spelled.ends_with('t');
    if (is_pypy != has_text(build, "pypy") || is_free_threaded != build.ends_with('t'))
        return false;
    const std::size_t start = std::min(spelled.find_first_of("0123456789"), spelled.size());
    if (!is_one_of(spelled.substr(0, start), {"", "py", "cp", "pp", "pypy", "python"}))
        return false;
    spelled = spelled.substr(start, spelled.size() - start - (is_free_threaded ? 1 : 0));
    const auto digits = [](std::string_view version) {
        return replace_all(replace_all(version, "*", ""), ".", "");
    };
    return (is_pypy && spelled.empty()) || digits(spelled) == digits(first_word(text));
}

/// The value of the variable that would make the selector true; empty if none would.
std::string value_that_selects(Span selector, const PlatformMatrix& platform,
                               const std::string& variable) {
    if (!has_word(selector.text(), variable)) return {};
    const std::string uniform = replace_all(selector.text(), "'", "\"");
    const auto parts = split(uniform, '"');
    Environment environment = platform.environment;
    for (std::size_t i = 1; i < parts.size(); i += 2) {
        environment[variable] = parts[i];
        try {
            const SelectorNames names(platform.platform, environment);
            if (parts[i] != variable && evaluate_selector(selector_of(selector), names, selector))
                return std::string(parts[i]);
        } catch (const Error&) {
            return {};
        }
    }
    return {};
}

Finding answer_for_os_version(const Inputs& inputs, const PlatformMatrix& platform,
                              const Wanted& wanted, Span value, const std::string& needed) {
    const std::string slug = platform.platform.slug();
    const auto current = platform.environment.find("DEFAULT_LINUX_VERSION");
    const auto& settings = inputs.forge().os_versions;
    auto setting = settings.find(slug);
    std::string remark = fmt::format("set `{}: {}` under os_version", slug, needed);
    if (setting == settings.end() && current != platform.environment.end()) {
        setting = std::ranges::find_if(
            settings, [&](const auto& each) { return each.second.text == current->second; });
        remark += "; a platform with no entry keeps that of the platform rendered before it";
    }
    if (setting == settings.end()) {
        return make_answer(
            "forge-setting", wanted,
            fmt::format("needs os_version {}, and conda-forge.yml sets none", needed),
            {value, "only for that os_version"}, {}, std::move(remark));
    }
    return make_answer("forge-setting", wanted,
                       fmt::format("needs os_version {}, and conda-forge.yml sets {}", needed,
                                   setting->second.text),
                       {setting->second.span, "this decides"}, value, std::move(remark));
}

}  // namespace

bool Wanted::matches(std::string_view text) const {
    if (text == value || exact) return text == value;
    const std::string_view version = first_word(text);
    if (is_series && version.starts_with(value + ".")) return true;
    if (key == "python") return names_python(value, text);
    if (key == "docker_image" && text.ends_with(":" + value)) return true;
    return version == value || version == value + ".*" || version == value + ".0" ||
           (value == "none" && text == "None");
}

bool Wanted::is_subject_of(const Decision& decision) const {
    return decision.is_about(key) && matches(decision.value().text);
}

const Cell* Wanted::find_in(const Entry* entry) const {
    if (entry == nullptr) return nullptr;
    const auto found =
        std::ranges::find_if(entry->values, [&](const Cell& cell) { return matches(cell.text); });
    return found != entry->values.end() ? &*found : nullptr;
}

Finding make_answer(std::string cause, const Wanted& wanted, std::string_view predicate,
                    Label decided, Span asked, std::string remark) {
    Finding answer{.rule = std::move(cause),
                   .severity = Severity::Note,
                   .message = fmt::format("{} {}", wanted.str(), predicate),
                   .where = std::move(decided)};
    if (asked.file != nullptr && !answer.shows(asked))
        answer.culprits.emplace_back(asked, "asked for here");
    if (!remark.empty()) answer.notes.push_back(std::move(remark));
    return answer;
}

std::string file_in_words(const SourceFile& file) {
    return file.owner() == Owner::Pinning ? fmt::format("the pinning's {}", file.name())
                                          : file.path();
}

std::optional<Finding> lost_within(const Stage& stage, const Wanted& wanted) {
    if (wanted.find_in(stage.spec.find(wanted.key)) != nullptr ||
        stage.file->migrator.does("key_remove"))
        return std::nullopt;
    if (auto lost = first_loss(stage, wanted, true)) return lost;
    // Of several definitions that have the value, the last is the one to name.
    const Decision* last = nullptr;
    for (const Decision& decision : stage.file->decisions) {
        if (wanted.is_subject_of(decision) && (last == nullptr || last->entry != decision.entry))
            last = &decision;
    }
    return last != nullptr ? std::optional(answer_for(*last, stage, wanted)) : std::nullopt;
}

std::optional<Finding> lost_to(const Stage& stage, const Wanted& wanted) {
    return first_loss(stage, wanted, false);
}

std::optional<Finding> lost_to_selector(const Stage& stage, const Wanted& wanted) {
    for (const auto& [value, key] : written_values(*stage.file->source, wanted)) {
        for (const Span& place : {value, key}) {
            for (const Decision& decision : stage.file->decisions) {
                if (decision.entry != nullptr || !decision.asked.contains(place)) continue;
                if (decision.cause == Cause::Condition)
                    return make_answer("selector", wanted, "is kept off by a condition",
                                       {decision.decided, "its branch is not taken here"}, value);
                if (decision.cause == Cause::Selector)
                    return make_answer("selector", wanted, "is kept off by a selector",
                                       {decision.decided, "false here"}, value);
                if (decision.decided.contains(value))
                    return make_answer(
                        "selector", wanted, "is in a list that conda-build reads as a selector",
                        {decision.decided, "write one `- value` on each line instead"}, value);
            }
        }
    }
    return std::nullopt;
}

std::optional<Finding> lost_to_variable(const Inputs& inputs, const PlatformMatrix& platform,
                                        const Stage& stage, const Wanted& wanted) {
    if (stage.file->decisions.empty()) return std::nullopt;
    for (const auto& [value, key] : written_values(*stage.file->source, wanted)) {
        for (const Decision& decision : stage.file->decisions) {
            if (decision.cause != Cause::Selector || !decision.asked.contains(value)) continue;
            if (!platform.environment.contains("CF_CUDA_ENABLED") &&
                !value_that_selects(decision.decided, platform, "CF_CUDA_ENABLED").empty()) {
                return make_answer(
                    "cuda-not-enabled", wanted,
                    "is switched off, because the recipe does not call the CUDA compiler",
                    {decision.decided, "CF_CUDA_ENABLED is not set"}, value,
                    "conda-smithy sets CF_CUDA_ENABLED only if the recipe has compiler(\"cuda\"), "
                    "with no spaces in it");
            }
            const std::string needed =
                value_that_selects(decision.decided, platform, "DEFAULT_LINUX_VERSION");
            if (!needed.empty() && platform.platform.os == "linux")
                return answer_for_os_version(inputs, platform, wanted, value, needed);
        }
    }
    return std::nullopt;
}

std::optional<Finding> lost_with_migrator(const Matrix& matrix, const Wanted& wanted) {
    for (const MigratorChoice& choice : matrix.migrators) {
        if (choice.applied && !written_values(*choice.applied, wanted).empty()) continue;
        const auto written = written_values(*choice.local, wanted);
        if (written.empty()) continue;
        return make_answer(
            "migrator-not-applied", wanted,
            fmt::format("is in {}, which is not applied", choice.local->path()),
            {written.front().first, "asked for here"}, {},
            choice.applied ? file_in_words(*choice.applied) +
                                 " applies in its place, unless the feedstock's copy sets use_local"
                           : "the pinning has no migration of that name and timestamp, so it "
                             "counts as finished");
    }
    return std::nullopt;
}

Strings migrations_offering(const Matrix& matrix, const Wanted& wanted) {
    Strings names;
    if (!matrix.inputs.pinning) return names;
    for (const FilePtr& file : matrix.inputs.pinning->migrators) {
        if (matrix.choice_of(file.get()) == nullptr && !written_values(*file, wanted).empty())
            names.emplace_back(file->name());
    }
    return names;
}

}  // namespace varsolve
