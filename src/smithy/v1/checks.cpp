#include "smithy/v1/source.hpp"

#include <set>

#include "base/error.hpp"

namespace varsolve {
namespace {

/// The first test that Python's Jinja lacks and cannot avoid evaluating, or null.
const Expression* test_unknown_to_python(const Expression& node) {
    using Kind = Expression::Kind;
    if (node.kind == Kind::Test && is_one_of(node.name, {"startingwith", "endingwith"}))
        return &node;
    for (const Expression& operand : node.operands) {
        if (const Expression* test = test_unknown_to_python(operand)) return test;
        if (node.kind == Kind::Conditional || node.kind == Kind::And || node.kind == Kind::Or)
            break;
    }
    return nullptr;
}

/// Whether Python's Jinja raises an error if an operand of this node is undefined.
bool needs_value(const Expression& node) {
    using Kind = Expression::Kind;
    if (node.kind == Kind::Filter) return is_one_of(node.name, {"split", "int", "float"});
    if (node.kind == Kind::Binary) return node.name != "~";
    if (node.kind == Kind::Compare) return is_one_of(node.name, {"<", "<=", ">", ">="});
    return node.kind == Kind::Item || node.kind == Kind::Slice;
}

const Expression* undefined_operand(const Expression& node, const YamlNode& context) {
    using Kind = Expression::Kind;
    for (const Expression& operand : node.operands) {
        // rattler-build-conda-compat's jinja_env gives these few a value.
        if (operand.kind == Kind::Name && needs_value(node) &&
            context.find(operand.name) == nullptr &&
            !is_one_of(operand.name,
                       {"target_platform", "build_platform", "mpi", "linux", "unix", "x86_64"}))
            return &operand;
        if (const Expression* name = undefined_operand(operand, context)) return name;
        if (node.kind == Kind::Conditional || node.kind == Kind::And || node.kind == Kind::Or ||
            node.kind == Kind::Item)
            break;
    }
    return nullptr;
}

}  // namespace

const Expression* name_needed_early(const Template& parsed, const YamlNode& context) {
    for (const Statement& statement : parsed.body) {
        // A block may set names, or guard what follows.
        if (statement.kind == Statement::Kind::Text) continue;
        if (statement.kind != Statement::Kind::Output) break;
        if (const Expression* name = undefined_operand(statement.expressions[0], context))
            return name;
    }
    return nullptr;
}

void check_top_keys(const YamlNode& root, const SourceFile& file) {
    const bool several = root.find("outputs") != nullptr;
    for (const auto& [key, value] : root.pairs) {
        const bool known = is_one_of(key->text, {"$schema", "schema_version", "context", "source",
                                                 "build", "tests", "about", "extra"}) ||
                           (several ? is_one_of(key->text, {"recipe", "outputs", "cache"})
                                    : is_one_of(key->text, {"package", "requirements"}));
        if (known && value->is_null() && is_one_of(key->text, {"build", "outputs", "package"})) {
            throw invalid(
                "invalid-recipe", key->span,
                fmt::format("the section `{}` is empty, which recipe.yaml forbids", key->text),
                "fill it, or remove it");
        }
        if (known) continue;
        throw invalid("invalid-recipe", key->span,
                      fmt::format("a recipe.yaml {} outputs has no section `{}`",
                                  several ? "with" : "without", key->text),
                      "move it into an output, or remove it");
    }
    if (several || root.find("package") != nullptr) return;
    throw invalid("invalid-recipe", Span{&file, 1}, "the recipe has no `package` section",
                  "add one with a name and a version");
}

void check_unique_keys(const YamlNode& mapping) {
    std::set<std::string_view> seen;
    for (const auto& [key, value] : mapping.pairs) {
        if (seen.insert(key->text).second) continue;
        throw invalid("repeated-key", key->span,
                      fmt::format("{} is defined twice, which recipe.yaml forbids", key->text),
                      "keep one of the two");
    }
}

void check_conditional(const YamlNode& item) {
    const bool has_if = item.find("if") != nullptr;
    if (has_if == (item.find("then") != nullptr)) return;
    throw invalid("invalid-recipe", item.pairs[0].key->span,
                  has_if ? "this `if` has no `then`" : "this `then` has no `if`",
                  "write `- if: CONDITION`, with `then: VALUE` below it");
}

void check_strict_spec(std::string_view spec, Span span) {
    spec = trim(spec);
    const std::size_t name_end = spec.find_first_of(" =<>!~[");
    if (name_end == std::string_view::npos || has_text(spec, "[")) return;
    const std::string version = replace_all(first_word(spec.substr(name_end)), "|", ",");
    for (const std::string_view term : split(version, ',')) {
        const bool has_star = has_text(term, "*");
        const bool bare = !term.empty() && is_word(term[0]) && !has_star;
        const bool both =
            has_star && (has_text("<>~", term.substr(0, 1)) || term.starts_with("=="));
        if (!bare && !both) continue;
        throw invalid("invalid-recipe", span,
                      fmt::format("rattler-build refuses the requirement `{}`", spec),
                      bare ? fmt::format("write `=={0}` or `{0}.*`", term)
                           : "take out the `*` or the operator");
    }
}

void check_python_can_render(const Template& parsed, Span span) {
    for (const Statement& statement : parsed.body) {
        if (statement.kind != Statement::Kind::Output) continue;
        if (const Expression* test = test_unknown_to_python(statement.expressions[0])) {
            throw invalid(
                "invalid-template", span,
                fmt::format("conda-smithy fails on the test `{}` inside ${{{{ }}}}", test->name),
                "move the test into an `if:`, or use match()");
        }
    }
}

}  // namespace varsolve
