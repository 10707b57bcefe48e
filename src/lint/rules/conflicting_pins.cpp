#include "index/cuda_catalog.hpp"
#include "index/release.hpp"
#include "lint/rule.hpp"
#include "lint/scripts/settings.hpp"
#include "solve/facts.hpp"
#include "solve/job_rows.hpp"

namespace varsolve::rules::conflicting_pins {

struct LibraryPin {
    /// The package, key or variable, and its version as it is written.
    std::string name;
    std::string written;
    Span span;
    VersionSpec admits;
};

using LibraryPins = std::vector<LibraryPin>;

/// What a pin admits, in conda's spelling. Empty for a label such as "dev".
std::string admitted_versions(std::string_view pin) {
    // Providers differ in the parts after the release, so `==2.8.4` must admit 2.8.4.1.
    const auto release =
        Release::parse(pin.substr(std::min(pin.find_first_not_of('='), pin.size())));
    if (release) return release->version.str() + ".*";
    return std::string(first_word(completed_pin(pin).value_or("")));
}

/// Two ranges that meet do so at a bound of either, or just above one.
bool share_a_version(const VersionSpec& left, const VersionSpec& right) {
    std::string bounds = "0 " + left.str() + " " + right.str();
    std::ranges::replace_if(
        bounds, [](char c) { return !is_word(c) && c != '.'; }, ' ');
    for (std::string_view bound : split_words(bounds)) {
        if (bound.ends_with('.')) bound.remove_suffix(1);
        for (const char* above : {"", ".0.0.0.0.1"}) {
            const auto version = Version::parse(std::string(bound) + above);
            if (version && left.matches(*version) && right.matches(*version)) return true;
        }
    }
    return false;
}

class PinCollector {
public:
    PinCollector(const RenderedPlatform& platform, const Library& library)
        : platform_(platform), library_(library) {
        for (const std::string& variable : library.variables) {
            keys_.insert(keys_.end(), {variable, to_upper(variable)});
        }
        script_names_ = keys_;
        for (const auto& entry : library.packages) {
            for (const std::string& name : entry.second) add_once(script_names_, name);
        }
        Strings settings;
        for (const std::string& name : script_names_) {
            settings.insert(settings.end(), {name + "=", to_upper(name) + ":"});
        }
        in_scripts_ = scripts_mention(platform.inputs, settings);
    }

    void add_pins(LibraryPins& pins, const Build& build, const Row& row) const {
        for (const std::string& key : keys_) add_key_pin(pins, key, build, row);
        for (const Requirement& requirement : build.requirements) {
            if (!library_.is_packaged_as(requirement.name)) continue;
            add_pin(pins, requirement.name,
                    {{requirement.constraint, requirement.constraint_span}});
        }
        if (!in_scripts_) return;
        const auto cuda = find_fact(kCudaFact, row, platform_.render.platform, platform_.rules);
        for (const ScriptSetting& setting :
             script_settings(script_names_, platform_, build, row, cuda ? cuda->key : "")) {
            // A switch such as NCCL=1 is no version.
            if (has_text(setting.value, "."))
                add_pin(pins, setting.name, {{setting.value, setting.span}});
        }
    }

private:
    /// One pin that admits any of `values`.
    static void add_pin(LibraryPins& pins, const std::string& name, const Cells& values) {
        Strings admitted;
        for (const Cell& value : values) admitted.push_back(admitted_versions(value.text));
        const auto spec = VersionSpec::parse(join(admitted, "|"));
        const auto is_same = [&](const LibraryPin& pin) { return pin.admits.str() == spec->str(); };
        if (!spec || std::ranges::any_of(pins, is_same)) return;
        pins.push_back({name, join(texts(values), " or "), values.front().span, *spec});
    }

    /// A key counts where the build uses it, and where the feedstock sets it to no effect.
    void add_key_pin(LibraryPins& pins, const std::string& key, const Build& build,
                     const Row& row) const {
        const Entry* entry = platform_.spec().find(key);
        if (entry == nullptr) return;
        if (build.uses(key) && row.contains(key)) {
            if (!only_feeds_a_constraint(key, build)) add_pin(pins, key, {*row.at(key)});
            return;
        }
        const SourceFile* file = entry->span.file;
        const Inputs& inputs = platform_.inputs;
        const auto uses = [&](const Build& other) { return other.uses(key); };
        if (file != nullptr &&
            (file == inputs.local_config.get() || file == inputs.variants_yaml.get()) &&
            std::ranges::none_of(platform_.render.recipe.builds, uses)) {
            add_pin(pins, key, entry->values);
        }
    }

    /// As in `nccl >={{ nccl }}`, where the requirement is the pin and the key is only its bound.
    bool only_feeds_a_constraint(const std::string& key, const Build& build) const {
        bool feeds = false;
        for (const Requirement& requirement : build.requirements) {
            if (!library_.is_packaged_as(requirement.name)) continue;
            const bool installed = requirement.section != Requirement::Section::Run;
            if (requirement.constraint.empty() && installed && requirement.key() == key)
                return false;
            const std::string_view line = requirement.span.whole_line().text();
            feeds = feeds || (!requirement.constraint.empty() && has_text(line, key));
        }
        return feeds;
    }

    const RenderedPlatform& platform_;
    const Library& library_;
    Strings keys_;
    Strings script_names_;
    bool in_scripts_ = false;
};

void check_pins(const RenderedPlatform& platform, const Library& library, const LibraryPins& pins) {
    for (auto second = pins.begin(); second != pins.end(); ++second) {
        const auto first = std::find_if(pins.begin(), second, [&](const LibraryPin& pin) {
            return !share_a_version(pin.admits, second->admits);
        });
        if (first == second) continue;
        Fault& fault = platform.report(first->name + " and " + second->name, second->span,
                                       fmt::format("{} is pinned to both {} and {} for one job",
                                                   library.name, first->written, second->written));
        fault.culprits = {second->span, first->span};
        fault.notes = {
            fmt::format("the other pin is {} at {}", first->name, first->span.str()),
            "no version suits both: state it in one place, and refer to that in the other"};
    }
}

void check_platform(const RenderedPlatform& platform) {
    const PlatformMatrix& render = platform.render;
    if (render.jobs.empty()) return;
    for (const Library& library : CudaCatalog::get().libraries) {
        if (!scripts_mention(platform.inputs, {library.name})) continue;
        const PinCollector collector(platform, library);
        for (const Job& job : render.jobs) {
            // Outputs that get the same values are built together.
            std::vector<std::pair<Row, LibraryPins>> groups;
            for (const Build* build : render.builds_of(job)) {
                const Row row = row_of_build(job, *build, *render.space);
                auto group = std::ranges::find(groups, row, &decltype(groups)::value_type::first);
                if (group == groups.end()) group = groups.emplace(group, row, LibraryPins{});
                collector.add_pins(group->second, *build, row);
            }
            for (const auto& group : groups) check_pins(platform, library, group.second);
        }
    }
}

extern const Rule rule{.name = "conflicting-pins",
                       .severity = Severity::Warning,
                       .summary = "Two places pin NCCL for one job, and no version suits both.",
                       .page = R"(
Then one pin has no effect, or the package does not install: for example, 2.8.4.1 in `host` with
`>=2.9` in `run`. The places are variant keys, requirements, and lines of scripts such as
`NCCL_VERSION=2.19.3` or `apt-get install libnccl2=...`.

State the version once and refer to it, as in `nccl >={{ nccl }}`.)",
                       .check_platform = check_platform};

}  // namespace varsolve::rules::conflicting_pins
