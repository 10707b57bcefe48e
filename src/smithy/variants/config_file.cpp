#include "smithy/variants/config_file.hpp"

#include "base/work_meter.hpp"
#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/cache.hpp"
#include "syntax/yaml/python_readers.hpp"

namespace varsolve {
namespace {

class ParsedConfigs {
public:
    explicit ParsedConfigs(const SourceFile& file) : file_(file) {}

    ConfigPtr get(ConfigSyntax syntax, const Names& names) {
        const auto& text = file_.attached<SelectedText>();
        const SelectedText::Outcome outcome = text.evaluate(names);

        auto& yaml = file_.attached<YamlCache>();
        const std::lock_guard lock(mutex_);
        ConfigPtr& config = configs_[{syntax, outcome}];
        if (config) return config;
        Decisions decisions = lists_read_as_selectors(file_);
        record_false_selectors(file_, outcome, decisions);
        const MappedText selected = text.apply(outcome);
        const YamlPtr root = yaml.parse(selected);
        refuse_tabs(selected, file_, PythonYaml::PyYaml);
        entries_.resize(file_.lines().size() + 1);
        return config = read_config(*root, file_, syntax, std::move(decisions), &entries_);
    }

private:
    const SourceFile& file_;
    std::mutex mutex_;
    std::map<std::pair<ConfigSyntax, SelectedText::Outcome>, ConfigPtr> configs_;
    EntriesByLine entries_;
};

/// A whole fleet reads the pinning's files in the same few settings.
class ConfigsBySetting {
public:
    explicit ConfigsBySetting(const SourceFile& file) : file_(file) {}

    ConfigPtr get(ConfigSyntax syntax, const Platform& platform, const Environment& environment) {
        constexpr std::size_t kKept = 512;
        const std::lock_guard lock(mutex_);
        const std::string subdir = platform.str();
        if (const auto found = known_.find(std::tie(syntax, subdir, environment));
            found != known_.end()) {
            WorkMeter::spend(found->second.steps, {&file_});
            return found->second.config;
        }
        const std::size_t start = WorkMeter::total();
        ConfigPtr config = parse_config(file_, syntax, SelectorNames(platform, environment));
        if (known_.size() == kKept) known_.clear();
        known_[{syntax, subdir, environment}] = {config, WorkMeter::total() - start};
        return config;
    }

private:
    struct Known {
        ConfigPtr config;
        /// What its selectors cost, as WorkMeter counts.
        std::size_t steps = 0;
    };

    const SourceFile& file_;
    std::mutex mutex_;
    std::map<std::tuple<ConfigSyntax, std::string, Environment>, Known, std::less<>> known_;
};

}  // namespace

ConfigPtr parse_config(const SourceFile& file, ConfigSyntax syntax, const Platform& platform,
                       const Environment& environment) {
    if (file.owner() != Owner::Pinning)
        return parse_config(file, syntax, SelectorNames(platform, environment));
    return file.attached<ConfigsBySetting>().get(syntax, platform, environment);
}

const Entry* MigratorDirectives::ordering_of(std::string_view key) const {
    const auto found = std::ranges::find(ordering, key, &Entry::key);
    return found != ordering.end() ? &*found : nullptr;
}

const EntryPtr& ConfigFile::find(std::string_view key) const {
    static const EntryPtr none;
    const auto found = by_key.find(key);
    return found != by_key.end() ? found->second : none;
}

ConfigPtr parse_config(const SourceFile& file, ConfigSyntax syntax, const Names& names) {
    if (syntax != ConfigSyntax::VariantsYaml)
        return file.attached<ParsedConfigs>().get(syntax, names);
    Decisions decisions;
    const YamlPtr root = resolve_conditions(file, names, decisions);
    return read_config(*root, file, syntax, std::move(decisions));
}

}  // namespace varsolve
