#include "smithy/variants/variant_reads.hpp"

#include <utility>

namespace varsolve {
namespace {

thread_local VariantReads* current_reads = nullptr;

}  // namespace

VariantReads::VariantReads(bool is_for_one_space)
    : is_for_one_space_(is_for_one_space), outer_(std::exchange(current_reads, this)) {}

VariantReads::~VariantReads() { current_reads = outer_; }

void VariantReads::note(std::string_view key, const Entry* entry, const Cell* cell) {
    VariantReads* self = current_reads;
    if (self == nullptr ||
        (self->is_for_one_space_ && (entry == nullptr || entry->values.size() < 2)) ||
        std::ranges::any_of(self->values, [&](const auto& read) { return read.first == key; }))
        return;
    self->values.emplace_back(key, cell != nullptr ? std::optional(cell->text) : std::nullopt);
}

bool VariantReads::hold_for(const Values& values, const VariantSpace& space,
                            const Variant& variant) {
    return std::ranges::all_of(values, [&](const auto& read) {
        const Cell* cell = space.value(variant, read.first);
        return cell != nullptr ? cell->text == read.second : !read.second;
    });
}

}  // namespace varsolve
