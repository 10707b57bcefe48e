#include "explain/loss.hpp"

#include <fmt/core.h>

namespace varsolve {
namespace {

bool has_operation(const ConfigFile& file, std::string_view operation) {
    return file.migrator.operation && file.migrator.operation->text == operation;
}

/// The migrator's primary key that decides the rows of `key`'s zip; null if it merges `key` itself.
const Entry* deciding_key(const Stage& before, const ConfigFile& migrator, const std::string& key) {
    const ZipGroup* group = before.spec.group_of(key);
    for (const Cell& primary : migrator.migrator.primary_keys) {
        if (primary.text != key && group != nullptr && group->has(primary.text)) {
            return migrator.find(primary.text).get();
        }
    }
    return nullptr;
}

constexpr std::string_view kMergeRemark =
    "a migrator applies after the recipe's own files, position by position, and the higher value "
    "wins";

/// With an ordering, a migrator pools the old and the new values and keeps the last of them.
std::optional<Finding> lost_to_ordering(const Stage& stage, const Wanted& wanted,
                                        const Cell& asked) {
    const Entry* ordering = stage.file->migrator.ordering_of(wanted.key);
    const Entry* result = stage.spec.find(wanted.key);
    if (ordering == nullptr || result == nullptr) return std::nullopt;
    const Cell* rank = find_cell(ordering->values, asked.text);
    Finding answer =
        make_answer("outranked", wanted,
                    fmt::format("gives way to {} in {}", join_and(texts(result->values)),
                                file_in_words(*stage.file->source)),
                    {rank != nullptr ? rank->span : ordering->span, asked.text,
                     "ranked lower in this ordering"},
                    &asked);
    answer.notes.emplace_back(
        "with an ordering, a migrator pools the old and the new values, and keeps as many of the "
        "highest as the longer list has");
    return answer;
}

/// The value that stands where `cell` stood in `written`, or null.
const Cell* successor(const Cell& cell, const Entry& written, const Entry* result) {
    const auto position = static_cast<std::size_t>(&cell - written.values.data());
    return result != nullptr && position < result->values.size() ? &result->values[position]
                                                                 : nullptr;
}

Finding lost_to_key_remove(const ConfigFile& file, const Wanted& wanted, const Cell& asked) {
    const std::string name = file_in_words(*file.source);
    const Entry& primary = *file.find(file.migrator.primary_keys[0].text);
    const Cell& removed = primary.values[0];
    const bool named = primary.key == wanted.key;
    Finding answer = make_answer(
        "removed-by-migrator", wanted,
        named ? "is removed by " + name
              : fmt::format("loses its row when {} removes {}={}", name, primary.key, removed.text),
        {removed.span, "", "removed here"}, &asked);
    if (!named)
        answer.notes.push_back(fmt::format(
            "key_remove also keeps only the first row of each other value of {}", primary.key));
    return answer;
}

Finding lost_to_migrator(const Stage& before, const Stage& after, const Wanted& wanted,
                         const Cell& asked) {
    const ConfigFile& file = *after.file;
    const std::string name = file_in_words(*file.source);
    if (has_operation(file, "key_remove")) return lost_to_key_remove(file, wanted, asked);
    const Entry* primary = deciding_key(before, file, wanted.key);
    if (primary != nullptr && !has_operation(file, "key_add")) {
        return make_answer("removed-by-migrator", wanted,
                           fmt::format("loses its row when {} migrates {}", name, primary->key),
                           {primary->span, "", "the primary key, which decides the zip's rows"},
                           &asked);
    }
    if (auto outranked = lost_to_ordering(after, wanted, asked)) return *outranked;
    const Cell* winner =
        successor(asked, *before.spec.find(wanted.key), after.spec.find(wanted.key));
    if (winner != nullptr && winner->span.file == file.source) {
        Finding answer = make_answer("replaced-by-migrator", wanted,
                                     fmt::format("is replaced by {} from {}", winner->text, name),
                                     {winner->span, "", "this takes its position"}, &asked);
        answer.notes.emplace_back(kMergeRemark);
        return answer;
    }
    const Entry* written = file.find(wanted.key) ? file.find(wanted.key).get() : primary;
    return make_answer(
        "removed-by-migrator", wanted, "is dropped by " + name,
        written != nullptr ? Label{written->span, "", "migrated here"} : Label{Span{file.source}},
        &asked);
}

/// The file's own definition has the value, and the stage does not take it.
Finding not_taken(const Stage& stage, const Wanted& wanted, const Cell& asked) {
    const ConfigFile& file = *stage.file;
    const Entry& written = *file.find(wanted.key);
    const std::string name = file_in_words(*file.source);
    if (file.migrator.primary_keys.empty()) {
        if (auto outranked = lost_to_ordering(stage, wanted, asked)) return *outranked;
    }
    const Cell* winner = successor(asked, written, stage.spec.find(wanted.key));
    if (stage.kind == Stage::Kind::Migrator && winner != nullptr &&
        file.migrator.primary_keys.empty()) {
        Finding answer =
            make_answer("ignored", wanted, fmt::format("from {} loses to {}", name, winner->text),
                        {winner->span, "", "this keeps the position"}, &asked);
        answer.notes.emplace_back(kMergeRemark);
        return answer;
    }
    Finding answer = make_answer("ignored", wanted, fmt::format("from {} is ignored", name),
                                 written.span, &asked);
    answer.notes.emplace_back(
        stage.kind == Stage::Kind::Migrator
            ? "this migrator takes only the rows that its primary key brings in"
            : "a file that sets only part of a zip cannot change its rows");
    return answer;
}

}  // namespace

bool Wanted::matches(std::string_view text) const {
    if (text == value || exact) return text == value;
    const std::string_view version = first_word(text);
    return version == value || version == value + ".*";
}

const Cell* Wanted::find_in(const Entry* entry) const {
    if (entry == nullptr) return nullptr;
    const auto found =
        std::ranges::find_if(entry->values, [&](const Cell& cell) { return matches(cell.text); });
    return found != entry->values.end() ? &*found : nullptr;
}

Finding make_answer(std::string cause, const Wanted& wanted, std::string_view predicate,
                    Label decided, const Cell* asked) {
    Finding answer{.rule = std::move(cause),
                   .severity = Severity::Note,
                   .message = fmt::format("{} {}", wanted.str(), predicate),
                   .where = std::move(decided)};
    if (asked != nullptr && asked->span.file != nullptr && asked->span != answer.where.origin()) {
        answer.culprits.emplace_back(asked->span, "", "asked for here");
    }
    return answer;
}

std::string file_in_words(const SourceFile& file) {
    return file.owner() == Owner::Pinning ? fmt::format("the pinning's {}", file.name())
                                          : file.path();
}

Span last_definition(const ConfigFile& file, std::string_view key) {
    if (const EntryPtr& entry = file.find(key)) return entry->span;
    for (const EntryPtr& entry : file.emptied) {
        if (entry->key == key) return entry->span;
    }
    return {file.source};
}

std::optional<Finding> lost_within(const Stage& stage, const Wanted& wanted) {
    const ConfigFile& file = *stage.file;
    if (wanted.find_in(stage.spec.find(wanted.key)) != nullptr ||
        has_operation(file, "key_remove")) {
        return std::nullopt;
    }
    if (const Cell* asked = wanted.find_in(file.find(wanted.key).get()))
        return not_taken(stage, wanted, *asked);
    for (auto entry = file.shadowed.rbegin(); entry != file.shadowed.rend(); ++entry) {
        const Cell* asked = (*entry)->key == wanted.key ? wanted.find_in(entry->get()) : nullptr;
        if (asked == nullptr) continue;
        Finding answer = make_answer(
            "redefined", wanted,
            fmt::format("is lost because {} defines the key again", file_in_words(*file.source)),
            {last_definition(file, wanted.key), wanted.key, "this replaces the whole list"}, asked);
        answer.notes.emplace_back("when a file repeats a key, only the last definition counts");
        return answer;
    }
    return std::nullopt;
}

std::optional<Finding> lost_between(const Stage& before, const Stage& after, const Wanted& wanted) {
    const Cell* asked = wanted.find_in(before.spec.find(wanted.key));
    if (asked == nullptr || wanted.find_in(after.spec.find(wanted.key)) != nullptr)
        return std::nullopt;
    if (after.kind == Stage::Kind::Migrator) return lost_to_migrator(before, after, wanted, *asked);
    return make_answer(
        "overridden", wanted,
        fmt::format("is not in the list that {} sets", file_in_words(*after.file->source)),
        {last_definition(*after.file, wanted.key), wanted.key, "this replaces the whole list"},
        asked);
}

}  // namespace varsolve
