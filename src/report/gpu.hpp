#pragma once

#include "gpu/pins.hpp"
#include "gpu/stack.hpp"
#include "report/document.hpp"

namespace varsolve {

std::string pins_text(const std::vector<Pin>& pins, const Style& style);
void to_json(Json& json, const Pin& pin);

/// A rules file whose limit for each CUDA is the last available version, or else the last
/// supported. `source` says where the figures come from.
std::string pins_rules(const std::vector<Pin>& pins, const std::string& source);

/// `gpu` heads the column of verdicts, which is left out if it is empty.
std::string stacks_text(const Stacks& stacks, const std::string& gpu, const Style& style);
void to_json(Json& json, const Stack& stack);

}  // namespace varsolve
