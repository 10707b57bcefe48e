#include "smithy/v1/details.hpp"

#include "smithy/v1/evaluator.hpp"

namespace varsolve {
namespace {

/// `like` with the text and the span of each item.
void add_written(std::vector<V1Details::Written>& all, const V1Evaluator& evaluator,
                 const YamlNode& list, V1Details::Written like) {
    for (const YamlNode* item : evaluator.items(list)) {
        like.text = evaluator.text(*item);
        like.span = item->span;
        if (!trim(like.text).empty()) all.push_back(like);
    }
}

}  // namespace

void V1Details::read_requirements(const V1Evaluator& evaluator, const YamlNode& section) {
    for (const std::string_view key : {"build", "host", "run", "run_constraints"})
        add_written(requirements, evaluator, section[key], {key});
    // Each kind as recipe.yaml spells it, and as a package does.
    constexpr std::pair<std::string_view, std::string_view> kKinds[] = {
        {"weak", "weak"},
        {"strong", "strong"},
        {"noarch", "noarch"},
        {"weak_constraints", "weak_constrains"},
        {"strong_constraints", "strong_constrains"}};
    const YamlNode& exports = section["run_exports"];
    const bool has_kinds = exports.is_mapping() && !is_conditional(exports);
    for (const auto& [key, kind] : kKinds) {
        if (!has_kinds && key != "weak") break;
        add_written(requirements, evaluator, has_kinds ? exports[key] : exports,
                    {.section = "run_exports", .list = kind});
    }
    const YamlNode& ignored = section["ignore_run_exports"];
    for (const YamlNode* item : evaluator.items(ignored["by_name"]))
        ignored_exports.emplace_back(first_word(evaluator.text(*item)));
    for (const YamlNode* item : evaluator.items(ignored["from_package"]))
        ignored_exporters.emplace_back(first_word(evaluator.text(*item)));
}

void V1Details::read_tests(const V1Evaluator& evaluator, const std::vector<const YamlNode*>& tests,
                           bool implied) {
    std::size_t count = 0;
    const auto imply = [&](std::string text, Span span) {
        requirements.push_back({"test", std::move(text), span, "", count});
    };
    for (const YamlNode* test : tests) {
        for (const std::string_view list : {"build", "run"}) {
            add_written(requirements, evaluator, (*test)["requirements"][list],
                        {.section = "test", .list = list, .test = count});
        }
        ++count;
        if (!implied) continue;
        for (const auto& [key, package] :
             {std::pair("perl", "perl"), {"r", "r-base"}, {"ruby", "ruby"}}) {
            if (const auto* pair = test->find_pair(key)) imply(package, pair->key->span);
        }
        if (const auto* pair = test->find_pair("python")) {
            const YamlNode& python = *pair->value;
            const bool checks = to_lower(evaluator.text(python["pip_check"])) != "false";
            const auto versions = evaluator.items(python["python_version"]);
            if (checks && versions.empty()) imply("pip", pair->key->span);
            for (const YamlNode* version : versions) {
                const std::string text(trim(evaluator.text(*version)));
                imply(fmt::format(
                          "python {}{}",
                          !text.empty() && is_digit(text[0]) && !has_text(text, "*") ? "=" : "",
                          text),
                      version->span);
                if (checks) imply("pip", pair->key->span);
                ++count;
            }
        }
        ++count;
    }
}

}  // namespace varsolve
