#include "compare/pinning_review.hpp"

#include "compare/impact.hpp"
#include "compare/pinning_lint.hpp"
#include "lint/finding_counts.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

/// Every text in the node, with each key of a mapping before its values.
Strings texts_below(const YamlNode& node) {
    Strings all;
    if (node.is_scalar()) all.emplace_back(trim(node.text));
    for (const YamlPtr& item : node.items) append(all, texts_below(*item));
    for (const auto& [key, value] : node.pairs)
        all.push_back(fmt::format("{}: {}", key->text, join(texts_below(*value), ", ")));
    return all;
}

std::map<std::string, KeyChange> changed_fields(const SourceFile& before, const SourceFile& after) {
    std::map<std::string, KeyChange> fields;
    for (const auto& [file, side] :
         {std::pair(&before, &KeyChange::from), std::pair(&after, &KeyChange::to)}) {
        const YamlNode& root = AsWritten::of(*file).root();
        fields["migrator_ts"].*side = texts_below(root["migrator_ts"]);
        for (const auto& [key, value] : root["__migrator"].pairs)
            fields[key->text].*side = texts_below(*value);
    }
    std::erase_if(fields, [](const auto& field) { return field.second.from == field.second.to; });
    return fields;
}

bool is_paused(const SourceFile& migrator) {
    return is_one_of(to_lower(AsWritten::of(migrator).root()["__migrator"]["paused"].text),
                     {"true", "yes", "on"});
}

class PinningReviewer {
public:
    PinningReviewer(const std::shared_ptr<const Pinning>& base, const Inputs& options,
                    const RuleSet& rules)
        : old_(*base), new_(*options.pinning), before_(options), after_(options), rules_(rules) {
        before_.pinning = base;
        std::vector<FilePtr> files{old_.config, new_.config};
        append(files, old_.migrators);
        append(files, new_.migrators);
        settings_ = all_build_settings(options, files);
    }

    PinningReview run() {
        for (const BuildSetting& setting : settings_) {
            if (setting.is_usual) add_once(review_.platforms, setting.platform.str());
        }
        review_.is_config_edited = old_.config->text() != new_.config->text();
        std::set<std::string_view> names;
        for (const Pinning* pinning : {&old_, &new_}) {
            for (const FilePtr& file : pinning->migrators) names.insert(file->name());
        }
        for (const std::string_view name : names)
            compare_migrator(open_migrator(old_, name), open_migrator(new_, name));
        if (!review_.is_config_edited && review_.migrators.empty()) return std::move(review_);

        PinComparison config = compare_pins({old_.config}, {new_.config}, settings_);
        if (config.compared == 0 && config.failures.empty()) throw_failure_of_base();
        review_.pins = std::move(config.changes);
        add_findings(new_findings(lint_pinning(after_, rules_), lint_pinning(before_, rules_)));
        add_failures(std::move(config.failures));
        for (const MigratorChange& change : review_.migrators) {
            if (change.after && config.compared > 0) try_with_others(change);
        }
        std::ranges::stable_sort(review_.findings, std::greater{}, &Finding::severity);
        return std::move(review_);
    }

private:
    void throw_failure_of_base() const {
        try {
            settings_.at(0).spec_of(*old_.config);
        } catch (Error& error) {
            error.finding().notes.emplace_back("the base pinning fails, so nothing was compared");
            throw;
        }
    }

    /// The migrator on top of those that a feedstock gets first.
    static std::vector<FilePtr> after_awaited(const Pinning& pinning, const FilePtr& migrator) {
        std::vector<FilePtr> files;
        const YamlNode& fields = AsWritten::of(*migrator).root()["__migrator"];
        for (const YamlNode* name : fields["wait_for_migrators"].as_list()) {
            const FilePtr open = open_migrator(pinning, name->text + ".yaml");
            if (open && open->name() != migrator->name()) add_once(files, open);
        }
        files.push_back(migrator);
        return files;
    }

    void compare_migrator(const FilePtr& before, const FilePtr& after) {
        if (before && after && before->text() == after->text()) return;
        MigratorChange& change = review_.migrators.emplace_back(MigratorChange{before, after});
        if (!after) return compare_deleted(change);
        const MigratedPinning taken{new_.config, after_awaited(new_, after)};
        MigratedPinning earlier = taken;
        earlier.migrators.back() = before;
        std::erase(earlier.migrators, nullptr);
        change.pins = compare_pins(earlier, taken, settings_).changes;
        if (before) change.fields = changed_fields(*before, *after);
        change.is_started = !is_paused(*after) && (!before || is_paused(*before) ||
                                                   change.fields.contains("migration_number"));
        if (auto finding = edited_timestamp(old_, *after)) review_.findings.push_back(*finding);
    }

    void compare_deleted(MigratorChange& change) {
        const std::set<std::string> keys = keys_of_migrator(*change.before);
        const MigratedPinning without{new_.config};
        change.pins = compare_pins({old_.config, {change.before}}, without, settings_, keys,
                                   RowOrder::Ignored)
                          .changes;
        // Where the config has moved past the migrator, nothing of it is missed.
        const PinComparison missed = compare_pins(without, {new_.config, {change.before}},
                                                  settings_, keys, RowOrder::Ignored);
        Strings lost;
        const PinChange* first = nullptr;
        for (const PinChange& pin : change.pins) {
            if (missed.failures.empty() &&
                std::ranges::count(missed.changes, pin.key, &PinChange::key) == 0)
                continue;
            add_once(lost, pin.key);
            if (first == nullptr) first = &pin;
        }
        if (lost.empty()) {
            const auto doubt = line_never_compared({old_.config, {change.before}}, settings_);
            change.is_folded_in = !doubt;
            if (doubt) review_.findings.push_back(*doubt);
            return;
        }
        change.is_folded_in = false;
        const std::string_view name = change.before->name();
        const auto& written = AsWritten::of(*change.before).definitions(first->key);
        review_.findings.push_back(
            {.rule = "migrator-not-folded-in",
             .severity = Severity::Warning,
             .message = fmt::format("{} is deleted and not folded in, so a feedstock that has it "
                                    "loses its {} at the next rerender",
                                    name, join_few(lost)),
             .where = written.empty() ? Span{change.before.get()} : written.front()->key->span,
             .notes = {fmt::format("on {}, {}", first->platforms.front(),
                                   describe_change(first->key, first->values)),
                       "if the migration is finished, and not called off, restore the file and run "
                       "`varsolve migrate close`"},
             .subject = std::string(name)});
    }

    void try_with_others(const MigratorChange& change) {
        add_findings(new_findings(review_migrator(change.after, after_, rules_).findings,
                                  change.before
                                      ? review_migrator(change.before, before_, rules_).findings
                                      : std::vector<Finding>{}));
    }

    void add_findings(std::vector<Finding> findings) {
        for (Finding& finding : findings) {
            const auto is_same = [&](const Finding& known) { return known.reads_like(finding); };
            if (std::ranges::none_of(review_.findings, is_same))
                review_.findings.push_back(std::move(finding));
        }
    }

    /// Lint sees a recipe with CUDA and the default os_version. These are of the other settings.
    void add_failures(std::vector<Finding> failures) {
        std::erase_if(failures, [&](const Finding& failure) {
            return std::ranges::count(review_.findings, failure.rule, &Finding::rule) > 0;
        });
        add_findings(std::move(failures));
    }

    const Pinning& old_;
    const Pinning& new_;
    Inputs before_;
    const Inputs& after_;
    const RuleSet& rules_;
    BuildSettings settings_;
    PinningReview review_;
};

}  // namespace

PinningReview review_pinning(const std::shared_ptr<const Pinning>& base, const Inputs& options,
                             const RuleSet& rules) {
    return PinningReviewer(base, options, rules).run();
}

}  // namespace varsolve
