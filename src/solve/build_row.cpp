#include "solve/build_row.hpp"

namespace varsolve {

Row row_of_build(const Job& job, const Build& build, const VariantSpace& space) {
    Row row;
    for (const auto& [key, values] : job.values) {
        if (values.empty()) continue;
        const Cell* own = values.size() > 1 ? space.value(build.variant, key) : nullptr;
        const bool counts = own != nullptr && (build.uses(key) || find_cell(values, own->text));
        row.emplace_hint(row.end(), key, counts ? own : values.data());
    }
    return row;
}

std::optional<Fact> cuda_of_build(const Row& row, const Build& build, const Platform& platform,
                                  const RuleSet& rules) {
    auto cuda = find_fact(kCudaFact, row, platform, rules);
    return cuda && build.uses(cuda->key) ? cuda : std::nullopt;
}

std::optional<std::string> completed_pin(std::string_view pin) {
    pin = trim(pin);
    if (pin.empty() || is_letter(pin.front())) return std::nullopt;
    const std::string_view version = first_word(pin);
    const bool bare = std::ranges::all_of(version, [](char c) { return is_word(c) || c == '.'; });
    return std::string(pin).insert(version.size(), bare ? ".*" : "");
}

}  // namespace varsolve
