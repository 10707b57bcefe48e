#include "cli/command.hpp"

#include "base/disk.hpp"
#include "cli/output.hpp"
#include "report/style.hpp"

namespace varsolve {
namespace {

/// Adds `text` beside `name`, broken into lines that fit a terminal.
void add_help_row(Table& table, std::string name, std::string_view text) {
    constexpr std::size_t kTextWidth = 66;
    std::string line;
    for (const std::string_view word : split_words(text)) {
        if (!line.empty() && line.size() + word.size() > kTextWidth) {
            table.add({name, line});
            name.clear();
            line.clear();
        }
        line.append(word) += ' ';
    }
    table.add({name, line});
}

std::string examples_help(const Strings& examples) {
    return examples.empty() ? "" : fmt::format("\nExamples:\n  {}\n", join(examples, "\n  "));
}

/// The flag's help, with its choices and whether it repeats.
std::string flag_help(const Flag& flag) {
    std::string text = flag.help;
    if (!flag.choices.empty()) text += fmt::format(" [{}]", join(flag.choices, ", "));
    return flag.repeats ? text + " [repeats]" : text;
}

/// "varsolve solve [OPTIONS] [FEEDSTOCK]".
std::string command_usage(const Command& command) {
    const std::string_view options = command.flags.empty() ? "" : " [OPTIONS]";
    return std::string(
        trim(fmt::format("varsolve {}{} {}", command.name, options, command.operands)));
}

/// Text for one line of roff, which would take a leading dot or quote for a request.
std::string roff_text(std::string_view text) {
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string manual_section(const Command& command) {
    std::string text =
        fmt::format(".SS {}\n{}\n", roff_text(command_usage(command)), roff_text(command.summary));
    for (const Flag& flag : command.flags) {
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                            roff_text(replace_all(flag.names, ",", ", ")),
                            roff_text(flag.value_name), roff_text(flag_help(flag)));
    }
    text += ".PP\n.EX\n";
    for (const std::string& example : command.examples) text += roff_text(example) + "\n";
    return text + ".EE\n";
}

Exit run_manual(const Call&) {
    std::string sections;
    for (const Command& command : commands()) sections += manual_section(command);
    return print_only(
        fmt::format(fmt::runtime(embedded_file("manual.1")->text()), VARSOLVE_VERSION, sections));
}

const Registration kManualCommand({
    .name = "manual",
    .rank = 120,
    .summary = "Print the man page.",
    .examples = {"varsolve manual | man -l -"},
    .run = run_manual,
});

}  // namespace

std::string program_help() {
    Table table;
    Strings examples;
    for (const Command& command : commands()) {
        add_help_row(table, command.name, command.summary);
        if (!command.examples.empty()) examples.push_back(command.examples.front());
    }
    return fmt::format(
        "Solve, check and lint the build matrix of a conda recipe.\n\n"
        "Usage: varsolve COMMAND [OPTIONS]\n"
        "       varsolve COMMAND --help\n"
        "       varsolve --version\n\n"
        "Commands:\n{}{}\n"
        "Exit codes: 0 fine; 1 drift, an error or no valid answer; 2 a wrong call or a\n"
        "missing file; 3 something that varsolve cannot evaluate; 4 a bug in varsolve.\n",
        table.str({}), examples_help(examples));
}

std::string command_help(const Command& command) {
    Table table;
    for (const Flag& flag : command.flags) {
        add_help_row(table, replace_all(flag.names, ",", ", ") + " " + flag.value_name,
                     flag_help(flag));
    }
    add_help_row(table, "--help, -h", "Print this help.");
    return fmt::format("{}\n\nUsage: {}\n\nOptions:\n{}{}", command.summary, command_usage(command),
                       table.str({}), examples_help(command.examples));
}

}  // namespace varsolve
