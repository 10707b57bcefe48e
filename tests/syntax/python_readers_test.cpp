#include "syntax/yaml/python_readers.hpp"

#include <doctest/doctest.h>

#include "base/error.hpp"
#include "support/table.hpp"

namespace varsolve::testing {
namespace {

/// "taken", or the line and column of the tab that is refused. `~` stands for a tab.
std::string tab_verdict(const std::string& text, PythonYaml reader) {
    const FilePtr file = SourceFile::make("f", replace_all(text, "~", "\t"));
    try {
        refuse_tabs(file->mapped_text(), *file, reader);
    } catch (const Error& error) {
        return fmt::format("{}:{}", error.finding().where.line, error.finding().where.column);
    }
    return "taken";
}

TEST_CASE("PyYAML takes a tab only in quotes, block text and comments") {
    check_table(R"(
        a: 1~# b                 => 1:5
        a:~1                     => 1:3
        a:~\n  - 1               => 1:3
        a: b~c                   => 1:5
        a: b#~c                  => 1:6
        a: [1,~2]                => 1:7
        a: |~\n  b               => 1:5
        a: 'é#'\nb: 'é'~         => 2:8
        a: 1 # b~c\n# ~\nd: 2~   => 3:5
        a: "b~c"\nd: 'e~'        => taken
        a: | # b~\n  c~d\n  ~e   => taken
    )",
                [](const std::string& text) { return tab_verdict(text, PythonYaml::PyYaml); });
}

TEST_CASE("ruamel.yaml also takes a tab between the items in brackets") {
    check_table(R"(
        a: [1,~{b:~2}~]  => taken
        a: [b~c]         => 1:6
        a: [1]~# b       => 1:7
    )",
                [](const std::string& text) { return tab_verdict(text, PythonYaml::Ruamel); });
}

}  // namespace
}  // namespace varsolve::testing
