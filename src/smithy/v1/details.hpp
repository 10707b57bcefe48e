#pragma once

#include "syntax/yaml/node.hpp"

namespace varsolve {

class V1Evaluator;

/// What only a job's build reads of an output.
struct V1Details {
    struct Written {
        /// "build", "host", "run", "test", "run_constraints" or "run_exports".
        std::string_view section;
        std::string text;
        Span span;
        /// A run export's kind, or "build" for a test's build requirement.
        std::string_view list;
        /// Which test environment it is for.
        std::size_t test = 0;
    };
    /// Stands for the hash in `string`.
    static constexpr std::string_view kHash = "<<hash>";

    Span name;
    std::int64_t number = 0;
    bool is_noarch_python = false;
    /// `build: string:`. The span has no file if there is none.
    std::string string;
    Span string_span;
    /// Whether the string does more with the hash than to copy it.
    bool reworks_hash = false;
    Strings ignored_keys;
    /// Its own, without those of a staging output.
    std::vector<Written> requirements;

    // The rest is read only for a BuildPlan.
    bool is_python_independent = false;
    bool merges_build_and_host = false;
    std::size_t features = 0;
    Strings ignored_exports;
    Strings ignored_exporters;
    /// The staging output that it inherits, or null.
    std::shared_ptr<const V1Details> staging;
    std::string staging_name;
    bool inherits_exports = false;

    /// Adds the lists of a `requirements` section, and what it ignores.
    void read_requirements(const V1Evaluator& evaluator, const YamlNode& section);
    /// Adds what each test asks for. With `implied`, also what rattler-build installs for it.
    void read_tests(const V1Evaluator& evaluator, const std::vector<const YamlNode*>& tests,
                    bool implied);
};

}  // namespace varsolve
