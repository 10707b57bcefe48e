#include "smithy/variants/variant_reads.hpp"

#include <utility>

namespace varsolve {
namespace {

thread_local VariantReads* current_reads = nullptr;

}  // namespace

VariantReads::VariantReads() : outer_(std::exchange(current_reads, this)) {}

VariantReads::~VariantReads() { current_reads = outer_; }

void VariantReads::note(const Entry& entry, const Cell& cell) {
    if (current_reads != nullptr) add_once(current_reads->values, std::pair(&entry, &cell));
}

bool VariantReads::hold_for(const Values& values, const VariantSpace& space,
                            const Variant& variant) {
    return std::ranges::all_of(values, [&](const auto& read) {
        return space.value(variant, *read.first).text == read.second->text;
    });
}

}  // namespace varsolve
