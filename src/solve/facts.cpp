#include "solve/facts.hpp"

#include "solve/row_reader.hpp"

namespace varsolve {

std::optional<Fact> find_fact(std::string_view name, const Row& row, const Platform& platform,
                              const RuleSet& rules, const Build* build) {
    RowReader reader(rules, row, platform, build);
    const auto& reading = reader.fact(name);
    if (!reading) return std::nullopt;
    return Fact{*reading->version, std::string(reading->name),
                Cell{std::string(reading->written), reading->span}};
}

std::optional<Fact> cuda_of(const Job& job, const RuleSet& rules) {
    std::optional<Fact> lowest;
    for (const Row& row : rows_of(job, rules.keys)) {
        auto fact = find_fact(kCudaFact, row, job.platform, rules);
        if (fact && (!lowest || fact->version < lowest->version)) lowest = std::move(fact);
    }
    return lowest;
}

std::optional<LastSupported> highest_with_cuda(std::string_view fact, const Version& cuda,
                                               const Platform& platform, const RuleSet& rules) {
    // A value from no file would count as a built-in default, which no rule reads.
    const FilePtr file = SourceFile::make("--cuda", cuda.str());
    const Cell version{cuda.str(), {file.get()}};
    Row row;
    row[kCudaKey] = &version;
    RowReader reader(rules, row, platform, nullptr);
    std::optional<LastSupported> lowest;
    for (const CompatibilityRule& rule : rules.enabled) {
        const auto applies = std::ranges::find_if(rule.cases, [&](const RuleCase& each) {
            return each.uses.empty() && reader.all_hold(rule.guard) && reader.all_hold(each.when);
        });
        if (applies == rule.cases.end()) continue;
        for (const Condition& condition : applies->require) {
            if (condition.subject != fact || condition.any_of.size() != 1) continue;
            for (const auto& [comparison, bound, other] : condition.any_of[0].bounds) {
                if (comparison == Comparison::AtMost && bound &&
                    (!lowest || *bound < lowest->version))
                    lowest = LastSupported{*bound, rule.name, rule.reason};
            }
        }
    }
    return lowest;
}

std::optional<Fact> cuda_of_build(const Row& row, const Build& build, const Platform& platform,
                                  const RuleSet& rules) {
    auto cuda = find_fact(kCudaFact, row, platform, rules);
    return cuda && build.uses(cuda->key) ? cuda : std::nullopt;
}

}  // namespace varsolve
