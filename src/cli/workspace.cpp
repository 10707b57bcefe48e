#include "cli/workspace.hpp"

#include <mutex>

#include "feedstock/inputs.hpp"
#include "feedstock/pinning.hpp"
#include "feedstock/pinning_history.hpp"
#include "feedstock/search.hpp"
#include "feedstock/surroundings.hpp"

namespace varsolve {
namespace {

Inputs options_of(const Call& call) {
    Inputs options;
    if (const auto text = call.value("--emulate")) options.profile = profile_option(*text);
    for (const std::string& text : call.values("--platform")) {
        add_once(options.platforms, platform_option(text));
    }
    for (const std::string& path : call.values("--variant-config")) {
        options.extra_configs.push_back(read_source(path));
    }
    for (const std::string& path : call.values("--exclusive-config")) {
        options.exclusive_configs.push_back(read_source(path));
    }
    for (const std::string& text : call.values("--env")) {
        const std::size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw bad_call(fmt::format("--env takes NAME=VALUE, not `{}`", text));
        }
        options.environment[text.substr(0, equals)] = text.substr(equals + 1);
    }
    return options;
}

/// Reads each pinning once. The last ones are never freed: taking their parses apart just before
/// the program ends would cost a twentieth of a render.
std::shared_ptr<const Pinning> pinning_at(const fs::path& place, const fs::path& shown = {}) {
    static std::mutex mutex;
    static auto& pinnings = *new std::map<std::string, std::shared_ptr<const Pinning>>;
    const std::lock_guard lock(mutex);
    // Each feedstock of a fleet may bring a pinning of its own.
    constexpr std::size_t kKept = 16;
    if (pinnings.size() > kKept) pinnings.clear();
    auto& pinning = pinnings[place.string()];
    if (!pinning) pinning = load_pinning(place, shown);
    return pinning;
}

/// Nor is the last recipe, for the same reason.
void keep_until_exit(FilePtr recipe) {
    static std::mutex mutex;
    static auto& last = *new FilePtr;
    const std::lock_guard lock(mutex);
    std::swap(last, recipe);
}

/// One that the call names, which alone may be a revision of a repository.
std::shared_ptr<const Pinning> typed_pinning(const std::string& name) {
    if (pinning_config_in(name)) return pinning_at(name);
    return load_named_pinning(name);
}

std::shared_ptr<const Pinning> trusted_pinning(const Feedstock& feedstock, const fs::path& place) {
    const fs::path copy = feedstock.trusted(place);
    if (copy == place) return pinning_at(place);
    return pinning_at(copy, feedstock.base->name_of_copy(place, copy));
}

Error no_pinning() {
    return bad_call("conda-forge's global pinning is needed, and none was found",
                    "run `varsolve pinning update`, install conda-forge-pinning into the active "
                    "conda environment, or name one with --pinning DIR");
}

/// Messages quote a pinning's lines, so an untrusted feedstock must not pass off any other file of
/// this machine as one.
void check_configured_pinning(const Pinning& pinning, const Settings& settings,
                              const std::string& folder) {
    const fs::path root = fs::canonical(folder);
    std::vector<FilePtr> files = pinning.migrators;
    files.push_back(pinning.config);
    for (const FilePtr& file : files) {
        const fs::path real = fs::canonical(file->path());
        if (std::ranges::mismatch(root, real).in1 == root.end() ||
            real.filename() == "conda_build_config.yaml" ||
            real.parent_path().filename() == "migrations") {
            continue;
        }
        throw bad_call(fmt::format("{} is outside the feedstock, and is not named as a pinning's "
                                   "files are",
                                   file->path()),
                       "pass it with --pinning if you mean it", Span{settings.file.get()});
    }
}

RuleSet with_call_rules(const Call& call, std::vector<FilePtr> files) {
    bool builtin = true;
    for (const std::string& path : call.values("--rules")) {
        if (path == "none") {
            builtin = false;
        } else {
            files.push_back(read_source(path));
        }
    }
    return builtin ? RuleSet(files) : RuleSet::without_builtin(files);
}

}  // namespace

Flag rules_flag() {
    return {"--rules", "FILE", "More compatibility rules; `none` drops the built-in ones.", true};
}

Flags settings_flag() {
    return {{"--settings-from", "REV|./DIR",
             "Take .varsolve.yaml, the files that it names and `# varsolve:` comments from this "
             "base, so that a change cannot switch off its own check; `none` takes none."}};
}

bool reads_bare(const Call& call) {
    return call.has("--bare") || call.value("--pinning") == "none";
}

FeedstockPlace place_named(const Call& call, const std::string& operand) {
    return locate_feedstock(operand, reads_bare(call));
}

Flags common_flags() {
    return {
        {"--pinning", "DIR|FILE",
         "The global pinning, also as REPO@REV or REPO@DATE from git, or `none` for a bare recipe. "
         "By default: the one in .varsolve.yaml, "
         "or for a feedstock the newest of those in the active conda prefix and in the caches."},
        {"--bare", "", "Read a feedstock's recipe folder by itself, as a bare recipe."},
        {"--platform", "SUBDIR", "Only this platform, such as linux-64.", true},
        {"--emulate", "VERSION", "The conda-smithy to agree with: 3.57, or by default 2026.8."},
        {"--variant-config,-m", "FILE", "A variant file to apply after the recipe's own.", true},
        {"--exclusive-config,-e", "FILE",
         "A variant file to apply before a bare recipe's own, in place of those in the home and "
         "the current folder.",
         true},
        {"--env", "NAME=VALUE", "An environment variable for the recipe and selectors.", true},
        rules_flag(),
        {"--channel", "NAME|DIR|URL", "A channel, or an index file, to ask.", true},
        {"--as-of", "DATE", "Hide packages built after this ISO date or time, in UTC."},
        {"--offline", "", "Take a channel's URL from the cache only."},
    };
}

Inputs with_options_of(const Inputs& other, Inputs inputs) {
    inputs.extra_configs = other.extra_configs;
    inputs.exclusive_configs = other.exclusive_configs;
    inputs.pinning = other.pinning;
    inputs.profile = other.profile;
    inputs.platforms = other.platforms;
    inputs.environment = other.environment;
    return inputs;
}

Workspace::Workspace(const Call& call) : call_(call), options_(options_of(call)) {
    const auto named = call.value("--pinning");
    if (!named) installed_pinning_ = find_installed_pinning();
    if (named && named != "none") options_.pinning = typed_pinning(*named);
}

FeedstockPlace Workspace::place() const {
    FeedstockPlace place =
        place_named(call_, call_.operands.empty() ? "." : call_.operands.front());
    if (looks_like_feedstock(place.root)) return place;
    const Strings found = search_for_recipes(place.root).folders;
    if (found.size() < 2) return found.empty() ? place : place_named(call_, found.front());
    throw bad_call(fmt::format("{} holds {}, and this command takes one", place.root,
                               counted(found.size(), "recipe")),
                   "name one of " + join_few(found));
}

Feedstock Workspace::open(const FeedstockPlace& place) { return open(DiskTree(place.root), place); }

Feedstock Workspace::open(const Tree& tree, const FeedstockPlace& place) {
    try {
        Feedstock feedstock{with_options_of(options_, load_feedstock_at(tree, place))};
        if (const auto base = call_.value("--settings-from")) {
            feedstock.base = std::make_shared<TrustedBase>(*base, place.root);
            feedstock.settings = feedstock.base->settings_for(tree, feedstock.inputs);
        } else {
            feedstock.settings = load_settings(tree);
        }
        feedstock.inputs.pinning = pinning_for(feedstock);
        if (!feedstock.inputs.pinning && !feedstock.inputs.is_bare()) throw no_pinning();
        if (!feedstock.inputs.is_bare() && call_.has("--exclusive-config"))
            throw bad_call("-e is for a bare recipe", "a feedstock has the pinning in its place");
        add_surroundings(feedstock.inputs, tree);
        keep_until_exit(feedstock.inputs.recipe);
        return feedstock;
    } catch (Error& error) {
        error.finding().feedstock = place.root;
        throw;
    }
}

Inputs Workspace::without_feedstock(const std::string& operand) {
    Feedstock first{{.root = place_named(call_, operand).root}};
    if (!call_.has("--pinning") && fs::is_directory(first.inputs.root)) {
        first.settings = load_settings(DiskTree(first.inputs.root));
    }
    Inputs inputs = options_;
    inputs.pinning = pinning_for(first);
    if (!inputs.pinning) throw no_pinning();
    return inputs;
}

std::shared_ptr<const Pinning> Workspace::pinning_for(const Feedstock& feedstock) {
    if (const auto named = call_.value("--pinning")) {
        const bool is_on_disk = feedstock.base && named != "none" && pinning_config_in(*named);
        return is_on_disk ? trusted_pinning(feedstock, *named) : options_.pinning;
    }
    const Settings& settings = feedstock.settings;
    // No build tool looks for a pinning.
    if (!settings.pinning && feedstock.inputs.recipe && feedstock.inputs.is_bare() &&
        !call_.has("--bare"))
        return nullptr;
    if (!settings.pinning) return installed_pinning_ ? pinning_at(*installed_pinning_) : nullptr;
    if (settings.pinning == "none") return nullptr;
    const std::string& folder = feedstock.inputs.root;
    auto pinning =
        trusted_pinning(feedstock, (fs::path(folder) / *settings.pinning).lexically_normal());
    if (!feedstock.base) check_configured_pinning(*pinning, settings, folder);
    return pinning;
}

RuleSet rules_for(const Call& call) { return with_call_rules(call, {}); }

RuleSet rules_for(const Call& call, const Feedstock& feedstock) {
    std::vector<FilePtr> files;
    for (const std::string& path : feedstock.settings.rule_files) {
        // The settings may come from a pull request, so they cannot name a file outside it.
        files.push_back(feedstock.base ? feedstock.base->read(path)
                                       : DiskTree(feedstock.inputs.root).read(path));
        if (files.back()) continue;
        throw bad_call(fmt::format("the rules file {} does not exist", path),
                       "its path starts at the feedstock's root",
                       Span{feedstock.settings.file.get(), 0});
    }
    return with_call_rules(call, std::move(files));
}

}  // namespace varsolve
