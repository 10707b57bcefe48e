#include "index/conda_settings.hpp"

#include <cstdlib>

#include "base/disk.hpp"
#include "base/process.hpp"
#include "index/url.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

/// The files of conda's and mamba's search paths, the weakest first.
std::vector<fs::path> settings_files() {
    std::vector<fs::path> files;
    const auto add_folder = [&](const fs::path& folder) {
        for (const char* name : {".condarc", "condarc", ".mambarc"}) files.push_back(folder / name);
        std::vector<fs::path> more;
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder / "condarc.d", ignored)) {
            if (is_one_of(entry.path().extension().string(), {".yml", ".yaml"}))
                more.push_back(entry.path());
        }
        std::ranges::sort(more);
        append(files, std::move(more));
    };
    const auto add_below = [&](const char* variable, const char* folder) {
        if (const auto value = environment_variable(variable))
            add_folder(fs::path(*value) / folder);
    };
    add_folder("/etc/conda");
    add_folder("/var/lib/conda");
    if (const auto program = environment_variable("CONDA_EXE"))
        add_folder(fs::path(*program).parent_path().parent_path());
    add_below("CONDA_ROOT", "");
    add_below("MAMBA_ROOT_PREFIX", "");
    add_below("XDG_CONFIG_HOME", "conda");
    add_below("HOME", ".config/conda");
    add_below("HOME", ".conda");
    if (const auto home = environment_variable("HOME")) {
        for (const char* name : {".condarc", ".mambarc"}) files.push_back(fs::path(*home) / name);
    }
    add_below("CONDA_PREFIX", "");
    for (const char* variable : {"CONDARC", "MAMBARC"}) {
        if (const auto file = environment_variable(variable)) files.emplace_back(*file);
    }
    return files;
}

/// With each $NAME and ${NAME} that is set replaced, which is how tokens stay out of the file.
std::string with_variables(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; (at = text.find('$')) != text.npos;) {
        result += text.substr(0, at);
        text.remove_prefix(at);
        const bool braced = text.starts_with("${");
        const std::string_view rest = text.substr(braced ? 2 : 1);
        const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_word));
        const std::string_view whole = text.substr(0, name.size() + (braced ? 3 : 1));
        result += environment_variable(name.c_str()).value_or(std::string(whole));
        text.remove_prefix(whole.size());
    }
    return result.append(text);
}

/// conda prints a channel as its parts. `with_name` is false where the name is the key.
std::string channel_text(const YamlNode& node, bool with_name = true) {
    if (!node.is_mapping()) return node.is_scalar() ? with_variables(trim(node.text)) : "";
    const auto part = [&](std::string_view key, std::string_view before, std::string_view after) {
        const YamlNode& value = node[key];
        if (!value.is_scalar() || value.text.empty()) return std::string();
        return fmt::format("{}{}{}", before, value.text, after);
    };
    return part("scheme", "", "://") + part("auth", "", "@") + part("location", "", "") +
           part("token", "/t/", "") + (with_name ? part("name", "/", "") : "");
}

Strings channel_list(const YamlNode& node) {
    Strings names;
    for (const YamlNode* item : node.as_list()) names.push_back(channel_text(*item));
    std::erase(names, "");
    return names;
}

void set_scalar(CondaSettings& settings, std::string_view key, const std::string& text) {
    constexpr std::int64_t kMostRetries = 20;
    if (text.empty()) return;
    if (key == "channel_alias") settings.channel_alias = text;
    if (key == "ssl_verify") settings.ssl_verify = text;
    if (key == "remote_backoff_factor")
        settings.backoff_factor = std::strtod(text.c_str(), nullptr);
    if (const auto count = parse_integer(text); count && key == "remote_max_retries")
        settings.retries = static_cast<int>(std::clamp<std::int64_t>(*count, 0, kMostRetries));
}

constexpr const char* kScalarSettings[] = {"channel_alias", "ssl_verify", "remote_backoff_factor",
                                           "remote_max_retries"};

void lay_over(CondaSettings& settings, const YamlNode& root) {
    for (const char* key : kScalarSettings) set_scalar(settings, key, channel_text(root[key]));
    for (const auto& [name, url] : root["custom_channels"].pairs)
        settings.custom_channels[name->text] = channel_text(*url, false);
    for (const auto& [name, list] : root["custom_multichannels"].pairs)
        settings.multichannels[name->text] = channel_list(*list);
    if (Strings list = channel_list(root["default_channels"]); !list.empty())
        settings.multichannels["defaults"] = std::move(list);
    for (const auto& [scheme, url] : root["proxy_servers"].pairs)
        settings.proxy_servers[scheme->text] = channel_text(*url);
    Strings channels = channel_list(root["channels"]);
    for (const std::string& weaker : settings.channels) add_once(channels, weaker);
    settings.channels = std::move(channels);
}

/// The message names the line and does not show it, since it may hold a token.
YamlPtr settings_tree(const SourceFile& file) {
    try {
        return parse_yaml(file);
    } catch (const Error& error) {
        throw bad_call(fmt::format("conda's settings are no valid YAML at {}:{}", file.path(),
                                   error.finding().where.line));
    }
}

CondaSettings read_own_settings() {
    CondaSettings settings;
    for (const fs::path& path : settings_files()) {
        if (!is_file_at(path) || !OpenFile(std::fopen(path.c_str(), "rb"))) continue;
        const FilePtr file = read_source(path);
        lay_over(settings, *settings_tree(*file));
    }
    for (const std::string prefix : {"MAMBA_", "CONDA_"}) {
        const auto variable = [&](std::string_view key) {
            return environment_variable((prefix + to_upper(key)).c_str()).value_or("");
        };
        const auto list = [&](std::string_view key) {
            const std::string text = variable(key);
            Strings names;
            for (const std::string_view name : split(text, ',')) names.emplace_back(trim(name));
            std::erase(names, "");
            return names;
        };
        for (const char* key : kScalarSettings) set_scalar(settings, key, variable(key));
        if (Strings names = list("channels"); !names.empty()) settings.channels = std::move(names);
        if (Strings names = list("default_channels"); !names.empty())
            settings.multichannels["defaults"] = std::move(names);
    }
    return settings;
}

CondaSettings ask_program() {
    const Strings keys{"channel_alias",    "custom_channels", "custom_multichannels",
                       "default_channels", "channels",        "--json"};
    const Strings calls[] = {{"conda", "config", "--show"},
                             {"mamba", "config", "list", "--all"},
                             {"mamba", "config", "--show"},
                             {"micromamba", "config", "list", "--all"}};
    for (Strings words : calls) {
        append(words, keys);
        ProgramResult result = run_program(std::move(words));
        if (!result.succeeded) continue;
        const FilePtr answer = SourceFile::make("", std::move(result.out));
        const YamlDocument document = read_yaml(answer->mapped_text(), *answer);
        CondaSettings settings;
        if (!document.fault) lay_over(settings, *document.root);
        if (!settings.channel_alias.empty()) return settings;
    }
    return {};
}

/// Empty if these settings do not tell.
Strings urls_in(const CondaSettings& settings, const std::string& name, bool may_be_several) {
    const auto several = settings.multichannels.find(name);
    if (may_be_several && several != settings.multichannels.end()) {
        Strings urls;
        for (const std::string& each : several->second) {
            const bool is_place = !scheme_of(each).empty() || each.starts_with('/');
            append(urls, is_place ? Strings{each} : urls_in(settings, each, false));
        }
        return urls;
    }
    for (std::string stem = name; !stem.empty(); stem = fs::path(stem).parent_path()) {
        const auto custom = settings.custom_channels.find(stem);
        if (custom != settings.custom_channels.end()) return {place_below(custom->second, name)};
    }
    if (settings.channel_alias.empty() || name == "defaults") return {};
    return {place_below(settings.channel_alias, name)};
}

}  // namespace

const CondaSettings& CondaSettings::own() {
    static const CondaSettings settings = read_own_settings();
    return settings;
}

const CondaSettings& CondaSettings::of_program() {
    static const CondaSettings settings = ask_program();
    return settings;
}

Strings urls_of_channel(const std::string& name) {
    Strings urls = urls_in(CondaSettings::own(), name, true);
    if (urls.empty()) urls = urls_in(CondaSettings::of_program(), name, true);
    if (!urls.empty()) return urls;
    throw bad_call(
        fmt::format("the channel {} does not exist as a folder, and no setting of conda says "
                    "where it is",
                    shown_url(name)),
        name == "defaults"
            ? "set default_channels in ~/.condarc, or name the channels with --channel"
            : "set channel_alias in ~/.condarc or CONDA_CHANNEL_ALIAS, put conda, mamba or "
              "micromamba on PATH, or give --channel the full URL; no host is built in");
}

Strings configured_channels() {
    const Strings& own = CondaSettings::own().channels;
    return own.empty() ? CondaSettings::of_program().channels : own;
}

}  // namespace varsolve
