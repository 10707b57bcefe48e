#pragma once

#include <map>

#include "base/finding.hpp"

namespace varsolve {

/// A finding as GitHub Actions gets it. It keeps none of the finding's files.
struct Annotation {
    explicit Annotation(const Finding& finding);

    Severity severity;
    /// The workflow command, and the same as a plain line of the log.
    std::string command;
    std::string plain;
};

/// The annotations of one step. GitHub shows ten of each severity and drops the rest in silence, so
/// where there are more, the tenth counts the rest, and those become plain lines.
class Annotations {
public:
    /// Each returns what to write now.
    std::string add(const Annotation& annotation);
    std::string finish() const;

private:
    std::map<Severity, std::size_t> counts_;
    /// The tenth of a severity, until it is known to be the last.
    std::map<Severity, Annotation> held_;
};

/// All of that for some findings, one to a line.
std::string annotations_text(const std::vector<Finding>& findings);

}  // namespace varsolve
