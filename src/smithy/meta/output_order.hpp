#pragma once

#include <map>

#include "smithy/meta/package.hpp"

namespace varsolve {

/// conda-build's _toposort_outputs, as far as it can fail.
class OutputOrder {
public:
    void add(const MetaPackage& package);
    /// Throws Error if outputs need each other, in `host` or `run`, so that none can come first.
    void check() const;

private:
    using Needs = std::map<std::string, Span>;

    std::map<std::string, Needs> needs_;
};

}  // namespace varsolve
