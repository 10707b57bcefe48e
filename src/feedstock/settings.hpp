#pragma once

#include <map>

#include "base/finding.hpp"
#include "feedstock/tree.hpp"

namespace varsolve {

/// A feedstock's .varsolve.yaml. Its relative paths start at the feedstock's root.
struct Settings {
    struct RuleSetting {
        /// None switches the rule off.
        std::optional<Severity> severity;
        Span span;
    };

    FilePtr file;
    std::optional<std::string> pinning;
    Strings channels;
    Strings rule_files;
    std::map<std::string, RuleSetting, std::less<>> lint;
};

/// The defaults if the feedstock has no such file.
Settings load_settings(const Tree& tree);

}  // namespace varsolve
