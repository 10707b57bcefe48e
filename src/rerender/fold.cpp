#include "rerender/fold.hpp"

#include <ranges>
#include <set>
#include <utility>

#include "edit/text_edit.hpp"
#include "rerender/selector_search.hpp"
#include "syntax/template/selectors.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

/// One line of a list in the folded config.
struct FoldedItem {
    /// The value, in the config or the migrator.
    Span value;
    /// The line that it has in this list already; 0 for a new one.
    int line = 0;
    /// The settings that need it.
    std::set<std::size_t> settings;
};

/// A value with its quotes.
std::string spelling_of(Span value) {
    const std::string_view line = value.file->line(value.line);
    const std::string_view text = value.text();
    const char before = value.column > 1 ? line[value.column - 2] : ' ';
    if (before == '"' || before == '\'') return before + std::string(text) + before;
    return text.ends_with(':') ? "" : std::string(text);
}

/// The comment that follows the value on its line, without any selector.
std::string_view remark_at(const SourceFile& file, int line) {
    std::string_view text = file.line(line);
    if (const std::string_view selector = split_selector(text).selector; !selector.empty()) {
        text = text.substr(0, text.rfind('[', text.rfind(selector)));
        text = text.substr(0, text.find_last_not_of("# \t") + 1);
    }
    const std::size_t hash = text.find(" #");
    if (hash == text.npos) return {};
    return text.substr(trim_right(text.substr(0, hash)).size());
}

/// `content` with a selector, whose `#` is under that of the line `beside` if there is room.
std::string with_selector(std::string content, const std::string& selector,
                          std::string_view beside) {
    if (selector.empty()) return content;
    const std::size_t column = split_selector(beside).selector.empty() ? 0 : beside.find('#');
    content.resize(std::max(content.size() + 2, column == beside.npos ? 0 : column), ' ');
    return fmt::format("{}# [{}]", content, selector);
}

std::string indent_of_line(std::string_view line) {
    return std::string(line.substr(0, line.size() - trim_left(line).size()));
}

class Folder {
public:
    Folder(const FilePtr& config, const FilePtr& migrator, const BuildSettings& settings)
        : config_(*config), migrator_(*migrator), search_(settings) {
        std::optional<Error> failure;
        bool applies = false;
        for (const BuildSetting& setting : settings) {
            try {
                VariantSpec old = setting.spec_of(config_);
                specs_.emplace_back(Specs{std::move(old), setting.spec_of(config_, {migrator})});
                applies = applies || setting.is_usual;
            } catch (const Error& error) {
                // No feedstock can have had the migrator in this setting.
                specs_.emplace_back();
                if (setting.is_usual && !failure) failure = error;
            }
        }
        if (!applies) throw failure.value();
    }

    FileChange run() {
        std::set<std::string> keys;
        for (const std::optional<Specs>& specs : specs_) {
            if (!specs) continue;
            for (const VariantSpec* side : {&specs->before, &specs->after}) {
                for (const Entry* entry : side->entries()) {
                    if (values_in(specs->before, entry->key) != values_in(specs->after, entry->key))
                        keys.insert(entry->key);
                }
            }
        }
        for (const std::string& key : keys) fold_key(key);
        fold_zips();
        fold_run_pins();
        return apply_edits(config_, std::move(edits_));
    }

private:
    struct Specs {
        VariantSpec before;
        VariantSpec after;
    };
    using Items = std::vector<FoldedItem>;

    static Strings values_in(const VariantSpec& spec, const std::string& key) {
        const Entry* entry = spec.find(key);
        return entry != nullptr ? texts(entry->values) : Strings{};
    }

    static const AsWritten::Pair* last_definition(const SourceFile& file, std::string_view key) {
        const auto& all = AsWritten::of(file).definitions(key);
        return all.empty() ? nullptr : all.back();
    }

    LinePresence presence(const std::set<std::size_t>& settings) const {
        LinePresence wanted(specs_.size());
        for (std::size_t i = 0; i < specs_.size(); ++i) {
            if (specs_[i]) wanted[i] = settings.contains(i);
        }
        return wanted;
    }

    /// The selectors that a new one may be made of: those of the key in both files.
    Strings selectors_near(std::string_view key) const {
        Strings selectors;
        for (const SourceFile* file : {&migrator_, &config_}) {
            for (const AsWritten::Pair* pair : AsWritten::of(*file).definitions(key)) {
                for (int line = pair->key->span.line; line <= pair->value->span.last_line(); ++line)
                    add_once(selectors, std::string(selector_of({file, line})));
            }
        }
        return selectors;
    }

    /// Makes `items` hold these values in this order for one setting. A new value goes where the
    /// one that it replaces is.
    void thread_through(Items& items, const Cells& values, std::size_t setting) {
        std::size_t next = 0;
        const auto place_of = [&](const Cell& cell) {
            const auto rest = std::ranges::subrange(items.begin() + next, items.end());
            return static_cast<std::size_t>(std::ranges::find(rest, cell.span, &FoldedItem::value) -
                                            items.begin());
        };
        for (auto cell = values.begin(); cell != values.end(); ++cell) {
            std::size_t place = place_of(*cell);
            if (place == items.size()) {
                for (auto later = cell + 1; later != values.end(); ++later)
                    place = std::min(place, place_of(*later));
                for (std::size_t old = next; old < place; ++old) {
                    if (items[old].line != 0 &&
                        search_.truth_of(std::string(selector_of(items[old].value)))[setting])
                        place = old + 1;
                }
                items.insert(items.begin() + place, {cell->span});
            }
            items[place].settings.insert(setting);
            next = place + 1;
        }
    }

    void fold_key(const std::string& key) {
        const AsWritten::Pair* old = last_definition(config_, key);
        const bool is_list =
            old != nullptr && old->value->is_sequence() && !old->value->in_brackets;
        Items items;
        for (const YamlNode* item :
             is_list ? old->value->as_list() : std::vector<const YamlNode*>{})
            items.push_back({item->span, item->span.line});
        std::set<std::size_t> defined;
        for (std::size_t setting = 0; setting < specs_.size(); ++setting) {
            const Entry* entry = specs_[setting] ? specs_[setting]->after.find(key) : nullptr;
            // conda-build's own defaults have no line.
            if (entry == nullptr || entry->span.file == nullptr) continue;
            Cells values = entry->values;
            std::erase_if(values, [](const Cell& cell) { return cell.span.file == nullptr; });
            thread_through(items, values, setting);
            defined.insert(setting);
        }
        const Strings others = selectors_near(key);
        const AsWritten::Pair* model = old != nullptr ? old : last_definition(migrator_, key);
        const Span heading = model->key->span;
        LinePresence needed = presence(defined);
        if (old != nullptr)
            std::ranges::replace(needed, std::optional(false), std::optional<bool>());
        const std::string own(selector_of(heading));
        const std::string selector = search_.find(needed, own, others);
        std::string first = with_selector(key + ":", selector, heading.file->line(heading.line));

        if (is_list) {
            if (selector != own)
                edits_.push_back(TextEdit::replace_line(config_, heading.line, {first}));
            return edit_list(items, others, heading.line);
        }
        Strings lines{first +
                      std::string(selector.empty() ? remark_at(*heading.file, heading.line) : "")};
        for (const FoldedItem& item : items)
            lines.push_back(item_line(item, others, "  ", item.value));
        if (old == nullptr)
            return edits_.push_back(TextEdit::insert_lines(config_, line_for(key), lines));
        for (int line = heading.line; line <= old->value->span.last_line(); ++line) {
            if (!trim(config_.line(line)).starts_with('#'))
                edits_.push_back(TextEdit::replace_line(config_, line, std::exchange(lines, {})));
        }
    }

    std::string item_line(const FoldedItem& item, const Strings& others, const std::string& indent,
                          Span beside) {
        const std::string selector =
            search_.find(presence(item.settings), std::string(selector_of(item.value)), others);
        const std::string content(trim_right(indent + "- " + spelling_of(item.value)));
        if (selector.empty() && item.line == 0)
            return content + std::string(remark_at(*item.value.file, item.value.line));
        return with_selector(content, selector, beside.file->line(beside.line));
    }

    void edit_list(const Items& items, const Strings& others, int heading) {
        const Span first =
            std::ranges::find_if(items, [](const auto& item) { return item.line != 0; })->value;
        const std::string indent = indent_of_line(config_.line(first.line));
        // The new lines go below the last old one, or else above the first.
        Span above = first;
        int line = std::max(first.line, heading + 1);
        for (const FoldedItem& item : items) {
            if (item.line == 0) {
                edits_.push_back(TextEdit::insert_lines(config_, line,
                                                        {item_line(item, others, indent, above)}));
                continue;
            }
            above = item.value;
            line = item.value.last_line() + 1;
            const std::string own(selector_of(item.value));
            if (search_.find(presence(item.settings), own, others) == own) continue;
            Strings lines;
            const std::string_view remark = trim(remark_at(config_, item.line));
            const bool gets_selector = !item.settings.empty();
            if (!remark.empty()) lines.push_back(indent + std::string(remark));
            if (gets_selector) lines.push_back(item_line(item, others, indent, above));
            edits_.push_back(TextEdit::replace_line(config_, item.line, lines));
        }
    }

    /// The packages at the end of the config are in the order of the alphabet, more or less.
    int line_for(const std::string& key) const {
        const auto& pairs = AsWritten::of(config_).root().pairs;
        const auto before = std::find_if(
            pairs.rbegin(), pairs.rend(),
            [&](const YamlNode::Pair& pair) { return to_lower(pair.key->text) < to_lower(key); });
        if (before == pairs.rend()) return static_cast<int>(config_.lines().size()) + 1;
        int line = before->value->span.last_line() + 1;
        // An indented comment is about the key above it.
        while (line <= std::ssize(config_.lines()) && config_.line(line).starts_with(' ') &&
               trim(config_.line(line)).starts_with('#'))
            ++line;
        return line;
    }

    /// A zip that the migrator widens gets the new keys below its last; any other is added whole.
    void fold_zips() {
        std::map<int, Items> widened;
        std::map<Strings, std::set<std::size_t>> added;
        for (std::size_t setting = 0; setting < specs_.size(); ++setting) {
            if (!specs_[setting]) continue;
            const std::vector<ZipGroup>& known = specs_[setting]->before.zip_groups;
            for (const ZipGroup& group : specs_[setting]->after.zip_groups) {
                const auto old = std::ranges::find_if(known, [&](const ZipGroup& other) {
                    return !other.keys.empty() && group.covers(other);
                });
                if (old == known.end()) {
                    added[texts(group.keys)].insert(setting);
                    continue;
                }
                for (const Cell& key : group.keys) {
                    if (old->has(key.text)) continue;
                    const YamlNode* list =
                        AsWritten::of(config_).list_at(old->keys.back().span.line);
                    if (list == nullptr) continue;
                    Items& items = widened[list->span.last_line()];
                    if (std::ranges::count(items, key.span, &FoldedItem::value) == 0)
                        items.push_back({key.span});
                    std::ranges::find(items, key.span, &FoldedItem::value)
                        ->settings.insert(setting);
                }
            }
        }
        Strings others = selectors_near("zip_keys");
        for (const SelectorLine& line : migrator_.attached<SelectedText>().lines())
            add_once(others, std::string(line.selector));
        for (const auto& [line, items] : widened) {
            const std::string_view last = config_.line(line);
            const std::string indent(last.substr(0, last.find('#')).rfind("- "), ' ');
            for (const FoldedItem& item : items)
                edits_.push_back(TextEdit::insert_lines(
                    config_, line + 1, {item_line(item, others, indent, {&config_, line})}));
        }
        for (const auto& [keys, settings] : added) {
            const std::string selector = search_.find(presence(settings), "", others);
            Strings lines{with_selector("-", selector, {})};
            for (const std::string& key : keys)
                lines.push_back(with_selector("  - " + key, selector, {}));
            add_to_table("zip_keys", std::move(lines));
        }
    }

    void fold_run_pins() {
        const YamlNode& known = AsWritten::of(config_).root()["pin_run_as_build"];
        for (const auto& [package, pins] :
             AsWritten::of(migrator_).root()["pin_run_as_build"].pairs) {
            const std::string& name = package->text;
            const auto differs = [&](const std::optional<Specs>& specs) {
                if (!specs) return false;
                const auto* old = specs->before.pin_run_as_build.find(name);
                const auto* now = specs->after.pin_run_as_build.find(name);
                return now != nullptr && (old == nullptr || *old != *now);
            };
            if (std::ranges::none_of(specs_, differs)) continue;
            if (const YamlNode::Pair* old = known.find_pair(name)) {
                for (const int line : lines_below(old->key->span.line - 1, *old->value))
                    edits_.push_back(TextEdit::replace_line(config_, line));
            }
            Strings lines;
            for (const int line : lines_below(package->span.line - 1, *pins))
                lines.emplace_back(migrator_.line(line).substr(package->span.column - 1));
            add_to_table("pin_run_as_build", std::move(lines));
        }
    }

    /// Adds lines at the end of zip_keys or pin_run_as_build, which is started if need be.
    void add_to_table(const std::string& key, Strings lines) {
        const AsWritten::Pair* table = last_definition(config_, key);
        const bool has_entries = table != nullptr && !table->value->is_null();
        const std::string indent =
            has_entries ? indent_of_line(config_.line(table->value->span.line)) : "  ";
        for (std::string& line : lines) line.insert(0, indent);
        if (table == nullptr && started_.insert(key).second) lines.insert(lines.begin(), key + ":");
        const int last = table != nullptr ? table->value->span.last_line()
                                          : static_cast<int>(config_.lines().size());
        edits_.push_back(TextEdit::insert_lines(config_, last + 1, lines));
    }

    const SourceFile& config_;
    const SourceFile& migrator_;
    SelectorSearch search_;
    /// For each setting; none where the migrator fails.
    std::vector<std::optional<Specs>> specs_;
    TextEdits edits_;
    std::set<std::string> started_;
};

}  // namespace

FileChange fold_migrator(const FilePtr& config, const FilePtr& migrator,
                         const BuildSettings& settings) {
    return Folder(config, migrator, settings).run();
}

}  // namespace varsolve
