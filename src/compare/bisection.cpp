#include "compare/bisection.hpp"

#include <algorithm>

namespace varsolve {

std::optional<bool> Bisection::has(std::size_t state) const {
    for (const std::size_t back : {0, 1, 2, 3, 4, 6, 8, 16, 32}) {
        if (state + back >= states_) break;
        if (const auto answer = test_(state + back)) return answer;
    }
    return std::nullopt;
}

std::size_t Bisection::narrow(std::size_t having, std::size_t lacking) const {
    while (lacking - having > 1) {
        const std::size_t middle = having + (lacking - having) / 2;
        (has(middle) == true ? having : lacking) = middle;
    }
    return having;
}

std::optional<std::size_t> Bisection::find(std::optional<std::size_t> hint) const {
    std::size_t having = 0;
    std::optional<std::size_t> lacking;
    if (hint > 0 && *hint < states_ && has(*hint) == false) lacking = hint;
    // The steps grow slowly, so as not to leap over a short stretch that lacks it.
    while (!lacking && having + 1 < states_) {
        const std::size_t next = std::min(having + 1 + having / 2, states_ - 1);
        if (has(next) == true) {
            having = next;
        } else {
            lacking = next;
        }
    }
    if (!lacking) return std::nullopt;
    const std::size_t found = narrow(having, *lacking);
    return has(found + 1) == false ? std::optional(found) : std::nullopt;
}

}  // namespace varsolve
