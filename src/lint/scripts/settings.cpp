#include "lint/scripts/settings.hpp"

#include "lint/scripts/flow.hpp"
#include "smithy/build_scripts.hpp"

namespace varsolve {
namespace {

std::string_view without_comment(std::string_view line) {
    line = trim(line);
    const std::string word = to_lower(first_word(line));
    if (line.starts_with('#') || line.starts_with("::") || word == "rem" || word == "@rem")
        return {};
    return trim(line.substr(0, line.find(" #")));
}

/// Whether what follows this text runs only if a test in it passes or fails.
bool has_guard(std::string_view text) { return has_text(text, "&&") || has_text(text, "||"); }

/// The value that starts `text`: up to its closing quote, or else to white space.
std::string_view leading_value(std::string_view text) {
    if (text.starts_with('=')) text.remove_prefix(1);
    if (!text.starts_with('"') && !text.starts_with('\'')) {
        return text.substr(0, text.find_first_of(" \t\"'"));
    }
    return text.substr(1, text.find(text[0], 1) - 1);
}

/// Where `NAME=` stands as a word of its own, or as CMake's -DNAME=.
std::size_t find_setting(std::string_view line, const std::string& name) {
    const std::size_t at = line.find(name + "=");
    if (at == std::string_view::npos || at == 0 || line.substr(0, at).ends_with("-D")) return at;
    return has_text(" \t\"'", line.substr(at - 1, 1)) ? at : std::string_view::npos;
}

/// The file's line for one of a part's lines. Jinja may have changed its text.
Span line_in_file(Span part, std::size_t index, std::string_view line, std::string_view name) {
    if (part.file == nullptr) return part;
    const int last = static_cast<int>(part.file->lines().size());
    for (const std::string_view text : {line, name}) {
        for (int number = part.line + static_cast<int>(index); number <= last; ++number) {
            if (has_text(part.file->line(number), text))
                return number == part.line ? part : Span{part.file, number};
        }
    }
    return part;
}

class SettingReader {
public:
    explicit SettingReader(const Strings& names) : names_(names) {}

    std::vector<ScriptSetting> read(const BuildScript& script, ScriptFlow flow) {
        for (const auto& [text, span] : script.environment) {
            const std::size_t equals = text.find('=');
            if (equals == std::string::npos || !contains(names_, text.substr(0, equals))) continue;
            const std::string_view value = std::string_view(text).substr(equals + 1);
            set({text.substr(0, equals), std::string(value), span.part(text, value)}, Truth::Yes);
        }
        for (const BuildScript::Part& part : script.commands) {
            const auto lines = split_lines(part.text);
            bool guarded = false;
            for (std::size_t index = 0; index < lines.size(); ++index) {
                const std::string_view line = without_comment(lines[index]);
                const Truth reached =
                    std::min(flow.next(line), guarded ? Truth::Unknown : Truth::Yes);
                if (reached != Truth::No) read_line(line, reached, part.span, index);
                guarded = (line.ends_with('\\') && (guarded || has_guard(line))) ||
                          line.ends_with("&&") || line.ends_with("||");
            }
        }
        return std::move(settings_);
    }

private:
    void read_line(std::string_view line, Truth reached, Span part, std::size_t index) {
        const std::string command = to_lower(first_word(line));
        if (is_one_of(command, {"echo", "printf", "sed", "grep"})) return;
        for (const std::string& name : names_) {
            if (command == "unset" && contains(split_words(line), name))
                set({name}, Truth::Unknown);
            const std::size_t at = find_setting(line, name);
            if (at == std::string_view::npos) continue;
            const std::string_view before = line.substr(0, at);
            const std::string_view after = line.substr(at + name.size() + 1);
            // `set "NAME=a b"` quotes the name too.
            std::string_view value =
                before.ends_with('"') ? after.substr(0, after.find('"')) : leading_value(after);
            if (value.starts_with('=')) value.remove_prefix(1);
            const bool guarded = command != "if" && command != "elif" && has_guard(before);
            set({name, std::string(value), line_in_file(part, index, line, name).part(line, value)},
                guarded ? Truth::Unknown : reached);
        }
    }

    void set(ScriptSetting setting, Truth reached) {
        const std::string& name = setting.name;
        const bool extends = has_text(setting.value, "${" + name + "}") ||
                             has_text(setting.value, "$" + name) ||
                             has_text(setting.value, "%" + name + "%");
        if (!extends) {
            std::erase_if(settings_, [&](const ScriptSetting& old) { return old.name == name; });
        }
        if (reached == Truth::Yes) settings_.push_back(std::move(setting));
    }

    const Strings& names_;
    std::vector<ScriptSetting> settings_;
};

}  // namespace

bool scripts_mention(const Inputs& inputs, const Strings& words) {
    const auto mentions = [&](const FilePtr& file) {
        return std::ranges::any_of(words, [&](const std::string& word) {
            return has_text(file->text(), to_lower(word)) || has_text(file->text(), to_upper(word));
        });
    };
    return mentions(inputs.recipe) ||
           std::ranges::any_of(inputs.recipe_files,
                               [&](const auto& entry) { return mentions(entry.second); });
}

std::vector<ScriptSetting> script_settings(const Strings& names, const RenderedPlatform& platform,
                                           const Build& build, const Row& row,
                                           const std::string& cuda_key) {
    const PlatformMatrix& render = platform.render;
    const RecipeTarget target{platform.inputs, render.platform, render.environment, *render.space};
    std::vector<ScriptSetting> settings;
    for (const BuildScript& script : build_scripts(target, build)) {
        for (ScriptSetting& setting :
             SettingReader(names).read(script, {row, cuda_key, script.batch})) {
            settings.push_back(std::move(setting));
        }
    }
    return settings;
}

}  // namespace varsolve
