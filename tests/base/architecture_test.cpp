#include <doctest/doctest.h>

#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace varsolve::testing {

TEST_CASE("a folder of src includes only itself and the folders above it") {
    const Strings layers{"base",     "syntax", "spec",   "feedstock", "smithy",  "index",
                         "solve",    "edit",   "lint",   "repair",    "explain", "compare",
                         "rerender", "gpu",    "report", "api",       "cli",     "plugin"};
    std::size_t includes = 0;
    for (const auto& file : read_files(checkout() / "src")) {
        INFO("src/", file.first);
        const auto own = std::ranges::find(layers, split(file.first, '/')[0]);
        REQUIRE(own != layers.end());
        for (const std::string_view line : split_lines(file.second)) {
            if (!line.starts_with("#include \"") || !has_text(line, "/")) continue;
            const std::string_view folder = split(split(line, '"')[1], '/')[0];
            const bool allowed = folder == "varsolve"
                                     ? *own == "api"
                                     : std::find(layers.begin(), own + 1, folder) <= own;
            CHECK_MESSAGE(allowed, std::string(line));
            ++includes;
        }
    }
    CHECK(includes > layers.size());
}

TEST_CASE("no two headers define a type of one name, which the linker would mix up") {
    std::map<std::string, std::string> headers;
    for (const auto& file : read_files(checkout() / "src")) {
        if (!file.first.ends_with(".hpp")) continue;
        for (const std::string_view line : split_lines(file.second)) {
            if ((!line.starts_with("struct ") && !line.starts_with("class ")) ||
                !has_text(line, "{"))
                continue;
            const auto known = headers.emplace(split_words(line)[1], file.first).first;
            CHECK_MESSAGE(known->second == file.first, known->first);
        }
    }
    CHECK(headers.contains("Matrix"));
}

}  // namespace varsolve::testing
