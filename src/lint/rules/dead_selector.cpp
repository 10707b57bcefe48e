#include <fmt/core.h>

#include "base/spelling.hpp"
#include "lint/rules/lints.hpp"
#include "lint/selector_sites.hpp"
#include "smithy/variants/selector_names.hpp"

namespace varsolve {
namespace {

using ExpressionKind = Expression::Kind;

/// What is known of a selector before there is a variant. Nothing means that it may go either way.
class Possibilities {
public:
    Possibilities(const Platform& platform, const Strings& unknown, std::optional<int> python)
        : platform_(platform), unknown_(unknown), python_(python) {}

    std::optional<bool> truth(const Expression& node) const {
        if (node.kind == ExpressionKind::Name)
            return contains(unknown_, node.name) ? false : platform_selector(platform_, node.name);
        if (node.kind == ExpressionKind::Compare) return compare(node);
        if (node.kind == ExpressionKind::Not) {
            const auto inner = truth(node.operands[0]);
            return inner ? std::optional(!*inner) : std::nullopt;
        }
        if (node.kind != ExpressionKind::And && node.kind != ExpressionKind::Or)
            return std::nullopt;
        const bool decisive = node.kind == ExpressionKind::Or;
        const auto left = truth(node.operands[0]);
        const auto right = truth(node.operands[1]);
        if (left == decisive || right == decisive) return decisive;
        return left && right ? std::optional(!decisive) : std::nullopt;
    }

private:
    std::optional<bool> compare(const Expression& node) const {
        const Expression& left = node.operands[0];
        const Expression& right = node.operands[1];
        if (left.kind != ExpressionKind::Name || right.kind != ExpressionKind::Literal)
            return std::nullopt;
        const std::string* text = right.value.text();
        if (text != nullptr && node.name == "==") {
            if (contains(unknown_, left.name)) return false;
            const auto is_named = [&](const Platform& each) { return each.str() == *text; };
            if (is_one_of(left.name, {"target_platform", "build_platform"}) && *text != "noarch" &&
                std::ranges::none_of(Platform::known(), is_named))
                return false;
        }
        const auto number = right.value.integer();
        if (left.name != "py" || !python_ || !number) return std::nullopt;
        if (node.name == "!=") return *python_ != *number;
        if (*python_ == *number) return has_text(node.name, "=");
        return has_text(node.name, *python_ < *number ? "<" : ">");
    }

    const Platform& platform_;
    const Strings& unknown_;
    std::optional<int> python_;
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
            return Possibilities(platform, unknown, python).truth(selector) == false;
        });
    });
}

/// What the writer of an unknown name most likely meant; empty if nothing is near.
std::string meant_by(const Examination& examination, const SelectorSite& site,
                     const std::string& name) {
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
            if (same_but_for_punctuation(name, part) || one_slip_apart(name, part)) return part;
        }
    }
    for (const Scene* scene : examination.rendered()) {
        for (const Entry* entry : scene->spec().entries()) {
            if (same_but_for_punctuation(name, entry->key) || one_slip_apart(name, entry->key))
                return entry->key;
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

void report_dead(Examination& examination, const SelectorSite& site) {
    const Inputs& inputs = examination.matrix.inputs;
    Strings unknown;
    std::string misspelled;
    std::string meant;
    for (const std::string& name : names_in(site.parsed)) {
        if (!is_unknown_name(examination.matrix, name)) continue;
        // A condition also sees the recipe's context.
        if (site.is_condition && has_text(inputs.recipe->text(), " " + name + ":")) continue;
        unknown.push_back(name);
        if (meant.empty() && !(meant = meant_by(examination, site, name)).empty())
            misspelled = name;
    }
    const bool is_dead = is_never_true(site.parsed, unknown);
    if (!is_dead && meant.empty()) return;

    const std::string subject = site.is_condition ? fmt::format("the condition `{}`", site.text)
                                                  : fmt::format("the selector [{}]", site.text);
    const std::string place = file_name(site.lines[0]);
    Fault fault{is_dead ? site.finding("selector-never-true",
                                       fmt::format("{} in {} can never be true", subject, place))
                        : site.finding("selector-unknown-name",
                                       fmt::format("{} in {} reads {}, which is always false",
                                                   subject, place, misspelled))};
    Finding& finding = fault.finding;
    if (!meant.empty()) {
        finding.where.mark = misspelled;
        finding.where.label = fmt::format("no such name; did you mean {}?", meant);
        fault.edits = [&site, misspelled, meant](const Strings&) {
            return site.rewrite(misspelled, meant);
        };
    } else if (!unknown.empty()) {
        const bool is_jinja = inputs.recipe && has_text(inputs.recipe->text(), "set " + unknown[0]);
        finding.notes.push_back(
            is_jinja ? "selectors apply before Jinja, so they cannot see " + unknown[0]
                     : "an unknown name is False, and no file defines " + unknown[0]);
        // A test of a key that the pinning has since dropped does no harm.
        if (!is_jinja && has_text(site.text, "==")) finding.severity = Severity::Note;
    }
    examination.add(std::move(fault));
}

}  // namespace

void lint_dead_selectors(Examination& examination) {
    for (const SelectorSite* site : recipe_sites(examination.matrix.inputs))
        report_dead(examination, *site);
    for (const SourceFile* file : selected_configs(examination.matrix)) {
        for (const SelectorSite& site : file->attached<CommentSelectors>().sites)
            report_dead(examination, site);
    }
}

}  // namespace varsolve
