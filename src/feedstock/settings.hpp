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

    /// A change that is judged by these settings, which are those of its base.
    struct Change {
        /// The base's copy of each file of the change, by path. Null if the base has none.
        std::map<std::string, FilePtr, std::less<>> before;
        /// The change's own settings, which do not apply. Null if they cannot be read.
        std::shared_ptr<const Settings> proposed;
        /// Why they cannot be read.
        std::optional<Finding> failure;
        /// Its copies of the base's rules files that it edits.
        std::vector<FilePtr> edited_rules;
    };

    FilePtr file;
    std::optional<std::string> pinning;
    Strings channels;
    Strings rule_files;
    std::map<std::string, RuleSetting, std::less<>> lint;
    /// The key of each setting that the file has.
    std::map<std::string, Span, std::less<>> keys;
    /// Null if the feedstock is judged by its own settings.
    std::shared_ptr<const Change> change;
};

/// The defaults if the feedstock has no such file.
Settings load_settings(const Tree& tree);

}  // namespace varsolve
