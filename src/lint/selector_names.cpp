#include "lint/selectors.hpp"

#include "smithy/variants/selector_names.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {
namespace {

using ExpressionKind = Expression::Kind;

/// What is known of a selector on a platform before there is a variant, perhaps for one Python.
struct Possibilities {
    const Platform& platform;
    const Strings& unknown;
    std::optional<int> python;

    Truth truth(const Expression& node) const {
        const auto operand = [&](std::size_t index) { return truth(node.operands[index]); };
        if (node.kind == ExpressionKind::Not) return opposite(operand(0));
        if (node.kind == ExpressionKind::And) return std::min(operand(0), operand(1));
        if (node.kind == ExpressionKind::Or) return std::max(operand(0), operand(1));
        if (node.kind == ExpressionKind::Compare) return compare(node);
        if (node.kind != ExpressionKind::Name) return Truth::Unknown;
        const auto holds =
            contains(unknown, node.name) ? false : platform_selector(platform, node.name);
        return holds ? truth_of(*holds) : Truth::Unknown;
    }

    Truth compare(const Expression& node) const {
        const Expression& left = node.operands[0];
        const Expression& right = node.operands[1];
        if (left.kind != ExpressionKind::Name || right.kind != ExpressionKind::Literal)
            return Truth::Unknown;
        if (const std::string* text = right.value.text(); text != nullptr && node.name == "==") {
            const bool is_no_platform =
                is_one_of(left.name, {"target_platform", "build_platform"}) && *text != "noarch" &&
                std::ranges::count(Platform::known(), *text, &Platform::str) == 0;
            if (is_no_platform || contains(unknown, left.name)) return Truth::No;
        }
        const auto number = right.value.integer();
        if (left.name != "py" || !python || !number) return Truth::Unknown;
        if (node.name == "!=") return truth_of(*python != *number);
        return truth_of(has_text(node.name, *python == *number  ? "="
                                            : *python < *number ? "<"
                                                                : ">"));
    }
};

bool is_never_true(const Expression& selector, const Strings& unknown) {
    // Comparisons with numbers change only at those numbers.
    std::vector<std::optional<int>> pythons;
    selector.visit([&](const Expression& node) {
        const auto number =
            node.kind == ExpressionKind::Literal ? node.value.integer() : std::nullopt;
        if (!number || *number < 0 || *number > 999 || pythons.size() > 60) return;
        for (const int step : {-1, 0, 1}) pythons.emplace_back(static_cast<int>(*number) + step);
    });
    if (pythons.empty()) pythons.emplace_back();
    return std::ranges::all_of(Platform::known(), [&](const Platform& platform) {
        return std::ranges::all_of(pythons, [&](std::optional<int> python) {
            return Possibilities{platform, unknown, python}.truth(selector) == Truth::No;
        });
    });
}

/// What the writer of an unknown name most likely meant; empty if nothing is near.
std::string meant_by(const Linter& linter, const SelectorSite& site, const std::string& name) {
    const std::string lower = to_lower(name);
    if (lower == "windows") return "win";
    if (is_one_of(lower, {"mac", "macos", "macosx", "darwin"})) return "osx";
    if (lower == "amd64") return "x86_64";
    if (!site.is_condition && name.starts_with("py") && parse_integer(name.substr(2)))
        return fmt::format("py=={}", name.substr(2));
    for (const Platform& platform : Platform::known()) {
        const std::string joined = platform.os + platform.arch;
        if (same_but_for_punctuation(name, joined)) {
            if (is_platform_name(joined) && !site.is_condition) return joined;
            return fmt::format("({} and {})", platform.os,
                               platform.arch == "64" ? "x86_64" : platform.arch);
        }
        for (const std::string& part : {platform.os, platform.arch}) {
            if (is_near(name, part)) return part;
        }
    }
    for (const RenderedPlatform& platform : linter.platforms) {
        for (const Entry* entry : platform.spec().entries()) {
            if (is_near(name, entry->key)) return entry->key;
        }
    }
    return {};
}

bool is_unknown_name(const Matrix& matrix, const std::string& name) {
    // `undefined`, `true` and the like are written on purpose, and capitals may be the
    // environment's.
    return !is_platform_name(name) && !is_language_name(name) && name != to_upper(name) &&
           !is_one_of(name, {"os", "environ", "env", "build_platform", "target_platform",
                             "host_platform", "nomkl", "undefined", "false", "none"}) &&
           !is_variant_key(matrix, name);
}

}  // namespace

bool is_language_name(std::string_view name) {
    return is_one_of(name, {"py", "np", "pl", "lua", "luajit", "py2k", "py3k", "py26", "py27",
                            "py33", "py34", "py35", "py36"});
}

bool is_platform_name(std::string_view name) {
    return platform_selector(Platform::known().front(), name).has_value();
}

bool is_variant_key(const Matrix& matrix, std::string_view name) {
    for (const PlatformMatrix& each : matrix.platforms) {
        if (default_config(each.platform)->find(name) ||
            (each.space && each.space->spec().find(name)))
            return true;
    }
    std::vector<const SourceFile*> files = selected_configs(matrix);
    files.push_back(matrix.inputs.variants_yaml.get());
    if (matrix.inputs.pinning) files.push_back(matrix.inputs.pinning->config.get());
    for (const FilePtr& file : matrix.inputs.extra_configs) files.push_back(file.get());
    return std::ranges::any_of(files, [&](const SourceFile* file) {
        return file != nullptr && has_word(file->text(), name) &&
               !AsWritten::of(*file).definitions(name).empty();
    });
}

UnknownNames::UnknownNames(const Linter& linter, const SelectorSite& read) : site(read) {
    for (const Expression* name : site.names()) {
        // A condition also sees the recipe's context.
        if (!is_unknown_name(linter.matrix, name->name) ||
            (site.is_condition &&
             AsWritten::of(*linter.inputs.recipe).root()["context"].find(name->name) != nullptr))
            continue;
        names.push_back(name->name);
        if (meant.empty() && !(meant = meant_by(linter, site, name->name)).empty())
            misspelled = name;
    }
}

bool UnknownNames::make_it_never_true() const { return is_never_true(site.parsed, names); }

Fault& UnknownNames::report(Linter& linter, std::string_view predicate) const {
    const std::string selector =
        site.is_condition ? "condition `" + site.text + "`" : "selector [" + site.text + "]";
    Fault& fault = site.report(
        linter, fmt::format("the {} in {} {}", selector, site.places[0].file_name(), predicate));
    if (misspelled != nullptr)
        site.correct(fault, *misspelled, meant,
                     fmt::format("no such name; did you mean {}?", meant));
    return fault;
}

}  // namespace varsolve
