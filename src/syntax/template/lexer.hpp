#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace varsolve {

struct Token {
    enum class Kind { Name, Integer, Float, String, Symbol, End };

    Kind kind;
    /// For a string, its value.
    std::string text;
    /// Where it is written, from the start of the text that was read.
    std::size_t offset = 0;
    std::size_t length = 0;
};

/// Reads an expression's tokens from the start of `rest` up to `closer` ("}}" or "%}", with an
/// optional sign before it), or to the end if that is empty. Leaves `rest` at the closer.
/// The last token is End.
std::vector<Token> read_tokens(std::string_view& rest, std::string_view closer = {});

}  // namespace varsolve
