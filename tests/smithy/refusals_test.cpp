#include <doctest/doctest.h>

#include "support/cases.hpp"
#include "support/table.hpp"

namespace varsolve::testing {
namespace {

const std::string kPackage = "package:\n  name: demo\n  version: '1'\n";
const std::string kLinuxOnly = "provider: {osx_64: null, win_64: null}\n";
const std::string kRattlerBuild = "conda_build_tool: rattler-build\n";

/// The findings of a small feedstock that has these files, as "RULE PATH:LINE".
std::string render_findings(Files files) {
    const bool is_v1 = files.contains("recipe/recipe.yaml");
    if (!is_v1) files.emplace("recipe/meta.yaml", kPackage);
    files.emplace("conda-forge.yml", is_v1 ? kLinuxOnly + kRattlerBuild : kLinuxOnly);
    files.emplace("pinning/conda_build_config.yaml",
                  "python:\n- '3.10'\n- '3.12'\nnumpy:\n- '1.26'\n- '2.0'\nzlib:\n- '1'\n");
    const Matrix matrix = render(inputs_from(files));
    Strings found;
    for (const Finding& finding : matrix.findings())
        found.push_back(finding.rule + " " + finding.where.str());
    return join(found, ", ");
}

std::string meta_findings(const std::string& rest) {
    return render_findings({{"recipe/meta.yaml", kPackage + rest}});
}

TEST_CASE("a tab fails the render in each file that Python's scanners read") {
    for (const std::string path : {"conda-forge.yml", "recipe/conda_build_config.yaml",
                                   ".ci_support/migrations/m.yaml", "pinning/migrations/m.yaml"}) {
        const std::string found = render_findings({{path, "a: 1\nb: 2\t# c\n"}});
        CHECK(found.starts_with("invalid-yaml "));
        CHECK(found.ends_with(path.substr(path.rfind('/') + 1) + ":2"));
    }
    CHECK(render_findings({{"recipe/recipe.yaml", kPackage + "build:\t{}\n"}}) ==
          "invalid-yaml recipe/recipe.yaml:4");
    CHECK(
        render_findings({{"recipe/recipe.yaml", kPackage}, {"recipe/variants.yaml", "a:\t1\n"}}) ==
        "invalid-yaml recipe/variants.yaml:1");
    CHECK(meta_findings("build:\t{}\t# c\n") == "");
}

TEST_CASE("a tab that goes with a config's selector does no harm, but in a migrator it does") {
    const std::string text = "zlib:\t\n  - 2\t# [linux]\n  - 3\t4  # [win]\n";
    CHECK(render_findings({{"recipe/conda_build_config.yaml", text}}) == "");
    CHECK(render_findings({{".ci_support/migrations/m.yaml", text}}) ==
          "invalid-yaml .ci_support/migrations/m.yaml:1");
}

TEST_CASE("a Latin-1 byte fails the render in each file that conda-smithy decodes") {
    const std::string comment = "# a\n# caf\xE9\n";
    for (const std::string path : {"conda-forge.yml", "recipe/conda_build_config.yaml",
                                   ".ci_support/migrations/m.yaml", "recipe/meta.yaml"}) {
        const std::string found = result_or_failure([&] {
            return render_findings({{path, comment + kPackage}});
        });
        CHECK(found.ends_with(path + ":2"));
    }
    CHECK(render_findings({{"recipe/build.sh", comment}}) == "invalid-recipe recipe/build.sh:2");
    CHECK(render_findings({{"recipe/bld.bat", comment}, {"recipe/other.sh", comment}}) == "");
    CHECK(render_findings({{"recipe/build.sh", "# café\n"}}) == "");
}

TEST_CASE("UTF-16 is named in either byte order, with or without its mark") {
    for (const std::string mark : {"\xFF\xFE", "\xFE\xFF", ""}) {
        std::string bytes = mark;
        for (const char c : std::string("zlib:  # [unix]\n  - 2\n"))
            bytes += mark == "\xFE\xFF" ? std::string{'\0', c} : std::string{c, '\0'};
        for (const std::string path : {"conda_build_config.yaml", "meta.yaml"}) {
            Files files{{path, bytes}};
            files.emplace("meta.yaml", kPackage);
            const Matrix matrix = render(inputs_from(files));
            REQUIRE(matrix.findings().size() == 1);
            CHECK(matrix.findings()[0].message == path + " is in UTF-16");
        }
    }
}

TEST_CASE("a migrator whose settings are no mapping fails the render") {
    CHECK(render_findings({{".ci_support/migrations/m.yaml", "migrator_ts: 1\n__migrator:\n"}}) ==
          "invalid-migrator .ci_support/migrations/m.yaml:2");
}

TEST_CASE("yum_requirements.txt needs an entry, if a job runs on Linux") {
    const std::string yum = "recipe/yum_requirements.txt";
    CHECK(render_findings({{yum, ""}}) == "invalid-recipe " + yum + ":1");
    CHECK(render_findings({{yum, "\n  # none\n"}}) == "invalid-recipe " + yum + ":1");
    CHECK(render_findings({{yum, "# X11\nlibX11\n"}}) == "");
    CHECK(render_findings({{yum, ""},
                           {"conda-forge.yml", "{}\n"},
                           {"recipe/meta.yaml", kPackage + "build:\n  skip: true  # [linux]\n"}}) ==
          "");
}

TEST_CASE("a build string may hold any character where conda-build finds the hash asked for") {
    const std::string refused = "invalid-recipe recipe/meta.yaml:";
    const std::string hashed = "build: {string: 'a=b c_h{{ PKG_HASH }}'}\n";
    CHECK(meta_findings(hashed) == "");
    CHECK(meta_findings(hashed + "outputs:\n  - name: demo\n") == "");
    CHECK(meta_findings("outputs:\n  - name: a\n    " + hashed) == "");
    CHECK(meta_findings("build:\n  string: a=b\n") == refused + "5");
    CHECK(meta_findings("build:\n  string: a=b\n  skip: true\n") == refused + "5");
    CHECK(meta_findings("build:\n  string: a=b_{{ PKG_HASH }}\n") == refused + "5");
    CHECK(meta_findings("about: {}\n" + hashed) == refused + "5");
    CHECK(meta_findings(hashed + "outputs:\n  - name: a\n") == refused + "4");
    CHECK(meta_findings("outputs:\n  - name: demo\n    " + hashed) == refused + "6");
}

TEST_CASE("a no-break space is white space at the end of a line and before a selector") {
    const std::string config = "zlib:\u00A0\n\u00A0# c\n  - 2\u00A0 # [linux]\u2003\n\u3000\n";
    const Matrix matrix = render(
        inputs_from({{"conda-forge.yml", kLinuxOnly},
                     {"recipe/meta.yaml", kPackage + "requirements:\n  host:\n    - zlib\u00A0\n"},
                     {"recipe/conda_build_config.yaml", config}}));
    CHECK(has_text(rendered_files(matrix).at("linux_64_.yaml"), "zlib:\n- '2'\n"));
}

TEST_CASE("outputs that require each other fail the render") {
    const auto output = [](const char* name, const char* section, const char* need) {
        return fmt::format("  - name: {}\n    requirements:\n      {}:\n        - {}\n", name,
                           section, need);
    };
    const std::string chain = "outputs:\n" + output("a", "run", "{{ pin_subpackage('b') }}") +
                              output("b", "host", "c >=1");
    CHECK(meta_findings(chain + output("c", "run", "a")) == "invalid-recipe recipe/meta.yaml:16");
    CHECK(meta_findings(chain + output("c", "run", "a>=1")) == "");
    CHECK(meta_findings(chain + output("c", "run_constrained", "a")) == "");
    CHECK(meta_findings(chain + output("c", "run", "c") + output("d", "run", "b")) == "");
}

TEST_CASE("a constraint or a version that conda cannot read fails the render") {
    const std::string start = "requirements:\n  run_constrained:\n    - ";
    for (const char* spec : {"a >=", "a >=1 <2", "a >=1,"})
        CHECK(meta_findings(start + spec + "\n") == "invalid-recipe recipe/meta.yaml:6");
    for (const char* spec : {"a >=1, <2", "a * *_cuda", "a <0.0a0", "a ^1.*$"})
        CHECK(meta_findings(start + spec + "\n") == "");
    CHECK(render_findings({{"recipe/meta.yaml", "package:\n  name: a\n  version: .1\n"}}) ==
          "invalid-recipe recipe/meta.yaml:2");
}

TEST_CASE("reading a key that the recipe does not use is chance, if the job files depend on it") {
    const std::string chance = "hash-dependent-result recipe/meta.yaml:";
    const std::string host = "requirements:\n  host:\n";
    CHECK(meta_findings(host + "    - a  # [py>27]\n    - zlib  # [py<311]\n") == chance + "7");
    CHECK(meta_findings(host + "    - zlib  # [py>=311]\n") == chance + "6");
    CHECK(meta_findings(host + "    - zlib  # [np>=20 and np<100]\n") == chance + "6");
    CHECK(meta_findings("build:\n  skip: true  # [py>=311]\n") == chance + "5");
    CHECK(meta_findings("build:\n  skip: {{ PY_VER == '3.12' }}\n") == chance + "5");
    CHECK(meta_findings("build:\n  skip: true  # [py>=311]\noutputs:\n  - name: a\n"
                        "    requirements:\n      host:\n        - python\n") ==
          "invalid-recipe recipe/meta.yaml:5");

    CHECK(meta_findings(host + "    - zlib  # [py<311]\n    - python\n") == "");
    CHECK(meta_findings(host + "    - zlib  # [py>=39]\n") == "");
    CHECK(meta_findings(host + "    - unpinned  # [py<311]\n") == "");
}

}  // namespace
}  // namespace varsolve::testing
