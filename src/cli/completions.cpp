
#include "cli/output.hpp"

namespace varsolve {
namespace {

/// Whether a value or operand of this name is completed with file names.
bool names_path(std::string_view placeholder) {
    return has_text(placeholder, "DIR") || has_text(placeholder, "FILE") ||
           has_text(placeholder, "FEEDSTOCK") || has_text(placeholder, "MIGRATOR");
}

/// The "update" of "pinning update"; empty for a name of one word.
std::string_view second_word(const Command& command) {
    return trim(std::string_view(command.name).substr(first_word(command.name).size()));
}

/// bash and zsh choose by the words typed so far; `offer` lists the second word of a long name.
std::string case_label(const Command& command, std::string_view offer) {
    std::string text;
    if (!second_word(command).empty()) {
        text = fmt::format("    '{} ') {}{} ;;\n", first_word(command.name), offer,
                           second_word(command));
    }
    return text + fmt::format("    '{} '*)\n", command.name);
}

std::string bash_case(const Command& command) {
    std::string values;
    std::string flags = "--help";
    for (const Flag& flag : command.flags) {
        flags += " " + replace_all(flag.names, ",", " ");
        if (flag.value_name.empty()) continue;
        values +=
            fmt::format("        {}) offered='{}' paths={} ;;\n", replace_all(flag.names, ",", "|"),
                        join(flag.choices, " "), names_path(flag.value_name));
    }
    return fmt::format(
        "{}        case $previous in\n{}"
        "        *) if [[ $current == -* ]]; then offered='{}'; else paths={}; fi ;;\n"
        "        esac ;;\n",
        case_label(command, "offered="), values, flags, names_path(command.operands));
}

std::string bash_completions() {
    Strings names;
    std::string cases;
    for (const Command& command : commands()) {
        add_once(names, first_word(command.name));
        cases += bash_case(command);
    }
    return fmt::format(R"(_varsolve() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}}
    local offered='' paths=false
    case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
    ' ') offered='{} --help --version' ;;
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$current")
    if $paths; then compopt -o default; fi
}}
complete -F _varsolve varsolve
)",
                       join(names, " "), cases);
}

/// The first sentence of a help text, with the characters in `special` escaped by a backslash.
std::string short_help(std::string_view help, std::string_view special) {
    std::string text;
    for (const char c : help.substr(0, help.find(". "))) {
        if (contains(special, c)) text += '\\';
        text += c;
    }
    if (text.ends_with('.')) text.pop_back();
    return text;
}

std::string zsh_quoted(std::string_view text) {
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string zsh_flag(const Flag& flag, std::string_view name) {
    std::string spec =
        fmt::format("{}{}[{}]", flag.repeats ? "*" : "", name, short_help(flag.help, "[]:\\"));
    if (!flag.choices.empty()) {
        spec += fmt::format(":value:({})", join(flag.choices, " "));
    } else if (!flag.value_name.empty()) {
        spec += names_path(flag.value_name) ? ":path:_files" : ":value: ";
    }
    return zsh_quoted(spec);
}

std::string zsh_case(const Command& command) {
    Strings specs{"'--help[Print the help]'"};
    for (const Flag& flag : command.flags) {
        for (const auto name : split(flag.names, ',')) specs.push_back(zsh_flag(flag, name));
    }
    if (names_path(command.operands)) specs.emplace_back("'*:path:_files'");
    return fmt::format(
        "{0}        shift {1} words; (( CURRENT -= {1} ))\n        _arguments {2} ;;\n",
        case_label(command, "compadd "), split_words(command.name).size(),
        join(specs, " \\\n            "));
}

std::string zsh_completions() {
    Strings names;
    std::string cases;
    for (const Command& command : commands()) {
        names.push_back(zsh_quoted(
            fmt::format("{}:{}", first_word(command.name), short_help(command.summary, ""))));
        cases += zsh_case(command);
    }
    return fmt::format(R"(#compdef varsolve
local -a names=(
    {}
)
case "${{words[2,CURRENT-1]}} " in
    ' ') _describe command names ;;
{}esac
)",
                       join(names, "\n    "), cases);
}

std::string fish_flag(const Flag& flag) {
    std::string text;
    for (const auto name : split(flag.names, ',')) {
        text += name.starts_with("--") ? " -l " : " -s ";
        text += name.substr(name.find_first_not_of('-'));
    }
    if (!flag.value_name.empty()) text += names_path(flag.value_name) ? " -r -F" : " -x";
    if (!flag.choices.empty()) text += fmt::format(" -a '{}'", join(flag.choices, " "));
    return text + fmt::format(" -d '{}'\n", short_help(flag.help, "'\\"));
}

std::string fish_completions() {
    std::string text = "complete -c varsolve -f\n";
    for (const Command& command : commands()) {
        const std::string_view name = first_word(command.name);
        const std::string within =
            fmt::format("complete -c varsolve -n '__fish_seen_subcommand_from {}'", name);
        text += fmt::format("complete -c varsolve -n __fish_use_subcommand -a {} -d '{}'\n", name,
                            short_help(command.summary, "'\\"));
        if (!second_word(command).empty()) {
            text += fmt::format("{} -a {}\n", within, second_word(command));
        }
        if (names_path(command.operands)) text += within + " -F\n";
        for (const Flag& flag : command.flags) text += within + fish_flag(flag);
    }
    return text;
}

std::string completions_for(const std::string& shell) {
    if (shell == "bash") return bash_completions();
    if (shell == "zsh") return zsh_completions();
    if (shell == "fish") return fish_completions();
    throw bad_call(fmt::format("there are no completions for `{}`", shell),
                   "the shells are bash, zsh and fish");
}

const Registration kCompletionsCommand({
    .name = "completions",
    .rank = 110,
    .summary = "Print the completion script for bash, zsh or fish.",
    .operands = "SHELL",
    .examples = {"varsolve completions bash > ~/.local/share/bash-completion/completions/varsolve"},
    .run = [](const Call& call) { return print_only(completions_for(call.operands.front())); },
});

}  // namespace
}  // namespace varsolve
