#include <doctest/doctest.h>

#include "feedstock/inputs.hpp"
#include "repair/lint.hpp"
#include "smithy/matrix.hpp"
#include "support/scratch.hpp"

namespace varsolve::testing {
namespace {

const std::string kCudaConfig =
    "cuda_compiler: [nvcc]  #\n"
    "cuda_compiler_version:\n  - None\n  - '11.2'\n  - '12.6'\n";

std::string cuda_meta_yaml(const std::string& build, const std::string& requirements = "") {
    return "package: {name: ring, version: '1'}\nbuild:\n  number: 0\n" + build +
           "requirements:\n  build:\n"
           "    - {{ compiler('cuda') }}  # [cuda_compiler_version != 'None']\n" +
           requirements;
}

/// "file:line message" for each finding on a bare recipe.
Strings cuda_lint_lines(Files files, const Platform& platform = {"linux", "64"}) {
    files["conda_build_config.yaml"].insert(0, kCudaConfig);
    files.try_emplace(files.contains("recipe.yaml") ? "recipe.yaml" : "meta.yaml",
                      cuda_meta_yaml(""));
    const Scratch folder(files);
    Inputs inputs = load_feedstock(DiskTree(folder.path()), "ring");
    inputs.platforms = {platform};
    const Matrix matrix = render(inputs);
    REQUIRE_FALSE(matrix.failed());
    Strings lines;
    for (const Finding& finding : lint(inputs, {.repairs = false}).findings) {
        if (!is_one_of(finding.rule, {"cuda-arch-unsupported", "conflicting-pins"})) continue;
        lines.push_back(finding.where.str() + " " + finding.message);
    }
    return lines;
}

/// The lines of a build.sh at which an arch list is refused.
std::string refused_script_lines(const std::string& script) {
    Strings numbers;
    for (const std::string& line : cuda_lint_lines({{"build.sh", script}})) {
        add_once(numbers, first_word(line).substr(std::string("build.sh:").size()));
    }
    std::ranges::sort(numbers);
    return join(numbers, " ");
}

Strings nccl_conflicts(const std::string& requirements, const std::string& config = "",
                       const std::string& script = "") {
    return cuda_lint_lines({{"meta.yaml", cuda_meta_yaml("", requirements)},
                            {"conda_build_config.yaml", config},
                            {"build.sh", script}});
}

}  // namespace

TEST_CASE("an arch list in meta.yaml is judged after its selectors") {
    const std::string list = "  script_env:\n    - TORCH_CUDA_ARCH_LIST=3.5;8.6 8.9;9.0+PTX";
    CHECK(
        cuda_lint_lines({{"meta.yaml", cuda_meta_yaml(list + "\n")}}) ==
        Strings{"meta.yaml:5 CUDA 11.2 cannot compile for 8.9 and 9.0+PTX in TORCH_CUDA_ARCH_LIST",
                "meta.yaml:5 CUDA 12.6 cannot compile for 3.5 in TORCH_CUDA_ARCH_LIST"});
    CHECK(cuda_lint_lines(
              {{"meta.yaml",
                cuda_meta_yaml(
                    "  script:\n"
                    "    - export CUDAARCHS='80;90'  # [cuda_compiler_version == '12.6']\n"
                    "    - export CUDAARCHS='35;80'  # [cuda_compiler_version == '11.2']\n")}})
              .empty());
}

TEST_CASE("an arch list in recipe.yaml is judged after its conditions") {
    const std::string recipe =
        "package: {name: ring, version: '1'}\n"
        "requirements:\n  build:\n    - if: cuda_compiler_version != 'None'\n"
        "      then: ${{ compiler('cuda') }}\n"
        "build:\n  script:\n    env:\n      TORCH_CUDA_ARCH_LIST: 8.0;9.0\n    content:\n"
        "      - if: cuda_compiler_version == '12.6'\n        then: |\n          cd src\n"
        "          ${{ PYTHON }} make.py -DCMAKE_CUDA_ARCHITECTURES=\"90a-real;100\"\n";
    CHECK(cuda_lint_lines({{"recipe.yaml", recipe}}) ==
          Strings{"recipe.yaml:9 CUDA 11.2 cannot compile for 9.0 in TORCH_CUDA_ARCH_LIST",
                  "recipe.yaml:14 CUDA 12.6 cannot compile for 100 in CMAKE_CUDA_ARCHITECTURES"});
}

TEST_CASE("an arch list may be a variant key") {
    CHECK(cuda_lint_lines({{"build.sh", "make ARCHS=${CUDAARCHS}\n"},
                           {"conda_build_config.yaml",
                            "CUDAARCHS:\n  - none\n  - 70;90\n  - 90\n"
                            "zip_keys:\n  - - CUDAARCHS\n    - cuda_compiler_version\n"}}) ==
          Strings{"conda_build_config.yaml:8 CUDA 11.2 cannot compile for 90 in CUDAARCHS"});
}

TEST_CASE("a shell script's arch list counts for the CUDA that reaches it") {
    CHECK(refused_script_lines("export CUDAARCHS=\"80;90\"\r\n") == "1");
    const std::string branches =
        "if [[ \"$OSTYPE\" == darwin* ]]; then\n  exit 0\n"
        "elif [[ ${cuda_compiler_version} != \"None\" ]]; then\n"
        "  if [[ ${cuda_compiler_version} == 11.* || ${cuda_compiler_version} == 10.2 ]]; then\n"
        "    export CUDAARCHS=\"FIRST\"\n"
        "  elif [ \"${cuda_compiler_version:-None}\" = 12.6 ]; then\n"
        "    export CUDAARCHS=\"SECOND\"\n  fi\nfi\n";
    const std::string cases =
        "case $cuda_compiler_version in\n  10.2|11.*)\n    CUDAARCHS=FIRST\n    ;;\n"
        "  *) CUDAARCHS=SECOND ;;\nesac\n";
    const auto filled = [](const std::string& script, const char* first, const char* second) {
        return refused_script_lines(
            replace_all(replace_all(script, "FIRST", first), "SECOND", second));
    };
    CHECK(filled(branches, "35", "90").empty());
    CHECK(filled(branches, "90", "35") == "5 7");
    CHECK(filled(cases, "35", "90").empty());
    CHECK(filled(cases, "90", "35") == "3 5");
    CHECK(refused_script_lines("CUDAARCHS=90\nCUDAARCHS=\"${CUDAARCHS};80\"\n") == "1");
}

TEST_CASE("an arch list that may not take effect raises no alarm") {
    for (const char* script : {
             "# export CUDAARCHS=90\necho CUDAARCHS=90\nDEFAULT_CUDAARCHS=90\n",
             "if nvcc --list-gpu-arch | grep -q 90; then\n  CUDAARCHS=90\nfi\n",
             "if [[ $MAJOR -ge 12 ]]; then CUDAARCHS=90; else CUDAARCHS=35; fi\n",
             "[[ $cuda_compiler_version == 12* ]] && export CUDAARCHS=90\n",
             "supports_hopper && export CUDAARCHS=90\n",
             "supports_hopper &&\n  export CUDAARCHS=90\n",
             "CUDAARCHS=90\nif [[ $cuda_compiler_version == 11.2 ]]; then\n  CUDAARCHS=80\nfi\n",
             "CUDAARCHS='35;80'\nif is_new; then\n  CUDAARCHS=${CUDAARCHS//35;/}\nfi\n",
             "hopper() {\n  CUDAARCHS=90\n}\n",
             "if [[ $cuda_compiler_version == 11.2 ]]; then\n  exit 0\nfi\nCUDAARCHS=90\n",
             "CUDAARCHS=\"80;$(is_new && echo 90)\"\nTORCH_CUDA_ARCH_LIST=Ampere\n",
         }) {
        CAPTURE(std::string(script));
        CHECK(refused_script_lines(script).empty());
    }
}

TEST_CASE("a batch script's arch list counts on Windows") {
    const Files files{{"bld.bat",
                       "if \"%cuda_compiler_version%\"==\"11.2\" (\r\n  set \"CUDAARCHS=35;90\"\r\n"
                       ") else if not \"%cuda_compiler_version%\" == \"None\" (\r\n"
                       "  set CUDAARCHS=50;90\r\n)\r\n"}};
    CHECK(cuda_lint_lines(files).empty());
    CHECK(cuda_lint_lines(files, {"win", "64"}) ==
          Strings{"bld.bat:2 CUDA 11.2 cannot compile for 90 in CUDAARCHS"});
}

TEST_CASE("two pins of NCCL that no version suits are reported") {
    const std::string pinned = "nccl:\n  - 2.8.4.1\n";
    CHECK(nccl_conflicts("  host:\n    - nccl\n  run:\n    - nccl >=2.9\n", pinned) ==
          Strings{"meta.yaml:10 nccl is pinned to both 2.8.4.1 and >=2.9 for one job"});
    CHECK(nccl_conflicts("  host:\n    - nccl 2.7.8\n", pinned).size() == 1);
    CHECK(nccl_conflicts("  host:\n    - nccl <2.8\n    - nccl >=2.8\n").size() == 1);
    CHECK(nccl_conflicts("  host:\n    - nccl\n", pinned,
                         "apt-get install libnccl2=2.16.5-1+cuda11.8\n") ==
          Strings{"build.sh:1 nccl is pinned to both 2.8.4.1 and 2.16.5-1+cuda11.8 for one job"});
    CHECK(nccl_conflicts("", "", "NCCL_VERSION=2.19.3\npip install nvidia-nccl-cu12==2.18.1\n")
              .size() == 1);
    CHECK(nccl_conflicts("  host:\n    - nccl\n",
                         pinned + "nccl_version:\n  - 2.10.3dev+cuda11.0\n",
                         "fetch ${nccl_version}\n")
              .size() == 1);
}

TEST_CASE("pins of NCCL that can agree, or that belong to different variants, are not reported") {
    const std::string pinned = "nccl:\n  - 2.8.4.1\n  - 2.9.6.1\n";
    CHECK(nccl_conflicts("  host:\n    - nccl\n    - nccl <2.29\n  run:\n    - nccl >2.8\n", pinned)
              .empty());
    CHECK(nccl_conflicts("  host:\n    - nccl >={{ nccl }}\n    - nccl 2.10\n", pinned).empty());
    CHECK(nccl_conflicts("  host:\n    - nccl 2.9\n", pinned).empty());
    CHECK(nccl_conflicts("  host:\n    - nccl 2.7.8  # [cuda_compiler_version == '11.2']\n"
                         "    - nccl  # [cuda_compiler_version != '11.2']\n",
                         pinned)
              .empty());
    CHECK(nccl_conflicts(
              "  host:\n    - nccl 2.8.4.1\n", "",
              "export NCCL=1\nNCCL_VERSION=v2.8.4-1\npip install nvidia-nccl-cu11==2.8.4\n")
              .empty());
    CHECK(
        nccl_conflicts("  host:\n    - nccl\n  run:\n    - nccl 2.8\n", "nccl:\n  - dev\n  - tp2\n")
            .empty());
}

}  // namespace varsolve::testing
