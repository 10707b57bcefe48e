#pragma once

#include <functional>
#include <map>

#include "base/error.hpp"

namespace varsolve {

struct Flag {
    /// "--out", or "--variant-config,-m". A Call knows the flag by the first spelling.
    std::string names;
    /// "DIR"; empty for a switch.
    std::string value_name;
    std::string help;
    bool repeats = false;
    Strings choices;
};

using Flags = std::vector<Flag>;

Flags operator+(Flags left, const Flags& right);

/// A parsed command line.
struct Call {
    Strings operands;
    std::map<std::string, Strings, std::less<>> flags;

    bool has(std::string_view flag) const { return flags.contains(flag); }
    std::optional<std::string> value(std::string_view flag) const;
    Strings values(std::string_view flag) const;
};

/// A command, as data: parsing, --help, the man page and completions all come from it.
struct Command {
    /// "solve", or "pinning update".
    std::string name;
    /// Its place in --help.
    int rank = 0;
    std::string summary;
    /// "[FEEDSTOCK]" or "MIGRATOR [FEEDSTOCK...]": brackets make optional, and dots repeat.
    std::string operands;
    Flags flags;
    /// Whole command lines.
    Strings examples;
    /// May throw Error, which is then printed in the call's format.
    std::function<Exit(const Call&)> run;
};

/// Each command's file defines one of these, which adds the command at start-up.
struct Registration {
    explicit Registration(Command command);
};

/// In order of rank.
const std::vector<Command>& commands();

/// `varsolve --help`.
std::string program_help();

/// `varsolve COMMAND --help`.
std::string command_help(const Command& command);

}  // namespace varsolve
