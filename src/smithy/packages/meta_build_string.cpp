#include "smithy/packages/meta_build_string.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kHashDigits = 7;

/// These keys show in the build string instead. conda-build compares only the start of a key.
bool is_left_out_of_hash(std::string_view key, const OutputPackage& package,
                         const VariantSpec& spec) {
    Strings stems{"python", "r_base", "perl", "lua"};
    if (const Entry* ignored = spec.find("ignore_version")) append(stems, texts(ignored->values));
    for (const JobRequirement& each : package.requirements) {
        const bool follows_host =
            each.constraint == "x.x" || (each.pin && each.pin->upper == "x.x");
        if (each.name == "numpy" && follows_host) stems.emplace_back("numpy");
    }
    return std::ranges::any_of(stems, [&](const auto& stem) { return key.starts_with(stem); });
}

/// The first `places` numbers of the version that a constraint fixes, run together; or `*`.
std::string fixed_digits(std::string_view constraint, std::size_t places) {
    std::string_view version = first_word(constraint);
    while (version.starts_with('=')) version.remove_prefix(1);
    const auto parts = split(version, '.');
    if (parts.size() < places || version.find_first_of(",|") != std::string_view::npos) return "*";
    std::string digits;
    for (std::size_t i = 0; i < places; ++i) {
        if (!parse_integer(parts[i])) return "*";
        digits += parts[i];
    }
    return digits;
}

/// conda-build's build_string_from_metadata, up to the build number: a tag for each language that
/// the package is both built and run with.
std::string language_tags(const OutputPackage& package, const MetaNaming& naming,
                          const InstalledVersions* host) {
    using Where = JobRequirement::Section;
    static constexpr struct {
        std::string_view tag;
        std::string_view name;
        std::size_t places;
    } kLanguages[] = {{"np", "numpy", 2}, {"py", "python", 2}, {"pl", "perl", 3},
                      {"lua", "lua", 2},  {"r", "r-base", 2},  {"mro", "mro-base", 3}};
    const bool has_host =
        std::ranges::count(package.requirements, Where::Host, &JobRequirement::section) > 0;
    std::string tags;
    for (const auto& [tag, name, places] : kLanguages) {
        const Where built_in = has_host ? Where::Host : Where::Build;
        const JobRequirement* run = package.find(Where::Run, name);
        if (name == "numpy" && !naming.follows_numpy) continue;
        if (host != nullptr) {
            const auto installed = host->find(name);
            if (run == nullptr || installed == host->end()) continue;
            auto parts = split(installed->second, '.');
            parts.resize(naming.noarch == name ? 0 : std::min(parts.size(), places));
            tags += tag;
            for (const std::string_view part : parts) tags += part;
            continue;
        }
        if (package.find(built_in, name) == nullptr) continue;
        if (run == nullptr) {
            // An interpreter may export itself. The pythons that conda-forge pins with a build
            // string do so only to a noarch package.
            const bool names_build = has_text(package.find(built_in, name)->constraint, " ");
            if (!naming.noarch.empty() || name != "python" || !names_build) tags += "*";
            continue;
        }
        tags += tag;
        if (naming.noarch == name) continue;
        std::string digits = "*";
        for (const JobRequirement& each : package.requirements) {
            if (each.section == built_in && each.name == name && digits == "*")
                digits = fixed_digits(each.constraint, places);
        }
        tags += digits;
    }
    return tags;
}

std::size_t find_hash(std::string_view text) {
    for (std::size_t at = 0; at + kHashDigits < text.size(); ++at) {
        if (text[at] == 'h' &&
            text.substr(at + 1, kHashDigits).find_first_not_of("0123456789abcdef") == text.npos)
            return at;
    }
    return std::string_view::npos;
}

/// The hash takes the place of whatever looks like one, or else goes before the last underscore.
std::string with_hash(std::string_view text, const std::string& hash) {
    if (find_hash(text) != text.npos) {
        std::string result;
        for (std::size_t at = 0; (at = find_hash(text)) != text.npos;) {
            result.append(text.substr(0, at)) += hash;
            text.remove_prefix(at + kHashDigits + 1);
        }
        return result.append(text);
    }
    const std::string_view head = text.substr(0, text.rfind('_'));
    if (!parse_integer(head)) return fmt::format("{}{}{}", head, hash, text.substr(head.size()));
    return hash.empty() ? std::string(text) : fmt::format("{}_{}", hash, text);
}

std::string default_string(const OutputPackage& package, const MetaNaming& naming,
                           const InstalledVersions* host) {
    Strings parts;
    if (std::string tags = language_tags(package, naming, host); !tags.empty())
        parts.push_back(std::move(tags));
    append(parts, naming.features);
    parts.push_back(naming.number);
    return join(parts, "_");
}

}  // namespace

HashInput hashed_keys(const OutputPackage& package, const VariantSpec& spec) {
    HashInput input;
    for (const auto& [key, cell] : package.variant) {
        if (has_text(cell.text, " ") || !is_left_out_of_hash(key, package, spec))
            input[key] = json_quoted(cell.text);
    }
    if (input.size() == 1) input.erase("target_platform");
    return input;
}

void name_meta_build(OutputPackage& package, const MetaNaming& naming,
                     const InstalledVersions* host) {
    HashInput input = naming.keys;
    // Only a few exports apply to a noarch package, and those name its interpreter.
    const bool is_final = host != nullptr || !naming.noarch.empty() || !package.takes_run_exports();
    package.open = is_final ? "" : "the hash takes in virtual packages that run exports add";
    for (const JobRequirement& each : package.requirements) {
        if (each.section != JobRequirement::Section::Run || !each.name.starts_with("__")) continue;
        if (!input.insert_or_assign(each.name, json_quoted(each.spec())).second && host != nullptr)
            package.open = "the hash takes in one of its specs of " + each.name + ", by chance";
    }
    package.hash_input = hash_input_text(input);
    const bool is_known = package.open.empty();
    package.hash = is_known && !input.empty() ? package_hash(package.hash_input) : "";

    if (!naming.string.empty() && !naming.asks_for_hash) {
        package.build = replace_all(naming.string, "1234567", "*");
        package.is_hashed = package.build != naming.string;
        package.open = package.is_hashed ? "PKG_HASH is not written as h{{ PKG_HASH }}" : "";
        return;
    }
    const std::string hash = !is_known ? "h*" : package.hash.empty() ? "" : "h" + package.hash;
    package.build = with_hash(
        naming.string.empty() ? default_string(package, naming, host) : naming.string, hash);
    if (is_known && has_text(package.build, "*"))
        package.open = "it names the interpreter that host gets";
}

}  // namespace varsolve
