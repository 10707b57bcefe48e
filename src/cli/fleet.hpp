#pragma once

#include "base/in_order.hpp"
#include "cli/command.hpp"
#include "feedstock/locate.hpp"
#include "report/document.hpp"

namespace varsolve {

/// --jobs and --shard.
Flags fleet_flags();

/// A command's result for one feedstock.
struct FeedstockResult {
    Exit exit = Exit::Fine;
    /// It must own all that its functions read.
    Document document;
    /// In a fleet, runs after those of all earlier feedstocks, and never beside another. May be
    /// absent.
    Step then;
};

/// A command's work on one feedstock. Many threads call it at once. It may throw.
using FeedstockTask = std::function<FeedstockResult(const FeedstockPlace& place)>;

/// The feedstocks that a call names.
class Fleet {
public:
    /// Each operand is a feedstock, a folder of feedstocks, or `-` for a list of these on stdin.
    /// None stands for ".". Throws Error if they name no feedstock.
    Fleet(const Call& call, const Strings& operands);

    /// Whether the call is about one feedstock, so that the command's usual output suits it.
    bool is_single() const { return single_; }

    /// Runs the task on each feedstock and prints the results in order. In a fleet, an exception
    /// becomes that feedstock's finding, and `closing` gives what is printed last.
    /// Returns the highest exit code.
    Exit run(const FeedstockTask& task, const std::function<Document()>& closing = {}) const;

private:
    const Call& call_;
    std::size_t threads_;
    std::vector<FeedstockPlace> places_;
    bool single_;
};

}  // namespace varsolve
