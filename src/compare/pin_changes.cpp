#include "compare/pin_changes.hpp"

#include "syntax/template/selectors.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

/// Each line of zip_keys or pin_run_as_build as text, with its place.
using TableLines = std::map<std::string, Span>;

TableLines zip_lines(const VariantSpec& spec, RowOrder order) {
    TableLines lines;
    for (const ZipGroup& group : spec.zip_groups) {
        Strings keys = texts(group.keys);
        if (order == RowOrder::Ignored) std::ranges::sort(keys);
        if (!keys.empty()) lines.emplace(fmt::format("[{}]", join(keys, ", ")), group.keys[0].span);
    }
    return lines;
}

TableLines run_pin_lines(const VariantSpec& spec) {
    TableLines lines;
    spec.pin_run_as_build.visit([&](const std::string& package, const auto& pins) {
        for (const auto& [name, pattern] : pins)
            lines.emplace(fmt::format("{} {}={}", package, name, pattern), Span{});
    });
    return lines;
}

/// Each value of the key beside those of the rest of its zip.
std::set<std::set<std::pair<std::string, std::string>>> rows_with(const VariantSpec& spec,
                                                                  const Entry& entry) {
    std::set<std::set<std::pair<std::string, std::string>>> rows;
    for (std::size_t i = 0; i < entry.values.size(); ++i) {
        std::set<std::pair<std::string, std::string>> row;
        for (const std::string& key : spec.zip_of(entry.key))
            row.emplace(key, spec.find(key)->values.at(i).text);
        rows.insert(std::move(row));
    }
    return rows;
}

Span first_difference(const Cells& from, const Cells& to) {
    for (const auto& [one, other] : {std::pair(&to, &from), std::pair(&from, &to)}) {
        for (const Cell& cell : *one) {
            if (find_cell(*other, cell.text) == nullptr) return cell.span;
        }
    }
    return to.front().span;
}

class PinComparer {
public:
    PinComparer(const BuildSettings& settings, const std::set<std::string>& keys, RowOrder order)
        : settings_(settings), keys_(keys), order_(order) {}

    void compare(const VariantSpec& before, const VariantSpec& after, std::size_t setting) {
        for (const Entry* entry : before.entries()) {
            const Entry* other = after.find(entry->key);
            if (other == nullptr) {
                add(entry->key, {texts(entry->values), {}}, entry->span, setting);
            } else if (differs(before, *entry, after, *other)) {
                add(entry->key, {texts(entry->values), texts(other->values)},
                    first_difference(entry->values, other->values), setting);
            }
        }
        for (const Entry* entry : after.entries()) {
            if (before.find(entry->key) == nullptr)
                add(entry->key, {{}, texts(entry->values)}, entry->span, setting);
        }
        add_table("zip_keys", zip_lines(before, order_), zip_lines(after, order_), setting);
        add_table("pin_run_as_build", run_pin_lines(before), run_pin_lines(after), setting);
    }

    PinChanges changes() {
        const auto is_usual = [&](std::size_t place) { return settings_[place].is_usual; };
        std::set<std::string> on_usual;
        for (const auto& [change, seen] : seen_) {
            if (std::ranges::any_of(seen.settings, is_usual)) on_usual.insert(change.first);
        }
        PinChanges result;
        for (auto& [change, seen] : seen_) {
            if (on_usual.contains(change.first))
                std::erase_if(seen.settings, std::not_fn(is_usual));
            for (auto& [condition, platforms] : platforms_by_condition(settings_, seen.settings))
                result.push_back({change.first, change.second, platforms, condition, seen.where});
        }
        std::ranges::stable_sort(result, {}, [](const PinChange& change) {
            return std::tie(change.key, change.platforms);
        });
        return result;
    }

private:
    struct Seen {
        Label where;
        std::vector<std::size_t> settings;
    };

    bool differs(const VariantSpec& before, const Entry& old, const VariantSpec& after,
                 const Entry& now) const {
        const bool same = std::ranges::equal(old.values, now.values, {}, &Cell::text, &Cell::text);
        return !same &&
               (order_ == RowOrder::Counts || rows_with(before, old) != rows_with(after, now));
    }

    void add(const std::string& key, KeyChange values, Span where, std::size_t setting) {
        if (!keys_.empty() && !keys_.contains(key)) return;
        seen_.try_emplace({key, std::move(values)}, Seen{where})
            .first->second.settings.push_back(setting);
    }

    void add_table(const std::string& key, const TableLines& before, const TableLines& after,
                   std::size_t setting) {
        KeyChange change;
        Span where;
        for (const auto& [line, span] : before) {
            if (after.contains(line)) continue;
            change.from.push_back(line);
            where = span;
        }
        for (const auto& [line, span] : after) {
            if (before.contains(line)) continue;
            change.to.push_back(line);
            where = span;
        }
        if (change != KeyChange{}) add(key, std::move(change), where, setting);
    }

    const BuildSettings& settings_;
    const std::set<std::string>& keys_;
    RowOrder order_;
    std::map<std::pair<std::string, KeyChange>, Seen> seen_;
};

}  // namespace

PinComparison compare_pins(const MigratedPinning& before, const MigratedPinning& after,
                           const BuildSettings& settings, const std::set<std::string>& keys,
                           RowOrder order) {
    PinComparison result;
    PinComparer comparer(settings, keys, order);
    for (std::size_t place = 0; place < settings.size(); ++place) {
        const BuildSetting& setting = settings[place];
        std::optional<VariantSpec> old;
        try {
            old = setting.spec_of(*before.config, before.migrators);
            comparer.compare(*old, setting.spec_of(*after.config, after.migrators), place);
            result.compared += setting.is_usual ? 1 : 0;
        } catch (Error& error) {
            if (error.exit() == Exit::BadCall) throw;
            if (!old || !setting.is_usual) continue;
            error.finding().platforms = {setting.platform.str()};
            merge_finding(result.failures, std::move(error.finding()));
        }
    }
    for (Finding& failure : result.failures) {
        auto& platforms = failure.platforms;
        platforms.erase(std::ranges::unique(platforms).begin(), platforms.end());
    }
    result.changes = comparer.changes();
    return result;
}

std::optional<Finding> line_never_compared(const MigratedPinning& pinning,
                                           const BuildSettings& settings) {
    const SourceFile& migrator = *pinning.migrators.back();
    std::vector<std::optional<std::string>> failures;
    for (const BuildSetting& setting : settings) {
        try {
            setting.spec_of(*pinning.config, pinning.migrators);
            failures.emplace_back();
        } catch (const Error& error) {
            failures.emplace_back(
                fmt::format("the migrator fails on {}: {}", setting.platform.str(), error.what()));
        }
    }
    const auto why_not = [&](std::string_view selector) -> std::optional<std::string> {
        std::optional<std::string> why = "its selector holds for no feedstock that varsolve tries";
        bool is_usual = false;
        for (std::size_t i = 0; i < settings.size(); ++i) {
            if (!settings[i].holds(selector)) continue;
            if (!failures[i]) return std::nullopt;
            if (!is_usual) why = settings[i].is_usual ? failures[i] : std::nullopt;
            is_usual = is_usual || settings[i].is_usual;
        }
        return why;
    };
    for (const auto& [key, values] : AsWritten::of(migrator).root().pairs) {
        if (is_one_of(key->text, {"__migrator", "migrator_ts"})) continue;
        for (const YamlNode* value : values->as_list()) {
            const auto why = why_not(selector_of(value->span));
            if (!why) continue;
            return Finding{.rule = "migrator-not-folded-in",
                           .severity = Severity::Warning,
                           .message = fmt::format("varsolve cannot tell that the config gives this "
                                                  "{} of {}, since {}",
                                                  key->text, migrator.name(), *why),
                           .where = value->span,
                           .subject = std::string(migrator.name())};
        }
    }
    return std::nullopt;
}

std::set<std::string> keys_of_migrator(const SourceFile& migrator) {
    const YamlNode& root = AsWritten::of(migrator).root();
    std::set<std::string> keys;
    for (const auto& pair : root.pairs) keys.insert(pair.key->text);
    if (root["__migrator"].find("additional_zip_keys") != nullptr) keys.insert("zip_keys");
    // key_remove takes a row from the whole zip, and names only one key of it.
    return root["__migrator"]["operation"].text == "key_remove" ? std::set<std::string>{} : keys;
}

}  // namespace varsolve
