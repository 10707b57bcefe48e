#pragma once

#include "smithy/variants/variant_space.hpp"

namespace varsolve {

/// While it lives, it notes each value that VariantSpace::value gives on this thread, of a key that
/// has several. Whatever was worked out meanwhile holds for any variant that has the same values.
class VariantReads {
public:
    using Values = std::vector<std::pair<const Entry*, const Cell*>>;

    VariantReads();
    VariantReads(const VariantReads&) = delete;
    ~VariantReads();

    static void note(const Entry& entry, const Cell& cell);
    static bool hold_for(const Values& values, const VariantSpace& space, const Variant& variant);

    Values values;

private:
    VariantReads* outer_;
};

}  // namespace varsolve
