#pragma once

#include "base/error.hpp"
#include "syntax/template/value.hpp"

namespace varsolve {

/// Bounds the work of the evaluations on this thread while it lives; one inside another does
/// nothing. Lists and dicts made meanwhile are emptied at its end, which frees cycles and long
/// chains without recursion, so none of them may be kept longer.
class Budget {
public:
    Budget();
    Budget(const Budget&) = delete;
    ~Budget();

    /// These throw EvalError past a limit.
    static void spend_steps(std::size_t steps);
    /// Call before making a string of this size.
    static void spend_bytes(std::size_t bytes);
    /// Searching can cost the product of the two lengths.
    static void spend_search(std::string_view text, std::string_view part) {
        spend_steps(text.size() * part.size() / 4096);
    }

    static void adopt(const std::shared_ptr<ListData>& list);
    static void adopt(const std::shared_ptr<DictData>& dict);

private:
    std::size_t steps_ = 0;
    std::size_t bytes_ = 0;
    std::vector<std::shared_ptr<ListData>> lists_;
    std::vector<std::shared_ptr<DictData>> dicts_;
};

EvalError type_error(std::string message);
EvalError syntax_error(std::string message, int line = 0);
EvalError not_supported(std::string_view what, int line = 0);
/// Throws past limits::kNesting.
void check_depth(int depth);

/// The Error for a failed evaluation at `where`, or at the error's own line if it has one.
Error located(const EvalError& error, Span where, std::string rule, std::string_view subject,
              std::string advice = {});

}  // namespace varsolve
