#include "syntax/template/selectors.hpp"

#include <doctest/doctest.h>

#include "smithy/variants/selector_names.hpp"
#include "support/table.hpp"

namespace varsolve::testing {
namespace {

/// The lines that stay on linux-64, each as LINE:CONTENT.
std::string selected_lines(const std::string& text) {
    const FilePtr file = SourceFile::make("f", text);
    const Platform platform{"linux", "64"};
    const Environment environment{{"IMAGE", "Alma9"}};
    const SelectedText selected(*file);
    const MappedText kept = selected.apply(selected.evaluate(SelectorNames(platform, environment)));
    Strings lines;
    for (const std::string_view line : split_lines(kept.text))
        lines.push_back(std::to_string(kept.lines.at(lines.size())).append(":").append(line));
    return join(lines, " ");
}

TEST_CASE("a selector is found where conda-build finds one") {
    check_table(R"(
        a  # [linux]\nb  # [win]\nc   => 1:a 3:c
        a #[win]\nb  [win]\nc [linux] => 3:c
        a  # why [win] and more       =>
        a  # [win] (a remark)         => 1:a  # [win] (a remark)
        # a  # [win]\nb               => 1: 2:b
        a: ["1", "2"]                 => 1:a:
        a: [1, 2]  # [linux]          => 1:a: [1, 2]
        a: b[0] c                     => 1:a: b[0] c
        a: []                         => 1:a: []
        a\nb  # [linux and]           => exit 1 invalid-selector at f:2
    )",
                selected_lines);
}

TEST_CASE("a selector is a Python expression, in which an unknown name is False") {
    check_table(R"(
        linux64 and unix and x86_64 and not (osx or aarch64)     => true
        win and osx or linux                                     => true
        not linux == win                                         => true
        typo                                                     => false
        not typo and linux                                       => true
        typo == "None"                                           => false
        build_platform in ("linux-64", "osx-64")                 => true
        "64" not in build_platform                               => false
        1 < 2 < 2                                                => false
        "10.2" < "9.2"                                           => true
        int("10") > 9 and len("ab") + 1 == 3                     => true
        os.environ.get("IMAGE", "cos7") == "Alma9"               => true
        os.environ.get("HOME", "unset") == "unset"               => true
        environ.get("HOME")                                      => false
        os.getenv("IMAGE").lower().startswith(("cos", "alma"))   => true
        linux or 1 < "2"                                         => true
        1 < "2"                                                  => exit 1 invalid-selector at f:1
        linux && x86                                             => exit 1 invalid-selector at f:1
        os.system("true")                                        => exit 1 invalid-selector at f:1
    )",
                [](const std::string& selector) {
                    return selected_lines("a  # [" + selector + "]").empty() ? "false" : "true";
                });
}

}  // namespace
}  // namespace varsolve::testing
