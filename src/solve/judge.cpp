#include "solve/judge.hpp"

#include "solve/facts.hpp"
#include "solve/row_reader.hpp"

namespace varsolve {
namespace {

std::string describe(const Reading& reading) {
    if (reading.written.empty()) return std::string(reading.name);
    return fmt::format("{} {}", reading.name, reading.written);
}

/// Gathers the values behind a violation, each once.
class Witnesses {
public:
    explicit Witnesses(Violation& violation) : violation_(violation) {}

    /// Adds its words to `phrases`. `fact` is what it was read as, if anything.
    void add(Strings& phrases, const Reading& reading, std::string_view fact = {}) {
        if (contains(names_, reading.name)) return;
        names_.push_back(reading.name);
        const bool is_implied =
            reading.version && !fact.empty() && pinned_version(reading.written) != reading.version;
        const std::string meaning = is_implied ? fmt::format("{} {}", fact, *reading.version) : "";
        phrases.push_back(describe(reading) + (is_implied ? " (" + meaning + ")" : ""));
        if (reading.cell != nullptr) violation_.keys.emplace_back(reading.name);
        if (reading.span.file == nullptr) return;
        violation_.places.emplace_back(reading.span, is_implied ? meaning : describe(reading));
    }

private:
    Violation& violation_;
    std::vector<std::string_view> names_;
};

/// The condition in words, with the value of each fact that it refers to.
std::string demand_of(const Condition& condition, RowReader& reader) {
    Strings choices;
    for (const ValueTest& test : condition.any_of) {
        std::string text = test.kind == ValueTest::Kind::Pattern      ? "to match " + test.text
                           : test.kind == ValueTest::Kind::NotPattern ? "not to match " + test.text
                                                                      : test.text;
        for (const ValueTest::Bound& bound : test.bounds) {
            const auto& other = reader.fact(bound.fact);
            if (other) text = replace_all(text, "$" + bound.fact, other->version->str());
        }
        choices.push_back(std::move(text));
    }
    return condition.subject + " " + join(choices, " or ");
}

Violation impossible_case(const CompatibilityRule& rule, const RuleCase& broken,
                          RowReader& reader) {
    Violation violation{.rule = rule.name, .reason = rule.reason, .source = rule.source};
    Witnesses witnesses(violation);
    Strings failing;
    Strings context;
    Strings demands;
    const auto add_subject = [&](Strings& phrases, const std::string& subject) {
        if (const auto reading = reader.subject(subject)) witnesses.add(phrases, *reading, subject);
    };
    for (const Condition& condition : broken.require) {
        if (reader.check(condition) != Truth::No) continue;
        add_subject(failing, condition.subject);
        violation.subject += condition.subject + " ";
        demands.push_back(demand_of(condition, reader));
        for (const ValueTest& test : condition.any_of) {
            for (const ValueTest::Bound& bound : test.bounds) add_subject(context, bound.fact);
        }
    }
    for (const Condition& condition : broken.when) add_subject(context, condition.subject);
    if (const auto package = reader.used(broken.uses)) witnesses.add(context, *package);

    violation.subject += "with " + join_and(context);
    violation.message =
        fmt::format("{} cannot be built{}{}: it needs {}", join_and(failing),
                    context.empty() ? "" : " with ", join_and(context), join_and(demands));
    return violation;
}

std::optional<Violation> judge_cases(const CompatibilityRule& rule, RowReader& reader) {
    if (!reader.all_hold(rule.guard)) return std::nullopt;
    const auto fails = [&](const Condition& each) { return reader.check(each) == Truth::No; };
    for (const RuleCase& rule_case : rule.cases) {
        if (reader.all_hold(rule_case.when) && std::ranges::any_of(rule_case.require, fails) &&
            (rule_case.uses.empty() || reader.used(rule_case.uses))) {
            return impossible_case(rule, rule_case, reader);
        }
    }
    return std::nullopt;
}

bool is_past(const Reading& pin, const VersionLimit& limit) {
    if (limit.dropped_in) return admits_only(pin.written, Comparison::AtLeast, *limit.dropped_in);
    return admits_only(pin.written, Comparison::Greater, limit.version);
}

Violation pin_past_limit(const CompatibilityRule& rule, const VersionLimit& limit,
                         const Reading& pin, const Reading& cuda) {
    Violation violation{.rule = rule.name,
                        .subject = fmt::format("{} with {}", pin.name, describe(cuda)),
                        .reason = rule.reason,
                        .source = rule.source,
                        .lower_key = std::string(pin.cell != nullptr ? pin.name : ""),
                        .pinned = std::string(pin.written),
                        .last_supported = limit.version.str()};
    Witnesses witnesses(violation);
    Strings phrases;
    witnesses.add(phrases, pin);
    witnesses.add(phrases, cuda);
    violation.message =
        fmt::format("{} is past {}, the last version {} {}", describe(pin), limit.version,
                    limit.dropped_in ? "known to support" : "that supports", describe(cuda));
    return violation;
}

void add_violation(std::vector<Violation>& violations, Violation violation) {
    const bool known = std::ranges::any_of(violations, [&](const Violation& other) {
        return other.rule == violation.rule && other.message == violation.message &&
               other.lower_key == violation.lower_key;
    });
    if (!known) violations.push_back(std::move(violation));
}

bool is_output(const std::string& package, const std::vector<const Build*>& builds) {
    return std::ranges::any_of(
        builds, [&](const Build* build) { return build != nullptr && build->output == package; });
}

/// A package that the recipe builds itself is not the vendor's, so no limit holds for it.
void judge_pins(const CompatibilityRule& rule, const RuleSet& rules, RowReader& reader,
                const std::vector<const Build*>& builds, std::vector<Violation>& violations) {
    const auto& cuda = reader.fact(kCudaFact);
    if (!cuda || rule.provider != kCondaProvider) return;
    for (const std::string& package : rule.packages) {
        for (const Reading& pin : reader.pins(package)) {
            const auto found = rules.find_limit(package, kCondaProvider, *cuda->version);
            if (!found || found->rule != &rule || !is_past(pin, *found->limit)) continue;
            if (is_output(package, builds)) break;
            add_violation(violations, pin_past_limit(rule, *found->limit, pin, *cuda));
        }
    }
}

/// Keys with one value in the job cannot tell its builds apart.
bool agrees_with_row(const Build& build, const Row& row, const Job& job,
                     const VariantSpace& space) {
    return std::ranges::all_of(job.values, [&](const auto& column) {
        const auto& [key, values] = column;
        if (values.size() < 2 || !row.contains(key) || !build.uses(key)) return true;
        const Cell* own = space.value(build.variant, key);
        return own == nullptr || own->text == row.at(key)->text;
    });
}

std::vector<Verdict> judge_rows(const Job& job, const Strings& keys,
                                const std::vector<const Build*>& builds, const VariantSpace& space,
                                const RuleSet& rules) {
    std::vector<Verdict> judged;
    for (Row& row : rows_of(job, keys)) {
        Verdict& each = judged.emplace_back(Verdict{std::move(row)});
        for (const Build* build : builds) {
            if (agrees_with_row(*build, each.row, job, space)) each.builds.push_back(build);
        }
        each.violations = judge_row(each.row, job.platform, rules, each.builds);
    }
    return judged;
}

}  // namespace

Finding Violation::finding() const {
    return {.rule = rule,
            .severity = impossible() ? Severity::Error : Severity::Warning,
            .message = message,
            .where = places.empty() ? Label() : places.front(),
            .culprits = places,
            .notes = {fmt::format("{} (source: {})", reason, source)},
            .subject = subject};
}

std::vector<Violation> judge_row(const Row& row, const Platform& platform, const RuleSet& rules,
                                 const std::vector<const Build*>& builds) {
    std::vector<Violation> violations;
    for (const Build* build : builds) {
        RowReader reader(rules, row, platform, build);
        for (const CompatibilityRule& rule : rules.enabled) {
            if (rule.cases.empty()) {
                judge_pins(rule, rules, reader, builds, violations);
            } else if (auto violation = judge_cases(rule, reader)) {
                add_violation(violations, std::move(*violation));
            }
        }
    }
    return violations;
}

const Violation* Verdict::fatal() const {
    const auto found = std::ranges::find_if(violations, &Violation::impossible);
    return found != violations.end() ? &*found : nullptr;
}

std::vector<Verdict> judge_job(const Job& job, const PlatformMatrix& platform,
                               const RuleSet& rules) {
    const auto builds = platform.builds_of(job);
    auto judged = judge_rows(job, rules.keys, builds, *platform.space, rules);
    if (std::ranges::none_of(judged, &Verdict::fatal)) return judged;

    // A key that no rule reads can still select the requirement that makes a row impossible.
    Strings keys = rules.keys;
    for (const auto& column : job.values) {
        const auto uses = [&](const Build* build) { return build->uses(column.first); };
        if (column.second.size() > 1 && std::ranges::any_of(builds, uses)) {
            add_once(keys, column.first);
        }
    }
    if (keys.size() == rules.keys.size()) return judged;
    return judge_rows(job, keys, builds, *platform.space, rules);
}

}  // namespace varsolve
