#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/command.hpp"
#include "cli/output.hpp"

#ifdef __GLIBC__
#include <linux/mman.h>
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace varsolve {
namespace {

Error wrong_use(const Command& command, std::string message) {
    return bad_call(std::move(message), fmt::format("see `varsolve {} --help`", command.name));
}

const Command& named_command(const Strings& words) {
    Strings names;
    for (const Command& command : commands()) {
        const auto parts = split_words(command.name);
        if (std::ranges::mismatch(parts, words).in1 == parts.end()) return command;
        names.push_back(command.name);
    }
    const std::string advice = "the commands are " + join_and(names);
    if (words.empty()) throw bad_call("no command was given", advice + "; see `varsolve --help`");
    if (words.front().starts_with('-')) {
        throw bad_call(fmt::format("a command must come before {}", words.front()), advice);
    }
    std::erase_if(names,
                  [&](const std::string& name) { return first_word(name) != words.front(); });
    if (!names.empty())
        throw bad_call(fmt::format("`{}` is only the first word of a command", words.front()),
                       "there is " + join_and(names));
    throw bad_call(fmt::format("there is no command `{}`", words.front()), advice);
}

std::string first_spelling(const Flag& flag) { return std::string(split(flag.names, ',').front()); }

void declare_flag(CLI::App& app, const Flag& flag) {
    if (flag.value_name.empty()) {
        app.add_flag(flag.names)->disable_flag_override();
    } else {
        app.add_option(flag.names)->type_name(flag.value_name)->take_all();
    }
}

void check_values(const Command& command, const Flag& flag, const Strings& values) {
    for (const std::string& value : values) {
        if (value.empty() || value.starts_with("--")) {
            throw wrong_use(command, fmt::format("{} needs a value: {}", first_spelling(flag),
                                                 flag.value_name));
        }
        if (!flag.choices.empty() && !contains(flag.choices, value)) {
            throw wrong_use(
                command, fmt::format("{} cannot be `{}`; the choices are {}", first_spelling(flag),
                                     value, join_and(flag.choices)));
        }
    }
}

void check_operands(const Command& command, const Strings& given) {
    const auto declared = split_words(command.operands);
    if (given.size() < declared.size() && !declared[given.size()].starts_with('[')) {
        throw wrong_use(command, fmt::format("{} needs {}", command.name, declared[given.size()]));
    }
    if (given.size() > declared.size() && !has_text(command.operands, "...")) {
        throw wrong_use(command,
                        fmt::format("`{}` is one argument too many", given[declared.size()]));
    }
}

/// None if the call asks for the help.
std::optional<Call> parse_call(const Command& command, const Strings& words) {
    for (const std::string& word : words) {
        // CLI11 would take the next word for the value, as after `--out=$UNSET`.
        if (word.starts_with("--") && word.find('=') == word.size() - 1) {
            throw wrong_use(command, fmt::format("{} has no value", word));
        }
    }
    Call call;
    CLI::App app;
    app.add_option("operands", call.operands);
    for (const Flag& flag : command.flags) declare_flag(app, flag);
    try {
        // CLI11 takes the words last first.
        app.parse(Strings(words.rbegin(), words.rend() - std::ssize(split_words(command.name))));
    } catch (const CLI::CallForHelp&) {
        return std::nullopt;
    } catch (const CLI::ExtrasError&) {
        throw wrong_use(command,
                        fmt::format("{} has no option {}", command.name, app.remaining().front()));
    } catch (const CLI::ParseError& error) {
        throw wrong_use(command, error.what());
    }
    for (const Flag& flag : command.flags) {
        Strings values = app.get_option(first_spelling(flag))->results();
        if (values.empty()) continue;
        check_values(command, flag, values);
        if (!flag.repeats) values.erase(values.begin(), values.end() - 1);
        call.flags[first_spelling(flag)] = std::move(values);
    }
    check_operands(command, call.operands);
    return call;
}

/// `words` follow the program's name. Throws Error for a wrong call.
Exit run_command_line(const Strings& words) {
    if (!words.empty() && is_one_of(words.front(), {"--version", "-V"})) {
        return print_only("varsolve " VARSOLVE_VERSION "\n");
    }
    if (!words.empty() && is_one_of(words.front(), {"--help", "-h", "help"})) {
        if (words.size() == 1) return print_only(program_help());
        return print_only(command_help(named_command({words.begin() + 1, words.end()})));
    }
    if (words.size() == 2 && is_one_of(words.back(), {"--help", "-h"})) {
        for (const Command& command : commands()) {
            if (first_word(command.name) == words.front()) return print_only(command_help(command));
        }
    }
    const Command& command = named_command(words);
    const auto call = parse_call(command, words);
    return call ? command.run(*call) : print_only(command_help(command));
}

/// The flags that say how to report an error, found in a line that may not parse.
Call reporting_flags(const Strings& words) {
    Call call;
    for (const std::string flag : {"--format", "--emulate"}) {
        for (std::size_t i = 0; i < words.size(); ++i) {
            if (words[i] == flag && i + 1 < words.size()) call.flags[flag] = {words[i + 1]};
            if (words[i].starts_with(flag + "=")) {
                call.flags[flag] = {words[i].substr(flag.size() + 1)};
            }
        }
    }
    return call;
}

/// A large matrix is millions of small blocks. With glibc's defaults their cost grows faster than
/// their number: the fast bins are swept again and again, and the heap grows in tiny steps.
void tune_allocator() {
#ifdef __GLIBC__
    mallopt(M_MXFAST, 0);
    mallopt(M_TOP_PAD, 16 << 20);
    // A short run would spend a tenth of its time on the first touch of each small page. The heap
    // of mimalloc, where that is linked, starts as one aligned stretch of this size.
    constexpr std::uintptr_t kStretch = 32 << 20;
    const auto block = std::make_unique<char>();
    char* start = block.get() - reinterpret_cast<std::uintptr_t>(block.get()) % kStretch;
    madvise(start, kStretch, MADV_HUGEPAGE);
#ifdef MADV_COLLAPSE
    // That advice comes too late for the part which the program's start has touched.
    madvise(start, kStretch / 8, MADV_COLLAPSE);
#endif
#endif
}

}  // namespace
}  // namespace varsolve

int main(int argc, char** argv) {
    varsolve::tune_allocator();
    const varsolve::Strings words(argv + std::min(argc, 1), argv + argc);
    try {
        return static_cast<int>(varsolve::run_command_line(words));
    } catch (const std::exception&) {
        const varsolve::Error error = varsolve::current_error();
        varsolve::print_failure(varsolve::reporting_flags(words), error);
        return static_cast<int>(error.exit());
    }
}
