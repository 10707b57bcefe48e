#include "smithy/meta/output_order.hpp"

#include <set>

namespace varsolve {

void OutputOrder::add(const MetaPackage& package) {
    if (package.is_alone) return;
    Needs& needs = needs_[package.name];
    for (const Requirement& need : package.requirements) {
        // conda-build takes the name up to a space, and so does not see the one in `a>=1`.
        const bool is_joined =
            !need.constraint.empty() && need.constraint_span.column == need.span.end_column;
        if (need.section != Requirement::Section::Build && need.name != package.name && !is_joined)
            needs.try_emplace(need.name, need.span);
    }
}

void OutputOrder::check() const {
    std::set<std::string_view> placed;
    for (const auto& [first, unused] : needs_) {
        // A walk down the needs that are not yet placed, with the next need of each output on it.
        Strings path{first};
        std::vector<Needs::const_iterator> next{needs_.at(first).begin()};
        while (!path.empty()) {
            if (next.back() == needs_.at(path.back()).end()) {
                placed.insert(needs_.find(path.back())->first);
                path.pop_back();
                next.pop_back();
                continue;
            }
            const auto& [name, span] = *next.back()++;
            if (!needs_.contains(name) || placed.contains(name)) continue;
            if (const auto again = std::ranges::find(path, name); again != path.end()) {
                throw invalid(
                    "invalid-recipe", span,
                    fmt::format("the outputs {} require each other", join_few({again, path.end()})),
                    "remove one of these requirements, or move it to `run_constrained`");
            }
            path.push_back(name);
            next.push_back(needs_.at(name).begin());
        }
    }
}

}  // namespace varsolve
