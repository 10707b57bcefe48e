#include <mutex>
#include <set>

#include "feedstock/pinning_history.hpp"
#include "lint/migrator_fields.hpp"

namespace varsolve::rules::migrator_waits_forever {

std::vector<const YamlNode*> awaited_by(const SourceFile& migrator) {
    return migrator_fields(migrator)["wait_for_migrators"].as_list();
}

const SourceFile* open_named(const Pinning& pinning, const std::string& name) {
    const auto found = std::ranges::find(pinning.migrators, name + ".yaml", &SourceFile::name);
    return found != pinning.migrators.end() ? found->get() : nullptr;
}

/// The names on a way from `from` to `goal`; empty if there is none.
Strings way_to(const std::string& goal, const std::string& from, const Pinning& pinning,
               std::set<std::string>& seen) {
    if (from == goal) return {goal};
    const SourceFile* file = open_named(pinning, from);
    if (file == nullptr || !seen.insert(from).second) return {};
    for (const YamlNode* next : awaited_by(*file)) {
        Strings way = way_to(goal, next->text, pinning, seen);
        if (way.empty()) continue;
        way.insert(way.begin(), from);
        return way;
    }
    return {};
}

/// Whether the pinning has ever had the migrator; none without its whole history. A review asks
/// the same many times, and git is asked once.
std::optional<bool> was_open(const Pinning& pinning, const std::string& name) {
    static std::mutex mutex;
    static std::map<std::pair<std::string, std::string>, std::optional<bool>> known;
    const std::lock_guard lock(mutex);
    const auto [answer, is_new] = known.try_emplace({pinning.location, name});
    if (!is_new || pinning.location.empty()) return answer->second;
    const auto history = PinningHistory::of(pinning.location);
    if (history && history->has_had(name + ".yaml")) return answer->second = true;
    if (history && !history->repository().is_shallow()) answer->second = false;
    return answer->second;
}

std::string without_punctuation(std::string_view text) {
    std::string plain = to_lower(text);
    std::erase_if(plain, [](char c) { return !is_letter(c) && !is_digit(c); });
    return plain;
}

/// Whether the name reads like a pin that the config has by now, as cuda129 does for 12.9.
bool looks_folded_in(const std::string& name, const SourceFile& config) {
    const std::string plain = without_punctuation(name);
    return std::ranges::any_of(AsWritten::of(config).root().pairs, [&](const YamlNode::Pair& pair) {
        const std::string key = without_punctuation(pair.key->text);
        const std::size_t stem = std::ranges::mismatch(plain, key).in1 - plain.begin();
        if (stem < std::min<std::size_t>(key.size(), 3) || stem == plain.size()) return false;
        return std::ranges::any_of(pair.value->as_list(), [&](const YamlNode* value) {
            return without_punctuation(value->text).starts_with(plain.substr(stem));
        });
    });
}

void check_name(Linter& linter, const SourceFile& file, const YamlNode& name) {
    const Pinning& pinning = *linter.inputs.pinning;
    std::set<std::string> seen;
    if (const Strings way = way_to(migration_name(file), name.text, pinning, seen); !way.empty()) {
        linter
            .report(name.text, name.span,
                    fmt::format("{} waits for {}, so the bot never starts it", migration_name(file),
                                join(way, ", which waits for ")))
            .notes = {"take one of these names out of its wait_for_migrators"};
        return;
    }
    // The bot's migrations to a new platform have no file, and names such as "arm osx addition".
    if (open_named(pinning, name.text) != nullptr ||
        (has_text(name.text, " ") &&
         (name.text.ends_with(" addition") || name.text.starts_with("support "))))
        return;
    const std::optional<bool> existed = was_open(pinning, name.text);
    if (existed ? *existed : looks_folded_in(name.text, *pinning.config)) return;
    const auto meant = std::ranges::find_if(pinning.migrators, [&](const FilePtr& open) {
        return open->name() == name.text || is_near(migration_name(*open), name.text);
    });
    Fault& fault = linter.report(
        name.text, name.span,
        fmt::format("{} waits for {}, {}", migration_name(file), name.text,
                    existed ? "which the pinning has never had, so the bot never starts it"
                            : "which is no open migrator"));
    if (meant != pinning.migrators.end()) {
        fault.notes = {fmt::format("write {}", migration_name(**meant))};
    } else if (!existed) {
        fault.severity = Severity::Warning;
        fault.notes = {
            "that is right if its migration is closed, which a full git clone of the pinning would "
            "show"};
    }
}

void check(Linter& linter) {
    for (const FilePtr& file : pinning_migrators_judged(linter)) {
        for (const YamlNode* name : awaited_by(*file)) check_name(linter, *file, *name);
    }
}

extern const Rule rule{.name = "migrator-waits-forever",
                       .summary = "wait_for_migrators names no migration, or forms a cycle.",
                       .page = R"(
The bot brings a migrator to a feedstock only after its pull requests for all of `wait_for_migrators`
are closed there. A name is a migrator's file name without `.yaml`, or one of the bot's platform
migrations, such as `aarch64 and ppc64le addition`.

A closed migration is a right name too. varsolve looks for it in the pinning's git history. Where
there is no full history, it accepts a name that reads like a pin of the config, as `cuda129` does for
CUDA 12.9. Any other name is then only a warning, unless it is a near miss of an open migrator.)",
                       .check = check,
                       .needs_no_render = true};

}  // namespace varsolve::rules::migrator_waits_forever
