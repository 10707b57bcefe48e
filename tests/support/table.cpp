#include "support/table.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <ostream>

#include "base/error.hpp"
#include "base/text.hpp"

namespace varsolve::testing {

std::string result_or_failure(const std::function<std::string()>& work) {
    try {
        return work();
    } catch (const Error& error) {
        return fmt::format("exit {} {} at {}", static_cast<int>(error.exit()), error.finding().rule,
                           error.finding().where.str());
    }
}

void check_table(std::string_view table,
                 const std::function<std::string(const std::string&)>& answer) {
    for (const std::string_view row : split_lines(trim(table))) {
        INFO(row);
        const std::size_t arrow = row.rfind(" =>");
        REQUIRE(arrow != std::string_view::npos);
        const std::string input = replace_all(trim(row.substr(0, arrow)), "\\n", "\n");
        const std::string expected = replace_all(trim(row.substr(arrow + 3)), "\\n", "\n");
        CHECK(result_or_failure([&] { return answer(input); }) == expected);
    }
}

}  // namespace varsolve::testing
