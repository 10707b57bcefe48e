#pragma once

#include "smithy/variants/variant_space.hpp"

namespace varsolve {

/// While it lives, it notes each key that VariantSpace::value is asked for by name on this thread.
/// Whatever was worked out meanwhile holds for any variant that has the same values.
class VariantReads {
public:
    /// A key with its value, or with none if the variant lacks it.
    using Values = std::vector<std::pair<std::string, std::optional<std::string>>>;

    /// Within one space, only the keys with several values need noting.
    explicit VariantReads(bool is_for_one_space);
    VariantReads(const VariantReads&) = delete;
    ~VariantReads();

    static void note(std::string_view key, const Entry* entry, const Cell* cell);
    static bool hold_for(const Values& values, const VariantSpace& space, const Variant& variant);

    Values values;

private:
    bool is_for_one_space_;
    VariantReads* outer_;
};

}  // namespace varsolve
