#pragma once

#include "smithy/v1/names.hpp"
#include "smithy/v1/source.hpp"

namespace varsolve {

/// Evaluates parts of recipe.yaml for one variant. Use it under a Budget. It throws Error.
class V1Evaluator {
public:
    V1Evaluator(const V1Source& source, V1Names& names) : source_(source), names_(names) {}

    /// Defines each entry of `context` in turn.
    void read_context();
    std::string text(const YamlNode& scalar) const;
    /// A list with each `if` replaced by its branch: rattler-build's evaluate_conditional_list.
    std::vector<const YamlNode*> items(const YamlNode& list) const;
    /// Evaluates everything in the node, for the keys that this reads and the errors that it meets.
    void visit(const YamlNode& node) const;
    void visit_without(const YamlNode& node, const YamlNode& part) const;
    /// The first entry of a `skip` that holds, or null: rattler-build's is_skipped.
    const YamlNode* holding_skip(const YamlNode& skip) const;

private:
    Value context_value(const YamlNode& node) const;
    bool holds(const YamlNode& condition) const;
    bool skip_holds(const YamlNode& item) const;
    void visit_deferred(const YamlNode& node) const;

    const V1Source& source_;
    V1Names& names_;
    const YamlNode* left_out_ = nullptr;
};

}  // namespace varsolve
