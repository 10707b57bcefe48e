#pragma once

#include "solve/comparison.hpp"
#include "solve/job_rows.hpp"

namespace varsolve {

/// Follows a shell or batch script line by line, without running it, to tell which lines a variant
/// reaches. It reads `if` and `case` where they compare variant keys with text.
class ScriptFlow {
public:
    /// A branch chosen by the value of `cuda_key` is meant for that CUDA, and so counts as reached
    /// whatever unknown conditions stand around it.
    ScriptFlow(const Row& row, std::string cuda_key, bool batch)
        : row_(row), cuda_key_(std::move(cuda_key)), batch_(batch) {}

    /// Whether the commands of the script's next line run. It comes trimmed and without a comment.
    Truth next(std::string_view line);

private:
    struct Block {
        /// Whether the block as a whole is reached, and its present branch.
        Truth outer = Truth::Yes;
        Truth now = Truth::Yes;
        /// Whether an earlier branch was taken.
        Truth taken = Truth::No;
        /// The word of a `case`.
        std::optional<std::string> subject;
    };

    Truth next_shell(std::string_view line);
    Truth next_case(std::string_view line);
    Truth next_batch(std::string_view line);
    Truth present() const { return blocks_.empty() ? Truth::Yes : blocks_.back().now; }
    void open(std::optional<std::string> subject = {});
    void enter(Truth condition, std::string_view text);
    void close();

    Truth holds(std::string_view condition) const;
    Truth compares(std::string_view test, bool globs) const;
    Truth matches(std::string_view word, std::string_view pattern, bool globs) const;
    /// As a shell pattern if `globs`. None if it has anything but text and variant keys.
    std::optional<std::string> expand(std::string_view word, bool globs) const;

    const Row& row_;
    std::string cuda_key_;
    bool batch_;
    std::vector<Block> blocks_;
    /// Whether the script goes on after an `exit` or a `goto`.
    Truth running_ = Truth::Yes;
};

}  // namespace varsolve
