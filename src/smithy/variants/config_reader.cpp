#include "smithy/variants/config_file.hpp"

#include "base/error.hpp"
#include "base/limits.hpp"
#include "syntax/template/operators.hpp"

namespace varsolve {
namespace {

/// Whether conda-build drops a key with this value.
bool is_empty_value(const YamlNode& node) {
    return node.text.empty() && node.items.empty() &&
           std::ranges::all_of(node.pairs,
                               [](const auto& pair) { return is_empty_value(*pair.value); });
}

bool may_repeat_keys(const YamlNode& root) {
    std::vector<std::size_t> hashes;
    hashes.reserve(root.pairs.size());
    for (const auto& pair : root.pairs) hashes.push_back(std::hash<std::string>()(pair.key->text));
    std::ranges::sort(hashes);
    return std::ranges::adjacent_find(hashes) != hashes.end();
}

class ConfigReader {
public:
    ConfigReader(const SourceFile& file, ConfigSyntax syntax, Decisions decisions,
                 EntriesByLine* known)
        : syntax_(syntax), known_(known) {
        config_->source = &file;
        config_->decisions = std::move(decisions);
    }

    ConfigPtr read(const YamlNode& root) {
        if (!root.is_mapping() && !is_empty_value(root)) {
            throw invalid("invalid-config", root.span, "a variant file must be a mapping",
                          root.advice_or("write each key with its list of values below it"));
        }
        check_limit(root.pairs.size(), limits::kVariantKeys, "keys", root.span);
        std::unordered_map<std::string_view, const YamlNode::Pair*> last;
        if (may_repeat_keys(root)) {
            for (const auto& pair : root.pairs) last[pair.key->text] = &pair;
        }
        config_->by_key.reserve(root.pairs.size());
        config_->entries.reserve(root.pairs.size());
        for (const auto& pair : root.pairs) {
            if (last.empty() || last[pair.key->text] == &pair) {
                add(pair);
            } else if (syntax_ == ConfigSyntax::VariantsYaml) {
                throw invalid(
                    "repeated-key", last[pair.key->text]->key->span,
                    fmt::format("{} is defined twice, which variants.yaml forbids", pair.key->text),
                    "merge the two lists")
                    .blaming(pair.key->span, "first defined here");
            } else {
                record_redefinition(pair, last[pair.key->text]->key->span);
            }
        }
        return config_;
    }

private:
    void record_redefinition(const YamlNode::Pair& pair, Span last) {
        const Entry& earlier =
            *config_->redefined.emplace_back(std::make_shared<Entry>(entry(pair)));
        for (std::size_t i = 0; i < earlier.values.size(); ++i)
            config_->decisions.push_back(
                Decision::about(earlier, i, Decision::Cause::Redefined, last));
    }

    void add(const YamlNode::Pair& pair) {
        const std::string_view key = pair.key->text;
        const YamlNode& value = *pair.value;
        if (is_empty_value(value)) return;
        if (key == "zip_keys") {
            read_zip_keys(value);
        } else if (key == "pin_run_as_build") {
            read_pins(value);
        } else if (key == "__migrator" && syntax_ == ConfigSyntax::Migrator) {
            read_directives(value);
        } else if (key == "migrator_ts" && syntax_ == ConfigSyntax::Migrator) {
            const auto timestamp = to_float(value.text);
            if (!timestamp) {
                throw invalid("invalid-migrator", value.span, "migrator_ts is not a number",
                              "write the time in seconds since 1970");
            }
            config_->migrator.timestamp = *timestamp;
        } else {
            const EntryPtr& added = config_->entries.emplace_back(shared_entry(pair));
            config_->by_key.emplace(added->key, added);
        }
    }

    Cell cell(const YamlNode& node) const {
        check_limit(node.text.size(), limits::kValueBytes, "bytes in a value", node.span);
        if (syntax_ == ConfigSyntax::VariantsYaml && !node.quoted) {
            if (const auto number = parse_integer(node.text))
                return {std::to_string(*number), node.span, Cell::Type::Integer};
            if (is_one_of(node.text, {"true", "True", "TRUE"}))
                return {"True", node.span, Cell::Type::Boolean};
            if (is_one_of(node.text, {"false", "False", "FALSE"}))
                return {"False", node.span, Cell::Type::Boolean};
        }
        return {node.text, node.span};
    }

    /// conda-build takes a mapping for the list of its keys, and an inner list for its first item.
    Cells cells(const YamlNode& node) const {
        Cells result;
        for (const auto& pair : node.pairs) result.push_back(cell(*pair.key));
        if (node.is_mapping() || is_empty_value(node)) return result;
        if (!node.is_sequence()) return {cell(node)};
        result.reserve(node.items.size());
        for (const YamlPtr& item : node.items) {
            const YamlNode& first = item->items.empty() ? *item : *item->items[0];
            result.push_back(cell(first));
            if (first.is_mapping() || first.is_sequence())
                result.back().type = Cell::Type::Structure;
        }
        return result;
    }

    Entry entry(const YamlNode::Pair& pair) const {
        return {pair.key->text, pair.key->span, cells(*pair.value), !pair.value->is_sequence()};
    }

    /// Platforms share most of a pinning, and YamlCache gives them the same nodes for that.
    EntryPtr shared_entry(const YamlNode::Pair& pair) const {
        if (known_ == nullptr) return std::make_shared<Entry>(entry(pair));
        auto& [value, made] = known_->at(pair.key->span.line);
        if (value != pair.value || made->span != pair.key->span) {
            made = std::make_shared<Entry>(entry(pair));
            value = pair.value;
        }
        return made;
    }

    void read_zip_keys(const YamlNode& node) {
        std::size_t zipped = 0;
        for (const YamlPtr& item : node.items)
            zipped += std::max<std::size_t>(item->items.size(), 1);
        check_limit(zipped, limits::kZippedKeys, "zipped keys", node.span);
        const auto is_group = [](const YamlPtr& item) { return item->is_sequence(); };
        const bool migrator = syntax_ == ConfigSyntax::Migrator;
        if (node.is_sequence() && std::ranges::all_of(node.items, [](const YamlPtr& item) {
                return is_empty_value(*item);
            }))
            return;
        if (node.is_sequence() && !migrator && std::ranges::none_of(node.items, is_group)) {
            config_->zip_groups.push_back({cells(node)});
            return;
        }
        for (const YamlNode* group : node.as_list()) {
            if (is_empty_value(*group) && (migrator || group->is_sequence())) continue;
            if (!group->is_sequence() || std::ranges::any_of(group->items, is_group)) {
                throw invalid(
                    "invalid-config", group->span, "zip_keys must be a list of lists of keys",
                    "if selectors leave a group empty, give its own `-` line a selector too");
            }
            config_->zip_groups.push_back({cells(*group)});
        }
    }

    void read_pins(const YamlNode& node) {
        if (!node.is_mapping()) {
            throw invalid("invalid-config", node.span,
                          "pin_run_as_build must map packages to their pins",
                          node.advice_or("write, for example, `zlib: {max_pin: x.x}` below it"));
        }
        for (const auto& [package, pins] : node.pairs) {
            auto& slot = config_->pin_run_as_build[package->text] = {};
            if (pins->is_scalar()) slot[""] = pins->text;
            for (const auto& [name, pattern] : pins->pairs) {
                if (!pattern->text.empty()) slot[name->text] = pattern->text;
            }
            if (slot.empty()) config_->pin_run_as_build.erase(package->text);
        }
    }

    void read_directives(const YamlNode& node) {
        MigratorDirectives& directives = config_->migrator;
        if (!is_empty_value(node["operation"])) directives.operation = cell(node["operation"]);
        directives.primary_keys = cells(node["primary_key"]);
        directives.additional_zip_keys = cells(node["additional_zip_keys"]);
        if (directives.operation &&
            (!node["primary_key"].is_scalar() || directives.primary_keys.empty())) {
            throw invalid(
                "invalid-migrator", directives.operation->span,
                fmt::format("the operation {} needs one primary_key", directives.operation->text),
                "add `primary_key: KEY` beside it");
        }
        for (const auto& pair : node["ordering"].pairs) {
            if (&pair == node["ordering"].find_pair(pair.key->text) &&
                !is_empty_value(*pair.value)) {
                directives.ordering.push_back(entry(pair));
            }
        }
    }

    ConfigSyntax syntax_;
    EntriesByLine* known_;
    std::shared_ptr<ConfigFile> config_ = std::make_shared<ConfigFile>();
};

}  // namespace

ConfigPtr read_config(const YamlNode& root, const SourceFile& file, ConfigSyntax syntax,
                      Decisions decisions, EntriesByLine* known) {
    return ConfigReader(file, syntax, std::move(decisions), known).read(root);
}

}  // namespace varsolve
