#pragma once

#include "gpu/stack.hpp"
#include "report/document.hpp"

namespace varsolve {

/// `gpu` heads the column of verdicts, which is left out if it is empty.
std::string stacks_text(const Stacks& stacks, const std::string& gpu, const Style& style);
void to_json(Json& json, const Stack& stack);

}  // namespace varsolve
