#include "compare/reach.hpp"

#include "compare/build_settings.hpp"
#include "smithy/jobs/collapse.hpp"
#include "smithy/readable.hpp"
#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

using KeyNames = std::set<std::string>;

std::string spelled_as_key(std::string text) {
    for (char& c : text) {
        if (c == '-' || c == '.') c = '_';
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return text;
}

/// Whether a render reads the key although no file of the feedstock names it. Those in capitals are
/// variables of the build, and the last three are what `compiler()` returns.
bool is_read_unnamed(const std::string& key) {
    return is_always_kept(key) || key != to_lower(key) || key.starts_with("cdt_") ||
           is_one_of(key, {"python", "numpy", "perl", "lua", "r_base", "target_platform",
                           "github_actions_labels", "extend_keys", "ignore_build_only_deps"}) ||
           std::ranges::any_of(Strings{"_compiler", "_stdlib", "_linux_", "_osx_", "_win_"},
                               [&](const std::string& part) { return has_text(key, part); });
}

void add_differing_keys(const VariantSpec& one, const VariantSpec& other, KeyNames& keys) {
    for (const Entry* entry : one.entries()) {
        const Entry* twin = other.find(entry->key);
        if (twin == nullptr || twin->scalar != entry->scalar ||
            !std::ranges::equal(entry->values, twin->values, [](const Cell& a, const Cell& b) {
                return a.text == b.text && a.type == b.type;
            }))
            keys.insert(entry->key);
    }
    for (const ZipGroup& group : one.zip_groups) {
        const Strings own = texts(group.keys);
        if (!own.empty() && own != other.zip_of(own.front())) keys.insert(own.begin(), own.end());
    }
    one.pin_run_as_build.visit([&](const std::string& package, const auto& pins) {
        const auto* twin = other.pin_run_as_build.find(package);
        if (twin == nullptr || *twin != pins) keys.insert(key_of_package(package));
    });
}

/// False if the migrator reorders or widens zips, which may be anybody's.
bool add_migrator_keys(const ConfigFile& migrator, KeyNames& keys) {
    for (const EntryPtr& entry : migrator.entries) keys.insert(entry->key);
    for (const Entry& ordering : migrator.migrator.ordering) keys.insert(ordering.key);
    for (const auto& [package, pins] : migrator.pin_run_as_build)
        keys.insert(key_of_package(package));
    return migrator.zip_groups.empty() && migrator.migrator.additional_zip_keys.empty();
}

/// Whether the text after `environ` is anything but a lookup of a name in quotes.
bool computes_variable(std::string_view rest) {
    const std::size_t start = rest.starts_with('[') ? 1 : rest.starts_with(".get(") ? 5 : 0;
    if (start == 0) return rest.starts_with('.') || trim_left(rest).starts_with('[');
    rest = trim_left(rest.substr(start));
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return true;
    const std::size_t end = rest.find(rest[0], 1);
    return end == rest.npos || trim_left(rest.substr(end + 1)).find_first_of("]),") != 0;
}

/// In recipe.yaml a requirement's name may come from Jinja, and still be pinned by its key.
bool computes_requirement(const YamlNode& item, const KeyNames& keys) {
    const std::string_view text = trim(item.text);
    if (!has_text(first_word(text), "${{")) return false;
    // A name such as cross-python_${{ target_platform }} can only be a key that starts alike.
    const std::string start = spelled_as_key(std::string(text.substr(0, text.find("${{"))));
    if (start.ends_with('_') && !has_text(text, ":")) {
        return std::ranges::any_of(keys, [&](const auto& key) { return key.starts_with(start); });
    }
    const std::string_view call = trim_left(text.substr(3));
    return !text.starts_with("${{") || text.find("}}") + 2 != text.size() ||
           call.find(')') + 1 != trim_right(call.substr(0, call.size() - 2)).size() ||
           std::ranges::none_of(
               Strings{"compiler(", "stdlib(", "pin_subpackage(", "pin_compatible("},
               [&](const std::string& name) { return call.starts_with(name); });
}

/// Whether the recipe can use one of the keys without spelling it out.
bool computes_keys(const Inputs& inputs, const KeyNames& keys) {
    const std::string_view text = inputs.recipe->text();
    if (has_text(text, "use_keys")) return true;
    constexpr std::string_view kEnviron = "environ";
    for (std::size_t at = 0; (at = text.find(kEnviron, at)) != text.npos;) {
        if (computes_variable(text.substr(at += kEnviron.size()))) return true;
    }
    if (!inputs.is_recipe_yaml()) return false;
    bool found = false;
    AsWritten::of(*inputs.recipe).whole().visit([&](const YamlNode& node) {
        const YamlNode* requirements = node.find("requirements");
        if (requirements == nullptr) return;
        for (const char* section : {"build", "host"}) {
            (*requirements)[section].visit(
                [&](const YamlNode& item) { found = found || computes_requirement(item, keys); });
        }
    });
    return found;
}

/// Kept with a file, since a whole fleet asks about the pinning's migrators.
struct SpelledAsKeys {
    explicit SpelledAsKeys(const SourceFile& file) : text(spelled_as_key(file.text())) {}

    std::string text;
};

bool names_any(const FilePtr& file, const KeyNames& keys) {
    return file && std::ranges::any_of(keys, [&](const std::string& key) {
               return has_text(file->attached<SpelledAsKeys>().text, key);
           });
}

/// The copies of the feedstock's migrators that may apply: its own, and the pinning's.
std::vector<FilePtr> migrator_copies(const Inputs& inputs) {
    std::vector<FilePtr> copies = inputs.migrators;
    for (const FilePtr& open : inputs.pinning->migrators) {
        if (std::ranges::count(inputs.migrators, open->name(), &SourceFile::name) > 0)
            copies.push_back(open);
    }
    return copies;
}

bool has_twin(const SourceFile& file, const std::vector<FilePtr>& files) {
    return std::ranges::any_of(files, [&](const FilePtr& other) {
        return other->name() == file.name() && other->owner() == file.owner() &&
               other->text() == file.text();
    });
}

/// Every copy of each migrator whose copies are not the same on both sides.
std::vector<FilePtr> unshared_migrators(const std::vector<FilePtr>& old,
                                        const std::vector<FilePtr>& now) {
    std::set<std::string_view> names;
    for (const auto& [own, other] : {std::pair(&old, &now), std::pair(&now, &old)}) {
        for (const FilePtr& file : *own) {
            if (!has_twin(*file, *other)) names.insert(file->name());
        }
    }
    std::vector<FilePtr> files;
    for (const auto* side : {&old, &now}) {
        for (const FilePtr& file : *side) {
            if (names.contains(file->name())) add_once(files, file);
        }
    }
    return files;
}

}  // namespace

ChangeReach::Keys ChangeReach::changed_keys(const Files& files, const Platform& platform,
                                            const Environment& environment) {
    // A feedstock's own files are nobody else's, so what depends on them is not kept.
    const bool is_shared = std::ranges::count(files, Owner::Feedstock, &SourceFile::owner) == 0;
    std::tuple question(files, platform.str(), environment);
    if (is_shared) {
        const std::lock_guard lock(mutex_);
        if (const auto found = known_.find(question); found != known_.end()) return found->second;
    }
    const BuildSetting setting{.platform = platform, .environment = environment};
    const VariantSpec old = setting.spec_of(*files[0]);
    const VariantSpec now = setting.spec_of(*files[1]);
    KeyNames keys;
    add_differing_keys(old, now, keys);
    add_differing_keys(now, old, keys);
    bool is_bounded = true;
    for (std::size_t i = 2; i < files.size(); ++i) {
        // One that fails does so in every feedstock.
        for (const FilePtr& config : {files[0], files[1]}) setting.spec_of(*config, {files[i]});
        const ConfigPtr migrator =
            parse_config(*files[i], ConfigSyntax::Migrator, SelectorNames(platform, environment));
        is_bounded = add_migrator_keys(*migrator, keys) && is_bounded;
    }
    Keys result = KeyNames{};
    for (const std::string& changed : keys) {
        Strings zipped = old.zip_of(changed);
        append(zipped, now.zip_of(changed));
        for (const std::string& key : zipped) {
            is_bounded = is_bounded && !is_read_unnamed(key);
            // A job that has `mpi` gets the version of each.
            const bool is_mpi = is_one_of(key, {"mpich", "openmpi", "msmpi", "mpi_serial", "impi"});
            result->insert(is_mpi ? "mpi" : spelled_as_key(key));
        }
    }
    if (!is_bounded) result.reset();
    const std::lock_guard lock(mutex_);
    if (is_shared) known_.emplace(std::move(question), result);
    return result;
}

bool ChangeReach::may_differ(const Inputs& before, const Inputs& after) try {
    if (!before.pinning || !after.pinning || after.is_bare() ||
        before.pinning->has_migrations != after.pinning->has_migrations)
        return true;
    for (const Inputs* side : {&before, &after})
        check_readable({.forge_config = side->forge_config, .pinning = side->pinning});
    std::vector<FilePtr> read = migrator_copies(after);
    const std::vector<FilePtr> unshared = unshared_migrators(migrator_copies(before), read);
    std::erase_if(read, [&](const FilePtr& file) { return contains(unshared, file); });
    Files files{before.pinning->config, after.pinning->config};
    append(files, unshared);

    KeyNames keys;
    for (const PlatformPlan& plan : plan_platforms(after, false)) {
        Keys own = changed_keys(files, plan.platform, plan.environment);
        if (!own) return true;
        keys.merge(*own);
    }
    if (keys.empty()) return false;
    append(read, {after.recipe, after.local_config, after.variants_yaml});
    append(read, after.extra_configs);
    for (const auto& [path, script] : after.recipe_files) read.push_back(script);
    return std::ranges::any_of(read, [&](const FilePtr& file) { return names_any(file, keys); }) ||
           computes_keys(after, keys);
} catch (const Error&) {
    return true;
}

}  // namespace varsolve
