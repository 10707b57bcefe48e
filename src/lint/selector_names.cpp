#include "lint/selectors.hpp"

#include "lint/known_keys.hpp"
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
        if (left.name == "target_platform" && right.value.text() != nullptr &&
            is_one_of(node.name, {"==", "!="}) && *right.value.text() != "noarch")
            return truth_of((*right.value.text() == platform.str()) == (node.name == "=="));
        if (const std::string* text = right.value.text(); text != nullptr && node.name == "==") {
            const bool is_no_platform =
                left.name == "build_platform" &&
                std::ranges::count(Platform::known(), *text, &Platform::str) == 0;
            if (is_no_platform || contains(unknown, left.name)) return Truth::No;
        }
        // recipe.yaml has no `py`, and a skip that cannot be evaluated does not hold.
        if (left.name == "py" && contains(unknown, left.name)) return truth_of(node.name == "!=");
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

/// What the writer of an unknown name may have meant.
Strings meant_by(const Linter& linter, const SelectorSite& site, const std::string& name) {
    if (!site.is_condition && name.starts_with("py") && parse_integer(name.substr(2)))
        return {fmt::format("py=={}", name.substr(2))};
    for (const Platform& platform : Platform::known()) {
        const std::string joined = platform.os + platform.arch;
        if (!same_but_for_punctuation(name, joined)) continue;
        if (is_platform_name(joined) && !site.is_condition) return {joined};
        return {fmt::format("({} and {})", platform.os,
                            platform.arch == "64" ? "x86_64" : platform.arch)};
    }
    if (std::string word = platform_word_for(name); !word.empty()) return {std::move(word)};
    Strings keys = linter.shared<KnownKeys>().near(name);
    for (const char* other : {"build_platform", "target_platform"}) {
        if (is_near(name, other)) add_once(keys, other);
    }
    return keys;
}

bool is_unknown_name(const Linter& linter, const SelectorSite& site, const std::string& name) {
    // `undefined`, `true` and the like are written on purpose, and capitals may be the
    // environment's.
    return !is_platform_name(name) && (site.is_condition || !is_language_name(name)) &&
           (name != to_upper(name) || is_platform_name(to_lower(name))) &&
           !is_one_of(name, {"os", "environ", "env", "build_platform", "target_platform",
                             "host_platform", "nomkl", "undefined", "false", "none"}) &&
           !is_variant_key(linter, name) &&
           (!site.is_condition || context_value(linter.inputs, name) == nullptr);
}

/// A platform's name that is read, but not as it was meant: `x86-64` is a subtraction, and `ppc64`
/// is not ppc64le. Empty if the node is none.
std::string_view misread_platform(const Linter& linter, const SelectorSite& site,
                                  const Expression& node) {
    if (node.kind == ExpressionKind::Name && node.name == "ppc64" &&
        !has_text(site.text, "ppc64le") && linter.matrix.find("linux-ppc64") == nullptr)
        return site.spelling(node);
    if (node.kind != ExpressionKind::Binary || node.name != "-") return {};
    const Expression& left = node.operands[0];
    const Expression& right = node.operands[1];
    if (left.kind != ExpressionKind::Name || !is_platform_name(left.name) || right.length == 0)
        return {};
    return std::string_view(site.text).substr(left.offset,
                                              right.offset + right.length - left.offset);
}

}  // namespace

bool is_language_name(std::string_view name) {
    return is_one_of(name, {"py", "np", "pl", "lua", "luajit", "py2k", "py3k", "py26", "py27",
                            "py33", "py34", "py35", "py36"});
}

bool is_platform_name(std::string_view name) {
    return platform_selector(Platform::known().front(), name).has_value();
}

bool is_variant_key(const Linter& linter, const std::string& name) {
    return linter.shared<KnownKeys>().has(name);
}

bool is_about_platform(const Linter& linter, const SelectorSite& site, const Platform& platform) {
    const auto varies = [&](const Expression* name) {
        return is_language_name(name->name) ||
               (is_variant_key(linter, name->name) && !name->name.ends_with("_platform"));
    };
    return Possibilities{platform, {}}.truth(site.parsed) == Truth::Yes ||
           std::ranges::none_of(site.names(), varies);
}

bool reads_known_name(const Linter& linter, const Expression& expression) {
    bool is_known = false;
    expression.visit([&](const Expression& node) {
        is_known = is_known || (node.kind == ExpressionKind::Name &&
                                (is_platform_name(node.name) || is_language_name(node.name) ||
                                 is_one_of(node.name, {"os", "environ", "build_platform"}) ||
                                 is_variant_key(linter, node.name)));
    });
    return is_known;
}

std::string platform_word_for(std::string_view word) {
    const std::string lower = to_lower(word);
    if (lower == "windows") return "win";
    if (is_one_of(lower, {"mac", "macos", "macosx", "darwin"})) return "osx";
    if (is_one_of(lower, {"amd64", "x64"})) return "x86_64";
    if (is_one_of(lower, {"ppc", "ppc64", "ppc64el"})) return "ppc64le";
    if (lower == "aarch") return "aarch64";
    static const NearNames kWords = [] {
        NearNames words;
        for (const char* each : {"unix", "x86_64", "linux64", "win64"}) words.add(each);
        for (const Platform& platform : Platform::known()) {
            words.add(platform.os);
            if (is_letter(platform.arch[0])) words.add(platform.arch);
        }
        return words;
    }();
    const Strings near = kWords.near(word, 3);
    return near.empty() || kWords.has(std::string(word)) ? "" : near[0];
}

const YamlNode* context_value(const Inputs& inputs, std::string_view name) {
    if (!inputs.recipe || !inputs.is_recipe_yaml()) return nullptr;
    return AsWritten::of(*inputs.recipe).root()["context"].find(name);
}

UnknownNames::UnknownNames(const Linter& linter, const SelectorSite& read) : site(read) {
    const auto consider = [&](std::string_view written) {
        if (!meant.empty() || written.empty()) return;
        const Strings near = meant_by(linter, site, std::string(written));
        if (near.empty()) return;
        misspelled = written;
        meant = near[0];
        is_certain = near.size() == 1;
    };
    site.parsed.visit([&](const Expression& node) {
        // What is compared is a text that lacks its quotes.
        if (node.kind == ExpressionKind::Compare && meant.empty()) {
            for (const Expression& side : node.operands) {
                const std::string_view written = misread_platform(linter, site, side);
                if (!has_text(written, "-")) continue;
                misspelled = written;
                meant = fmt::format("\"{}\"", written);
            }
        }
        consider(misread_platform(linter, site, node));
    });
    for (const Expression* name : site.names()) {
        if (!is_unknown_name(linter, site, name->name)) continue;
        names.push_back(name->name);
        consider(site.spelling(*name));
    }
}

bool UnknownNames::make_it_never_true() const { return is_never_true(site.parsed, names); }

bool UnknownNames::reads_jinja(const Inputs& inputs) const {
    return inputs.recipe && has_word(inputs.recipe->text(), "set " + names[0]);
}

std::string UnknownNames::cause(const Inputs& inputs) const {
    if (reads_jinja(inputs)) return "selectors apply before Jinja, so they cannot see " + names[0];
    if (is_language_name(names[0]))
        return fmt::format("recipe.yaml has no {}: write a test such as match(python, \"<3.12\")",
                           names[0]);
    return "an unknown name is False, and no file defines " + names[0];
}

Fault& UnknownNames::report(Linter& linter, std::string_view predicate) const {
    Fault& fault = site.report(linter, fmt::format("{} {}", site.in_words(), predicate));
    if (!misspelled.empty())
        site.correct(fault, misspelled, meant, fmt::format("no such name; did you mean {}?", meant),
                     is_certain);
    return fault;
}

}  // namespace varsolve
