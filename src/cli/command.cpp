#include "cli/command.hpp"

namespace varsolve {
namespace {

std::vector<Command>& registered_commands() {
    static std::vector<Command> all;
    return all;
}

}  // namespace

Flags operator+(Flags left, const Flags& right) {
    append(left, right);
    return left;
}

std::optional<std::string> Call::value(std::string_view flag) const {
    const Strings given = values(flag);
    if (given.empty()) return std::nullopt;
    return given.back();
}

Strings Call::values(std::string_view flag) const {
    const auto found = flags.find(flag);
    return found != flags.end() ? found->second : Strings{};
}

Registration::Registration(Command command) {
    auto& all = registered_commands();
    const auto place = std::ranges::upper_bound(all, command.rank, {}, &Command::rank);
    all.insert(place, std::move(command));
}

const std::vector<Command>& commands() { return registered_commands(); }

}  // namespace varsolve
