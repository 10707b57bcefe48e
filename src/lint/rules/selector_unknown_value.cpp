#include <span>

#include "lint/known_keys.hpp"
#include "lint/selectors.hpp"
#include "lint/skips.hpp"

namespace varsolve::rules::selector_unknown_value {

using Kind = Expression::Kind;

/// One text that a selector holds something against.
struct Test {
    const Expression& subject;
    const Expression& literal;
    /// As in `startswith`: the text need only be part of the value.
    bool is_partial;
    /// Whether the selector is false for that value, so that as a skip it keeps it.
    bool keeps;
};

void collect_tests(const Expression& node, bool is_negated, std::vector<Test>& tests) {
    const auto add = [&](const Expression& subject, const Expression& texts, bool is_partial) {
        const bool is_list = texts.kind == Kind::List || texts.kind == Kind::Tuple;
        const bool denies = node.kind == Kind::Compare && is_one_of(node.name, {"!=", "not in"});
        for (const Expression& item : is_list ? std::span(texts.operands) : std::span(&texts, 1)) {
            if (item.kind == Kind::Literal && item.value.text() != nullptr)
                tests.push_back({subject, item, is_partial, denies != is_negated});
        }
    };
    const auto& parts = node.operands;
    if (node.kind == Kind::Compare && is_one_of(node.name, {"==", "!=", "in", "not in"})) {
        add(parts[0], parts[1], false);
        add(parts[1], parts[0], has_text(node.name, "in"));
    } else if (node.kind == Kind::Call && parts.size() == 2 && parts[0].kind == Kind::Attribute &&
               is_one_of(parts[0].name, {"startswith", "endswith"})) {
        add(parts[0].operands[0], parts[1], true);
    } else if (node.kind == Kind::Test && parts.size() == 2 && node.name.ends_with("ingwith")) {
        add(parts[0], parts[1], true);
    }
    for (const Expression& part : parts)
        collect_tests(part, is_negated != (node.kind == Kind::Not), tests);
}

/// The variable that the node reads from the environment; null if it is no such node.
const Expression* variable_of(const Expression& node) {
    if (node.kind != Kind::Call || node.operands.size() < 2 ||
        node.operands[0].kind != Kind::Attribute ||
        !is_one_of(node.operands[0].name, {"get", "getenv"}) ||
        node.operands[1].value.text() == nullptr)
        return nullptr;
    return &node.operands[1];
}

/// What the subject of a test can be.
struct Offer {
    Offer(const Linter& linter, const Expression& subject) : linter_(linter) {
        subject.visit([&](const Expression& node) {
            if (node.kind == Kind::Name) add_name(node.name);
            if (node.kind == Kind::Literal && node.value.text() != nullptr)
                values.insert(*node.value.text());
            if (const Expression* variable = variable_of(node))
                add_variable(*variable->value.text());
        });
        if (subject.kind == Kind::Name && !is_platform && !values.empty() &&
            context_value(linter.inputs, subject.name) == nullptr)
            key = subject.name;
    }

    bool has(const std::string& text, bool is_partial) const {
        return is_partial ? std::ranges::any_of(
                                values, [&](const auto& value) { return has_text(value, text); })
                          : values.contains(text);
    }

    /// The values, or parts of them, that `text` may be a slip for.
    Strings near(const std::string& text, bool is_partial) const {
        if (is_platform) {
            const std::string os = text.substr(0, text.find_first_of("-_"));
            const std::string word = platform_word_for(os);
            const std::string respelled =
                (word.empty() ? os : word) + replace_all(text.substr(os.size()), "_", "-");
            if (has(respelled, is_partial)) return {respelled};
        }
        // The dots of a version are no mere punctuation.
        if (text.empty() || is_digit(text[0])) return {};
        NearNames names;
        for (const std::string& value : values) names.add(value);
        return names.near(text, 4);
    }

    std::set<std::string> values;
    /// Set if the subject is a variant key and no more, so that `values` are all that it can be.
    std::string key;
    bool is_platform = false;

private:
    void add_platforms() {
        is_platform = true;
        values.insert("noarch");
        for (const Platform& platform : Platform::known()) values.insert(platform.str());
    }

    void add_key(const std::string& name) {
        if (name.ends_with("_platform")) add_platforms();
        const auto& own = linter_.shared<KnownKeys>().values(name);
        values.insert(own.begin(), own.end());
    }

    void add_name(const std::string& name) {
        add_key(name);
        const YamlNode* defined = context_value(linter_.inputs, name);
        if (defined == nullptr) return;
        values.insert(defined->text);
        for (const std::string_view word : words_in(defined->text)) add_key(std::string(word));
        const std::string uniform = replace_all(defined->text, "'", "\"");
        const auto parts = split(uniform, '"');
        for (std::size_t i = 1; i < parts.size(); i += 2) values.emplace(parts[i]);
    }

    void add_variable(const std::string& name) {
        if (name == "BUILD_PLATFORM") add_platforms();
        if (name == "CF_CUDA_ENABLED") values.insert("True");
        if (name == "DEFAULT_LINUX_VERSION")
            values.insert({"cos6", "cos7", "alma8", "alma9", "ubi8"});
    }

    const Linter& linter_;
};

void correct(const SelectorSite& site, Fault& fault, const Expression& literal,
             const Strings& meant) {
    const std::string_view quoted = site.spelling(literal);
    site.correct(fault, quoted.substr(1, quoted.size() - 2), meant[0],
                 fmt::format("did you mean {}?", join(meant, " or ")), meant.size() == 1);
}

/// The values that the skip takes away, and that have the place of the absent version.
Cells lost_for(const Linter& linter, const SelectorSite& site, const std::string& key,
               const std::string& absent) {
    const std::string major = absent.substr(0, absent.find('.')) + ".";
    Cells lost;
    for (const RenderedPlatform& platform : linter.platforms) {
        const Entry* entry = platform.spec().find(key);
        const auto is_heir = [&](const Cell& cell) {
            return cell.text.starts_with(major) && platform.builds(key, cell.text);
        };
        if (entry == nullptr || std::ranges::any_of(entry->values, is_heir)) continue;
        for (const Decision& decision : platform.render.recipe.decisions) {
            const auto is_here = [&](Span place) { return place.line == decision.decided.line; };
            if (decision.is_about(key) && decision.value().text.starts_with(major) &&
                std::ranges::any_of(site.places, is_here) &&
                !has_word(site.text, decision.value().text) &&
                find_cell(lost, decision.value().text) == nullptr)
                lost.push_back(decision.value());
        }
    }
    return lost;
}

void check_skip(Linter& linter, const SelectorSite& site, const Test& test,
                const std::string& key) {
    const std::string& text = *test.literal.value.text();
    Fault& fault = site.report(
        linter, fmt::format("the skip `{}` in {} {} {} {}, which no file offers", site.text,
                            site.places[0].file_name(), test.keeps ? "keeps" : "names", key, text));
    fault.subject += " " + text;
    fault.where = {site.places[0].part(site.text, site.spelling(test.literal)), "no such value"};
    fault.keys = {key};
    const Cells lost = test.keeps ? lost_for(linter, site, key, text) : Cells{};
    if (lost.empty()) {
        fault.severity = Severity::Note;
        return;
    }
    fault.message += fmt::format(", and removes {}", join_few(texts(lost)));
    for (const Cell& cell : lost) fault.culprits.emplace_back(cell.span, "offered, and skipped");
    const Span version = site.places[0].part(
        site.text, std::string_view(site.text).substr(test.literal.offset + 1, text.size()));
    if (version.text() != text) return;
    fault.edits = [version, offered = lost.back().text](const Strings&) {
        return Edits{rename_version(version, offered)};
    };
}

void check_test(Linter& linter, const SelectorSite& site, const Test& test) {
    const std::string& text = *test.literal.value.text();
    const Offer offer(linter, test.subject);
    if (offer.values.empty() || offer.has(text, test.is_partial)) return;
    const auto report = [&](std::string_view cause) -> Fault& {
        Fault& fault = site.report(
            linter, fmt::format("{} tests for \"{}\", {}", site.in_words(), text, cause));
        fault.subject += " " + text;
        return fault;
    };
    // A selector reads true and false in any case.
    if (is_one_of(to_lower(text), {"true", "false"}) && test.subject.kind == Kind::Name) return;
    if (const Strings meant = offer.near(text, test.is_partial); !meant.empty())
        return correct(site, report("which is never the value"), test.literal, meant);
    // These two are tested for in case the key is not set.
    if (offer.key.empty() || test.is_partial || is_one_of(text, {"", "None"})) return;
    const auto longer = std::ranges::find_if(offer.values, [&](const std::string& value) {
        return value.starts_with(text + ".") || value.starts_with(text + " ");
    });
    if (longer != offer.values.end()) {
        report(fmt::format("but {} is the whole text \"{}\"", offer.key, *longer));
    } else if (std::ranges::any_of(site.places, is_skip_line)) {
        check_skip(linter, site, test, offer.key);
    }
}

void check_variable(Linter& linter, const SelectorSite& site, const Expression& variable) {
    const std::string& name = *variable.value.text();
    NearNames known;
    for (const char* each : {"CF_CUDA_ENABLED", "DEFAULT_LINUX_VERSION", "BUILD_PLATFORM"})
        known.add(each);
    const Strings meant = known.near(name);
    if (meant.empty()) return;
    Fault& fault = site.report(
        linter, fmt::format("{} reads {}, which no rerender sets", site.in_words(), name));
    correct(site, fault, variable, meant);
}

void check(Linter& linter) {
    // One finding on a line is enough.
    std::set<std::pair<const SourceFile*, int>> marked;
    for (const Fault& fault : linter.faults) {
        if (fault.is_slip || is_one_of(fault.rule, {"no-jobs", "no-cuda-jobs"}))
            marked.emplace(fault.where.file, fault.where.line);
    }
    for (const SelectorSite* site : all_sites(linter.matrix)) {
        const bool is_marked = marked.contains({site->places[0].file, site->places[0].line});
        const std::size_t first = linter.faults.size();
        std::vector<Test> tests;
        collect_tests(site->parsed, false, tests);
        for (const Test& test : tests) check_test(linter, *site, test);
        site->parsed.visit([&](const Expression& node) {
            if (const Expression* variable = variable_of(node))
                check_variable(linter, *site, *variable);
        });
        if (!is_marked) continue;
        const auto added = linter.faults.begin() + static_cast<std::ptrdiff_t>(first);
        linter.faults.erase(std::remove_if(added, linter.faults.end(),
                                           [](const Fault& fault) { return !fault.is_slip; }),
                            linter.faults.end());
    }
}

extern const Rule rule{.name = "selector-unknown-value",
                       .severity = Severity::Warning,
                       .summary = "A selector or a skip tests for a value that no file offers.",
                       .page = R"(
For example, `cuda_compiler_version != "none"` is always true, since the value is `None`. So is
`target_platform != "linux_64"`. A skip that keeps only CUDA 12.8 and 13.0 removes the 12.9 that the
pinning has in its place. Name a value that is offered.

It is a note when a skip names a value that is gone, and no job is lost by it.)",
                       .check = check};

}  // namespace varsolve::rules::selector_unknown_value
