#include "feedstock/dates.hpp"

#include <array>
#include <ctime>

#include "feedstock/git.hpp"

namespace varsolve {
namespace {

std::string formatted_moment(Moment moment, const char* format) {
    const std::time_t seconds = moment;
    std::tm time{};
    ::gmtime_r(&seconds, &time);
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &time)};
}

/// The newest in a commit's message, as conda-smithy's commit_changes words it. A squashed pull
/// request has several.
std::optional<Moment> pinning_named_in(std::string_view message) {
    std::optional<Moment> newest;
    for (const std::string_view line : split_lines(message)) {
        if (!has_text(line, "Re-rendered with")) continue;
        const auto words = split_words(line);
        for (std::size_t i = 1; i < words.size(); ++i) {
            if (!words[i - 1].ends_with("pinning")) continue;
            const auto version = words[i].substr(0, words[i].find_last_of("0123456789") + 1);
            newest = std::max(newest, moment_of_version(version));
        }
    }
    return newest;
}

/// Of the last commit that `filter` lets through.
std::optional<Moment> pinning_of_last_commit(const fs::path& folder, const Strings& filter) {
    Strings arguments{"log", "-1", "--no-follow", "--format=%ct%n%B"};
    append(arguments, filter);
    const std::string commit = git_answer(folder, arguments).value_or("");
    if (const auto named = pinning_named_in(commit)) return named;
    return parse_integer(first_word(commit));
}

}  // namespace

Moment present_moment() { return std::time(nullptr); }

std::string day_text(Moment moment) { return formatted_moment(moment, "%F"); }

std::string moment_text(Moment moment) { return formatted_moment(moment, "%FT%TZ"); }

std::optional<Moment> moment_of_version(std::string_view version) {
    constexpr std::array kLeast{2000, 1, 1, 0, 0, 0};
    constexpr std::array kMost{9999, 12, 31, 23, 59, 60};
    const auto parts = split(trim(version), '.');
    if (parts.size() < 3 || parts.size() > kMost.size()) return std::nullopt;
    std::array<int, kMost.size()> fields{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const auto number = parse_integer(parts[i]);
        if (!number || *number < kLeast.at(i) || *number > kMost.at(i)) return std::nullopt;
        fields.at(i) = static_cast<int>(*number);
    }
    std::tm time{.tm_sec = fields[5],
                 .tm_min = fields[4],
                 .tm_hour = fields[3],
                 .tm_mday = fields[2],
                 .tm_mon = fields[1] - 1,
                 .tm_year = fields[0] - 1900};
    const Moment moment = ::timegm(&time);
    // timegm moves 30 February into March.
    return time.tm_mday == fields[2] ? std::optional(moment) : std::nullopt;
}

std::string version_of_moment(Moment moment) {
    return formatted_moment(moment, "%Y.%m.%d.%H.%M.%S");
}

std::optional<Moment> last_rerender(const fs::path& folder) {
    // A rerender that changes no job file counts too, and so does one under another subject.
    Strings rerenders{"--grep=Re-rendered with"};
    std::error_code ignored;
    if (!fs::exists(folder / ".git", ignored)) append(rerenders, {"--", "."});
    return std::max(pinning_of_last_commit(folder, rerenders),
                    pinning_of_last_commit(folder, {"--", ":(glob).ci_support/*.yaml"}));
}

}  // namespace varsolve
