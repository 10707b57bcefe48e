#pragma once

#include "base/text.hpp"
#include "report/style.hpp"

namespace varsolve {

/// Rows of variant values, under their keys.
struct Grid {
    Strings keys;
    std::vector<Strings> rows;
};

/// The rows in version order. Many rows that are the product of smaller tables are shown as those.
std::string grid_text(const Grid& grid, const Style& style);

}  // namespace varsolve
