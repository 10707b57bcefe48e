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

std::optional<MatchSpec> MatchSpec::parse(std::string_view text) {
    MatchSpec spec;
    text = trim(text.substr(0, text.find('#')));
    spec.text_ = text;

    std::string_view fields;
    if (const std::size_t open = text.find('['); open != std::string_view::npos) {
        if (!text.ends_with(']')) return std::nullopt;
        fields = text.substr(open + 1, text.size() - open - 2);
        text = text.substr(0, open);
    }
    if (const std::size_t colons = text.rfind("::"); colons != std::string_view::npos) {
        text.remove_prefix(colons + 2);
    }
    const std::size_t length = std::ranges::find_if_not(text, is_package_letter) - text.begin();
    spec.name_ = to_lower(text.substr(0, length));
    if (length == 0 || !spec.set_version_and_build(trim(text.substr(length))) ||
        !spec.set_fields(fields)) {
        return std::nullopt;
    }
    return spec;
}

bool MatchSpec::set_version_and_build(std::string_view text) {
    if (text.empty()) return true;
    const std::size_t end = end_of_version(text);
    std::string_view version = text.substr(0, end);
    if (end == text.size()) return set_field("version", version);

    // `=1.2` stands for 1.2.*, but `=1.2=build` for 1.2 exactly.
    if (version.starts_with('=') && !version.starts_with("==")) version.remove_prefix(1);
    return set_field("version", version) && set_field("build", trim(text.substr(end + 1)));
}

bool MatchSpec::set_fields(std::string_view text) {
    while (!(text = trim(text)).empty()) {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos) return false;
        const std::string_view key = trim(text.substr(0, equals));
        text = trim_left(text.substr(equals + 1));

        const bool quoted = text.starts_with('"') || text.starts_with('\'');
        const std::size_t end = quoted ? text.find(text[0], 1) : text.find(',');
        if (quoted && end == std::string_view::npos) return false;
        if (!set_field(key, trim(text.substr(0, end).substr(quoted ? 1 : 0)))) return false;
        text = end == std::string_view::npos ? "" : trim_left(text.substr(end + 1));
        if (quoted && text.starts_with(',')) text.remove_prefix(1);
    }
    return true;
}

bool MatchSpec::set_field(std::string_view key, std::string_view value) {
    if (key == "version") return (version_ = VersionSpec::parse(value)).has_value();
    if (key == "build_number") return (build_number_ = VersionSpec::parse(value)).has_value();
    if (key != "build") return is_one_of(key, {"channel", "subdir"});
    build_ = value;
    const auto allowed = [](char c) { return is_package_letter(c) || c == '*' || c == '+'; };
    return !value.empty() && std::ranges::all_of(value, allowed);
}

bool MatchSpec::matches_version(const Version& version) const {
    return !version_ || version_->matches(version);
}

bool MatchSpec::matches_build(const std::string& build, std::int64_t build_number) const {
    if (!build_.empty() && ::fnmatch(build_.c_str(), build.c_str(), FNM_CASEFOLD) != 0) {
        return false;
    }
    if (!build_number_) return true;
    const auto number = Version::parse(std::to_string(build_number));
    return number && build_number_->matches(*number);
}

}  // namespace varsolve
