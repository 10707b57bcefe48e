#include "smithy/variants/selector_names.hpp"

#include "base/disk.hpp"
#include "base/error.hpp"

namespace varsolve {
namespace {

/// "3.10.* *_cpython" gives 310.
std::optional<std::int64_t> short_version(std::string_view version, std::size_t fewest_parts) {
    version = first_word(version);
    const std::size_t dot = version.find('.');
    if (dot == version.npos) return fewest_parts > 1 ? std::nullopt : parse_integer(version);
    const std::string_view rest = version.substr(dot + 1);
    return parse_integer(
        std::string(version.substr(0, dot)).append(rest.substr(0, rest.find('.'))));
}

Value environment_dict(const Environment& environment) {
    return Value::object([&environment](auto name) { return variable_in(environment, name); });
}

/// conda-build's OSModuleSubset.
Value os_module(const Environment& environment) {
    return Value::object([&environment](std::string_view name) -> std::optional<Value> {
        if (name == "environ") return environment_dict(environment);
        if (name == "sep" || name == "pathsep") return name == "sep" ? "/" : ":";
        if (name != "getenv") return std::nullopt;
        return Value::function([&environment](const Arguments& given) {
            return variable_in(environment, given.text(0)).value_or(given.get(1, "default", {}));
        });
    });
}

}  // namespace

std::optional<bool> platform_selector(const Platform& platform, std::string_view name) {
    if (name == "unix") return is_one_of(platform.os, {"linux", "osx", "emscripten"});
    if (name == "x86_64") return platform.arch == "64";
    if (name == "x86") return platform.arch == "64" || platform.arch == "32";
    if (name == "arm") return platform.os == "linux" && platform.arch.starts_with("arm");
    if (is_one_of(name, {"linux32", "linux64", "win32", "win64"}))
        return name == platform.os + platform.arch;
    if (name == platform.os || name == platform.arch) return true;
    const auto names_it = [&](const Platform& other) {
        return name == other.os || name == other.arch;
    };
    if (std::ranges::any_of(Platform::known(), names_it)) return false;
    return std::nullopt;
}

std::optional<Value> variable_in(const Environment& environment, std::string_view name) {
    const auto found = environment.find(name);
    if (found == environment.end()) return std::nullopt;
    return found->second;
}

ConfigPtr default_config(const Platform& platform) {
    static const FilePtr file = embedded_file("default_variants.yaml");
    static std::mutex mutex;
    static std::map<std::string, ConfigPtr> made;
    const std::lock_guard lock(mutex);
    ConfigPtr& slot = made[platform.str()];
    if (slot) return slot;
    const LookupNames names(
        [&](std::string_view name) { return platform_selector(platform, name); });
    const ConfigPtr parsed = parse_config(*file, ConfigSyntax::Config, names);
    auto config =
        std::make_shared<ConfigFile>(ConfigFile{.pin_run_as_build = parsed->pin_run_as_build});
    const auto add = [&](const std::string& key, const Strings& values) {
        auto entry = std::make_shared<Entry>(Entry{key});
        for (const std::string& value : values) entry->values.push_back({value});
        config->by_key[entry->key] = config->entries.emplace_back(entry);
    };
    for (const EntryPtr& entry : parsed->entries) add(entry->key, texts(entry->values));
    add("target_platform", {platform.str()});
    return slot = config;
}

SelectorNames::SelectorNames(const Platform& platform, const Environment& environment)
    : platform_(platform), target_(platform), environment_(environment) {}

SelectorNames::SelectorNames(const Platform& platform, const Environment& environment,
                             const VariantSpace& space, const Variant& variant)
    : SelectorNames(platform, environment) {
    space_ = &space;
    variant_ = &variant;
    if (const Cell* target = space.value(variant, "target_platform")) {
        target_ = Platform::parse(target->text).value_or(Platform{target->text});
    }
    for (const std::string_view key : {"python", "numpy"}) {
        const Cell& cell = variant_or_default(key);
        if (short_version(cell.text, key == "python" ? 2 : 1)) continue;
        throw invalid(
            "invalid-config", cell.span,
            fmt::format("conda-build cannot read `{}` as a version of {}", cell.text, key),
            "start it with the major and the minor version");
    }
}

const Cell& SelectorNames::variant_or_default(std::string_view key) const {
    const Cell* cell = space_ != nullptr ? space_->value(*variant_, key) : nullptr;
    return cell != nullptr ? *cell : default_config(platform_)->find(key)->values[0];
}

std::optional<Value> SelectorNames::language_name(std::string_view name) const {
    if (name == "np") return *short_version(variant_or_default("numpy").text, 1);
    if (name == "pl") return variant_or_default("perl").text;
    if (name == "lua") return variant_or_default("lua").text;
    if (name == "luajit") return variant_or_default("lua").text.starts_with('2');
    if (!is_one_of(name, {"py", "py2k", "py3k", "py26", "py27", "py33", "py34", "py35", "py36"}))
        return std::nullopt;
    const std::string& python = variant_or_default("python").text;
    if (name == "py") return *short_version(python, 2);
    if (name.ends_with('k')) return split(python, '.')[0] == name.substr(2, 1);
    return short_version(python, 2) == parse_integer(name.substr(2));
}

std::optional<Value> SelectorNames::find(std::string_view name) const {
    if (auto value = variable_in(environment_, name)) return value;
    if (name == "os") return os_module(environment_);
    if (name == "environ") return environment_dict(environment_);
    if (name == "build_platform") return platform_.str();
    if (name == "nomkl") return false;
    if (const auto truth = platform_selector(target_, name)) return *truth;
    if (auto value = language_name(name)) return value;
    const Cell* cell = space_ != nullptr ? space_->value(*variant_, name) : nullptr;
    if (cell == nullptr) return std::nullopt;
    if (const auto number = parse_integer(cell->text)) return *number;
    const std::string lower = to_lower(cell->text);
    if (lower == "true" || lower == "false") return lower == "true";
    return cell->text;
}

}  // namespace varsolve
