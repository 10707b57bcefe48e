#include "smithy/meta/package.hpp"

#include "base/error.hpp"
#include "spec/match_spec.hpp"

namespace varsolve {
namespace {

std::optional<Error> bad_character(std::string_view what, const std::string& text, Span span,
                                   std::string_view also_forbidden) {
    const std::size_t at =
        text.find_first_of(std::string("=@#$%^&*:;\"'\\|<>?/ ").append(also_forbidden));
    if (at == std::string::npos) return std::nullopt;
    return invalid("invalid-recipe", span,
                   fmt::format("the {} `{}` may not hold `{}`", what, text, text[at]),
                   "take that character out");
}

/// conda-build's ensure_valid_license_family.
void check_license_family(const YamlNode& family) {
    std::string text = replace_all(to_upper(family.text), "GENERAL PUBLIC LICENSE", "GPL");
    text = replace_all(replace_all(text, "LESSER", "L"), "AFFERO", "A");
    std::erase_if(text, [](char c) { return !is_letter(c) && !is_digit(c); });
    if (is_one_of(text, {"AGPL", "LGPL", "GPL3", "GPL2", "GPL", "BSD", "MIT", "APACHE", "PSF", "CC",
                         "MOZILLA", "PUBLICDOMAIN", "PROPRIETARY", "OTHER", "NONE"}))
        return;
    throw invalid("invalid-recipe", family.span,
                  fmt::format("conda-build knows no license_family `{}`", family.text),
                  "use a family such as BSD, MIT, GPL, APACHE or OTHER, or leave the key out");
}

void check_requirement(const MetaPackage& package, const Requirement& requirement) {
    if (requirement.name == package.name) {
        throw invalid("invalid-recipe", requirement.span,
                      fmt::format("{} requires itself", package.name), "remove this line");
    }
    const std::string_view first = first_word(requirement.constraint);
    if (is_one_of(first, {">", ">=", "=", "==", "!=", "<", "<="})) {
        throw invalid(
            "invalid-recipe", requirement.constraint_span,
            fmt::format("the requirement of {} has a space after `{}`", requirement.name, first),
            "write the version straight after the operator");
    }
}

/// conda-build's _check_run_constrained. conda lets many odd forms pass that MatchSpec refuses, so
/// only plain ranges are judged.
void check_constraint(const YamlNode& item) {
    const std::string_view range =
        std::string_view(item.text).substr(std::min(item.text.find(' '), item.text.size()));
    const auto is_plain = [](char c) { return is_word(c) || has_text(" .<>=,|", {&c, 1}); };
    if ((!range.starts_with(" <") && !range.starts_with(" >")) ||
        !std::ranges::all_of(range, is_plain) || MatchSpec::parse("a" + std::string(range)))
        return;
    throw invalid("invalid-recipe", item.span,
                  fmt::format("conda cannot read the constraint `{}`", item.text),
                  "write the name, a space and the versions, as in `zlib >=1.2,<2`");
}

/// conda-build passes over an empty requirement, except here.
void check_namesake_output(const YamlNode& root) {
    for (const YamlNode* output : root["outputs"].as_list()) {
        if ((*output)["name"].text != root["package"]["name"].text) continue;
        for (const YamlPtr& item : (*output)["requirements"]["host"].items) {
            if (!item->is_null()) continue;
            throw invalid("invalid-recipe", item->span,
                          "this requirement is empty, which conda-build cannot take in the output "
                          "that has the top level's name",
                          "conda-build reads the recipe once before it has the variants; write "
                          "`name | default('x')`, or rename the top level");
        }
        return;
    }
}

}  // namespace

void check_sections(const YamlNode& root) {
    if (!root.is_mapping()) {
        throw invalid(
            "invalid-recipe", root.span, "the recipe must be a mapping",
            root.advice_or("it needs at least a `package` section with a name and a version"));
    }
    for (const std::string_view key : {"package", "build", "requirements", "app", "test", "about",
                                       "extra", "source", "outputs"}) {
        const YamlNode& section = root[key];
        const bool may_repeat = key == "source" || key == "outputs";
        if (!section.truthy() || section.is_mapping() || (may_repeat && section.is_sequence()))
            continue;
        throw invalid("invalid-recipe", root.find_pair(key)->key->span,
                      fmt::format("`{}` must be a mapping", key),
                      section.advice_or("check the indentation below it"));
    }
    check_namesake_output(root);
    if (const YamlNode* family = root["about"].find("license_family"))
        check_license_family(*family);
    const YamlNode& noarch = root["build"]["noarch"];
    if (noarch.truthy() && !is_one_of(noarch.text, {"python", "generic"}) &&
        !is_one_of(to_lower(noarch.text), {"true", "yes", "on"})) {
        throw invalid("invalid-recipe", noarch.span,
                      fmt::format("noarch cannot be `{}`", noarch.text), "use python or generic");
    }
}

void check_identity(const MetaPackage& package) {
    if (package.name != to_lower(package.name)) {
        throw invalid("invalid-recipe", package.span,
                      fmt::format("the package name `{}` must be in lower case", package.name),
                      "add `|lower` to a name that Jinja writes");
    }
    if (auto fault = bad_character("package name", package.name, package.span, "!"))
        throw std::move(*fault);
    if (auto fault = bad_character("version", package.version, package.span, "-"))
        throw std::move(*fault);
}

void check_build_string(const MetaPackage& package, const std::function<bool()>& asks_for_hash) {
    const YamlNode& text = package.build("string");
    if (!text.truthy()) return;
    if (auto fault = bad_character("build string", text.text, text.span, "-!");
        fault && !asks_for_hash())
        throw std::move(*fault);
}

void check_versions(const MetaPackage& package) {
    if (package.version.starts_with('.')) {
        throw invalid("invalid-recipe", package.span,
                      fmt::format("the version `{}` may not start with a dot", package.version),
                      "check that each Jinja variable in it has a value");
    }
    if (package.constraints != nullptr) {
        for (const YamlPtr& item : package.constraints->items) check_constraint(*item);
    }
}

void check_built_package(const MetaPackage& package) {
    check_identity(package);
    if (package.name.empty()) {
        throw invalid("invalid-recipe", package.span, "the package has no name",
                      "give the `package` section a name");
    }
    if (package.version.empty() && !package.output && package.top_level) {
        throw invalid("invalid-recipe", package.span, "the package has no version",
                      "give the `package` section a version");
    }
    const YamlNode& number = package.build("number");
    if (number.truthy() && !parse_integer(number.text)) {
        throw invalid("invalid-recipe", number.span,
                      fmt::format("the build number `{}` is not an integer", number.text),
                      "write a whole number");
    }
    // conda-build reads the requirements only to make up a build string.
    if (package.build("string").truthy()) return;
    const bool has_host = std::ranges::count(package.requirements, Requirement::Section::Host,
                                             &Requirement::section) > 0;
    for (const Requirement& requirement : package.requirements) {
        if (!has_host || requirement.section != Requirement::Section::Build)
            check_requirement(package, requirement);
    }
}

}  // namespace varsolve
