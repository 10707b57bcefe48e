#include <fmt/core.h>

#include "cli/help.hpp"
#include "cli/output.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kManualStart = R"(.SH NAME
varsolve \- solve, check and lint the build matrix of a conda recipe
.SH SYNOPSIS
.B varsolve
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
varsolve works out what a conda recipe or a conda\-forge feedstock will build.
It renders the matrix as conda\-smithy does, prunes the variants that cannot work,
and names the file and line that broke a matrix.
.PP
.I FEEDSTOCK
is a feedstock or a bare recipe folder, by default the current one.
Results go to standard output, and everything else to standard error.
.SH COMMANDS
)";

constexpr std::string_view kManualEnd = R"(.SH EXIT STATUS
.TP
.B 0
Fine.
.TP
.B 1
Drift, an error\-level finding, a feedstock on which conda\-smithy fails, or no valid answer.
.TP
.B 2
The call is wrong, or a file is missing or past a limit.
.TP
.B 3
The feedstock uses something that varsolve cannot evaluate.
.TP
.B 4
A bug in varsolve itself; please report it.
.SH ENVIRONMENT
.TP
.B CONDA_PREFIX
The first place to look for an installed pinning.
.TP
.B NO_COLOR
Switches colour off.
.TP
.B VARSOLVE_TIMEOUT
How many seconds a server may stay silent; 30 by default.
.TP
.B XDG_CACHE_HOME
Holds the downloaded pinning and channels, in varsolve/; ~/.cache by default.
.SH FILES
.TP
.I .varsolve.yaml
A feedstock's settings.
)";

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
    std::string page = ".TH VARSOLVE 1 \"\" \"varsolve " VARSOLVE_VERSION "\"\n";
    page += kManualStart;
    for (const Command& command : commands()) page += manual_section(command);
    write_result(page.append(kManualEnd));
    return Exit::Fine;
}

const Registration kManualCommand({
    .name = "manual",
    .rank = 120,
    .summary = "Print the man page.",
    .examples = {"varsolve manual | man -l -"},
    .run = run_manual,
});

}  // namespace
}  // namespace varsolve
