#pragma once

#include "base/error.hpp"
#include "report/document.hpp"
#include "report/github.hpp"

namespace varsolve {

/// Joins the documents of many feedstocks into one output. JSON and SARIF are written at the end;
/// every other format is streamed, and keeps nothing but counts.
class FleetReport {
public:
    /// A feedstock's document in the report's format. It keeps none of the feedstock's parses.
    struct Part {
        Exit exit = Exit::Fine;
        std::string pinning;
        std::string streamed;
        /// For JSON: the items of each list, as text.
        std::map<std::string, std::string> lists;
        /// For SARIF.
        std::vector<Finding> findings;
        RulePages rules;
        std::vector<Annotation> annotations;
    };

    FleetReport(std::string format, Style style) : format_(std::move(format)), style_(style) {}

    /// Safe to call from many threads.
    Part part_for(const std::string& folder, Exit exit, const Document& document) const;
    /// Returns what to write now.
    std::string add(Part part);
    /// The rest of the output. `closing` holds what belongs to no one feedstock.
    std::string finish(Document closing);

    /// The highest exit code of any feedstock.
    Exit exit() const { return exits_.empty() ? Exit::Fine : exits_.rbegin()->first; }
    /// The pinning of the first feedstock that had one.
    const std::string& pinning() const { return kept_.pinning; }

private:
    std::string whole_text(const Document& document) const;
    std::string whole_json(const Document& closing);
    std::string tally() const;

    std::string format_;
    Style style_;
    Part kept_;
    Annotations annotations_;
    /// For Markdown: the bytes written, and the feedstocks for which there was no room.
    std::size_t written_ = 0;
    std::size_t left_out_ = 0;
    std::map<Exit, std::size_t> exits_;
};

}  // namespace varsolve
