#pragma once

#include "feedstock/inputs.hpp"
#include "smithy/variants/variant_space.hpp"

namespace varsolve {

/// The names of conda-build's get_selectors. In a config file there is no variant yet.
class SelectorNames : public Names {
public:
    SelectorNames(const Platform& platform, const Environment& environment);
    /// Throws Error for a python or numpy value that conda-build cannot turn into `py` or `np`.
    SelectorNames(const Platform& platform, const Environment& environment,
                  const VariantSpace& space, const Variant& variant);

    std::optional<Value> find(std::string_view name) const override;
    /// The job's platform, unless the variant names another target_platform.
    const Platform& target() const { return target_; }

private:
    std::optional<Value> language_name(std::string_view name) const;
    const Cell& variant_or_default(std::string_view key) const;

    const Platform& platform_;
    Platform target_;
    const Environment& environment_;
    const VariantSpace* space_ = nullptr;
    const Variant* variant_ = nullptr;
};

/// Whether a name such as `linux`, `win64` or `aarch64` is true on the platform. Nothing for any
/// other name.
std::optional<bool> platform_selector(const Platform& platform, std::string_view name);

/// The variable's value, if it is set.
std::optional<Value> variable_in(const Environment& environment, std::string_view name);

/// conda-build's get_default_variant for the platform. Its values have no span.
ConfigPtr default_config(const Platform& platform);

}  // namespace varsolve
