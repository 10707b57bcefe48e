#pragma once

#include <cstdint>

#include "smithy/variants/variant_spec.hpp"

namespace varsolve {

/// A zip group or a lone key, named by its first entry.
using Axis = const Entry*;
using Position = std::uint32_t;
using Positions = std::vector<Position>;

/// One row of every axis. An axis that is not listed is at its first row.
struct Variant {
    std::vector<std::pair<Axis, Position>> rows;

    Position row(Axis axis) const;
    void set(Axis axis, Position row);
};

/// A product of sets of rows. An axis that is not listed has all its rows.
struct VariantBox {
    std::vector<std::pair<Axis, Positions>> rows;

    const Positions* find(Axis axis) const;
    void set(Axis axis, Positions kept);
};

/// A valid spec as the axes of conda-build's explode_variants. Nothing here walks their product.
class VariantSpace {
public:
    explicit VariantSpace(VariantSpec spec);

    const VariantSpec& spec() const { return spec_; }
    Axis axis_of(const Entry& entry) const;
    /// The entries of a zip group in its order, or the lone key's.
    std::vector<const Entry*> columns(Axis axis) const;
    /// Null if there is no such key.
    const Cell* value(const Variant& variant, std::string_view key) const;
    const Cell& value(const Variant& variant, const Entry& entry) const;
    /// The box's rows of an axis. A row that repeats an earlier one is left out.
    Positions rows(const VariantBox& box, Axis axis) const;

    /// Each combination of the box's rows on the axes of `keys`, with the other axes at the box's
    /// first row. Refuses more than limits::kVariants.
    std::vector<Variant> expand(const VariantBox& box, const std::vector<const Entry*>& keys) const;

private:
    VariantSpec spec_;
    std::unordered_map<const Entry*, Axis> zipped_;
};

}  // namespace varsolve
