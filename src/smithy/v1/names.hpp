#pragma once

#include "smithy/recipe/recipe.hpp"
#include "syntax/template/value.hpp"

namespace varsolve {

/// The names that rattler-build's set_jinja gives recipe.yaml. It notes each key that is read.
class V1Names : public Names {
public:
    /// Only the keys in `visible` have values.
    V1Names(const RecipeTarget& target, const Variant& variant, const KeySet& visible);

    std::optional<Value> find(std::string_view name) const override;
    /// Adds an entry of `context`, which hides a variant key of the same name.
    void define(const std::string& name, Value value) { context_[name] = std::move(value); }
    bool defines(std::string_view name) const { return context_.contains(name); }
    /// Until this is called, reading an entry of `context` counts as reading the key that it hides.
    void end_context() { in_context_ = false; }
    /// Whether SRC_DIR and its like have values, as in a few fields they do since 2026.
    void offer_build_folders(bool offered) { build_folders_ = offered; }
    /// Null unless it is a visible key.
    const Entry* key(std::string_view name) const;
    /// Notes a key as read, and gives its value; null unless it is visible.
    const Cell* read(std::string_view name) const;
    /// The keys read since the last call.
    KeySet take_read();

private:
    std::optional<Value> function(std::string_view name) const;
    Value toolchain_function(std::string kind) const;
    Value env_object() const;
    std::optional<Value> build_variable(std::string_view name) const;

    const RecipeTarget& target_;
    const Variant& variant_;
    const KeySet& visible_;
    std::map<std::string, Value, std::less<>> context_;
    /// The variant's target_platform, which a variant file may set.
    Platform host_;
    bool in_context_ = true;
    bool build_folders_ = false;
    mutable KeySet read_;
};

}  // namespace varsolve
