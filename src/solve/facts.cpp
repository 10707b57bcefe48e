#include "solve/facts.hpp"

#include "solve/row_reader.hpp"

namespace varsolve {
namespace {

std::optional<Fact> fact_in(std::string_view name, RowReader reader) {
    const auto& reading = reader.fact(name);
    if (!reading) return std::nullopt;
    return Fact{*reading->version, std::string(reading->name),
                Cell{std::string(reading->written), reading->span}};
}

std::optional<Fact> lowest_fact(std::string_view name, const Job& job, const RuleSet& rules,
                                std::vector<const Build*> builds) {
    if (builds.empty()) builds.push_back(nullptr);
    std::optional<Fact> lowest;
    for (const Row& row : rows_of(job, rules.keys)) {
        for (const Build* build : builds) {
            auto fact = fact_in(name, RowReader(rules, row, job.platform, build));
            if (fact && (!lowest || fact->version < lowest->version)) lowest = std::move(fact);
        }
    }
    return lowest;
}

}  // namespace

std::optional<Fact> find_fact(std::string_view name, const Row& row, const Platform& platform,
                              const RuleSet& rules) {
    return fact_in(name, RowReader(rules, row, platform, nullptr));
}

std::optional<Fact> glibc_of(const Job& job, const RuleSet& rules,
                             const std::vector<const Build*>& builds) {
    return lowest_fact(kGlibcFact, job, rules, builds);
}

std::optional<Fact> cuda_of(const Job& job, const RuleSet& rules) {
    return lowest_fact(kCudaFact, job, rules, {});
}

}  // namespace varsolve
