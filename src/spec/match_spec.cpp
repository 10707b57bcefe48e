#include "spec/match_spec.hpp"

#include <fnmatch.h>

#include "base/text.hpp"

namespace varsolve {
namespace {

bool is_package_letter(char c) { return is_word(c) || c == '-' || c == '.'; }

/// Where the version ends: at white space or `=` between two operands.
std::size_t end_of_version(std::string_view text) {
    constexpr std::string_view kWantsOperand = "=<>!~,|(";
    char last = '=';
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool after_operand = kWantsOperand.find(last) == std::string_view::npos;
        if (is_space(text[at])) {
            const std::string_view rest = trim_left(text.substr(at));
            if (after_operand && !rest.empty() && !has_text(",|)", rest.substr(0, 1))) return at;
        } else if (text[at] == '=' && after_operand) {
            return at;
        } else {
            last = text[at];
        }
    }
    return text.size();
}

}  // namespace

Parsed<MatchSpec> MatchSpec::parse(std::string_view text) {
    MatchSpec spec;
    text = trim(text.substr(0, text.find('#')));
    spec.text_ = text;

    std::string_view fields;
    if (const std::size_t open = text.find('['); open != std::string_view::npos) {
        if (!text.ends_with(']')) return Refusal{"a `[` needs a `]` at the very end"};
        fields = text.substr(open + 1, text.size() - open - 2);
        text = text.substr(0, open);
    }
    if (const std::size_t colons = text.rfind("::"); colons != std::string_view::npos) {
        spec.channel_ = text.substr(0, colons);
        text.remove_prefix(colons + 2);
    }
    const std::size_t length = std::ranges::find_if_not(text, is_package_letter) - text.begin();
    spec.name_ = to_lower(text.substr(0, length));
    if (length == 0) return Refusal{"the package's name is missing"};
    if (const auto refusal = spec.set_version_and_build(trim(text.substr(length)))) return *refusal;
    if (const auto refusal = spec.set_fields(fields)) return *refusal;
    return spec;
}

std::optional<Refusal> MatchSpec::set_version_and_build(std::string_view text) {
    if (text.empty()) return std::nullopt;
    const std::size_t end = end_of_version(text);
    std::string_view version = text.substr(0, end);
    if (end == text.size()) return set_field("version", version);

    // `=1.2` stands for 1.2.*, but `=1.2=build` for 1.2 exactly.
    if (version.starts_with('=') && !version.starts_with("==")) version.remove_prefix(1);
    if (const auto refusal = set_field("version", version)) return refusal;
    return set_field("build", trim(text.substr(end + 1)));
}

std::optional<Refusal> MatchSpec::set_fields(std::string_view text) {
    while (!(text = trim(text)).empty()) {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos)
            return Refusal{"a field in `[]` is written as name=value"};
        const std::string_view key = trim(text.substr(0, equals));
        text = trim_left(text.substr(equals + 1));

        const bool is_list = text.starts_with('[');
        const bool quoted = is_list || text.starts_with('"') || text.starts_with('\'');
        const std::size_t end = quoted ? text.find(is_list ? ']' : text[0], 1) : text.find(',');
        if (quoted && end == std::string_view::npos) return Refusal{"a quote is not closed"};
        const std::string_view value = trim(text.substr(0, end).substr(quoted ? 1 : 0));
        if (const auto refusal = set_field(key, value)) return refusal;
        text = end == std::string_view::npos ? "" : trim_left(text.substr(end + 1));
        if (quoted && text.starts_with(',')) text.remove_prefix(1);
    }
    return std::nullopt;
}

std::optional<Refusal> MatchSpec::set_field(std::string_view key, std::string_view value) {
    if (key == "version" || key == "build_number") {
        auto constraint = VersionSpec::parse(value);
        if (!constraint) return Refusal{constraint.reason()};
        (key == "version" ? version_ : build_number_) = std::move(*constraint);
    } else if (key == "build") {
        const auto allowed = [](char c) { return is_package_letter(c) || c == '*' || c == '+'; };
        if (value.empty()) return Refusal{"the build string is missing"};
        if (!std::ranges::all_of(value, allowed)) {
            return Refusal{"a build string has only letters, digits and the signs . _ - + *"};
        }
        build_ = value;
    } else if (key == "extras" || key == "flags") {
        for (const std::string_view item : split(value, ',')) {
            std::string word(trim(item));
            std::erase_if(word, [](char c) { return c == '"' || c == '\''; });
            if (!word.empty()) (key == "extras" ? extras_ : flags_).push_back(std::move(word));
        }
    } else if (key == "when" || key == "channel") {
        (key == "when" ? condition_ : channel_) = value;
    } else if (key != "subdir") {
        return Refusal{
            "the fields in `[]` are version, build, build_number, channel, subdir, when, extras "
            "and flags"};
    }
    return std::nullopt;
}

bool MatchSpec::matches_version(const Version& version) const {
    return !version_ || version_->matches(version);
}

bool MatchSpec::matches_build(std::string_view build, std::int64_t build_number) const {
    if (!build_.empty() && ::fnmatch(build_.c_str(), std::string(build).c_str(), FNM_CASEFOLD) != 0)
        return false;
    if (!build_number_) return true;
    const auto number = Version::parse(std::to_string(build_number));
    return number && build_number_->matches(*number);
}

}  // namespace varsolve
