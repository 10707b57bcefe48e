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

std::optional<Fact> cuda_of_build(const Row& row, const Build& build, const Platform& platform,
                                  const RuleSet& rules) {
    auto cuda = find_fact(kCudaFact, row, platform, rules);
    return cuda && build.uses(cuda->key) ? cuda : std::nullopt;
}

}  // namespace varsolve
