#pragma once

#include "explain/loss.hpp"
#include "explain/trace.hpp"
#include "solve/solve.hpp"

namespace varsolve {

/// What the files did to one value of a key, and what became of it.
struct ValueHistory {
    struct Event {
        /// "set", or the rule of one of why_not's answers.
        std::string kind;
        Span span;
        /// The rest of a sentence that starts with the value: "is set".
        std::string text;
    };

    std::string value;
    /// In the order of the render. The last says what became of the value.
    std::vector<Event> events;
    bool built = false;
};

struct PlatformExplanation {
    const PlatformMatrix* matrix = nullptr;
    std::vector<Trace> traces;
    /// For the key that was asked about, in the order in which the values first appear.
    std::vector<ValueHistory> history;
};

struct Question {
    std::optional<std::string> key;
    std::optional<Wanted> why_not;
};

/// It points into the Matrix. After a failed render it covers the files that were applied.
struct Explanation {
    const Matrix* matrix = nullptr;
    Question question;
    std::vector<PlatformExplanation> platforms;
    /// For `question.why_not`: each answer once, with its platforms.
    std::vector<Finding> answers;
};

/// With a key or a value in the question, only the tables of those keys.
Explanation explain(const Matrix& matrix, const Solution& solution, Question question);

/// Why no job of the platform has the value, or that one does. Where several files ask for the
/// value, it follows the last of them.
Finding why_not(const Matrix& matrix, const Solution& solution, const PlatformMatrix& platform,
                const Wanted& wanted);

/// The same, for a caller that knows the stages that can have lost the value.
Finding why_not(const Matrix& matrix, const Solution& solution, const PlatformMatrix& platform,
                const Wanted& wanted, const Stages& suspects);

}  // namespace varsolve
