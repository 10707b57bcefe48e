#include "index/cuda_catalog.hpp"

#include <doctest/doctest.h>

#include "index/release.hpp"

namespace varsolve {

TEST_CASE("a release is read in each provider's spelling") {
    const auto read = [](const char* text) -> std::string {
        const auto release = Release::parse(text);
        if (!release) return "none";
        return release->version.str() + (release->development ? " dev" : "") +
               (release->cuda ? " for " + release->cuda->str() : "");
    };
    CHECK(read("2.8.4.1") == "2.8.4.1");
    CHECK(read("v2.8.4-1") == "2.8.4.1");
    CHECK(read("2.16.5-1+cuda11.8") == "2.16.5.1 for 11.8");
    CHECK(read("2.10.3dev+cuda11.0") == "2.10.3 dev for 11.0");
    CHECK(read("2.0.1+cu118") == "2.0.1 for 11.8");
    for (const char* label : {"dev", "dev_v2.10.3-1", "tp2", ">=2.8", "2.8.*", ""}) {
        CHECK(read(label) == "none");
    }
}

TEST_CASE("a cubin stays in its major version, and PTX runs on anything later") {
    const auto arch = [](const char* text) { return GpuArch::parse(text).value(); };
    CHECK(arch("8.0").cubin_runs_on(arch("sm_89")));
    CHECK_FALSE(arch("86").cubin_runs_on(arch("80")));
    CHECK_FALSE(arch("10.0").cubin_runs_on(arch("120")));
    CHECK(arch("8.6+PTX").ptx_runs_on(arch("90")));
    CHECK_FALSE(arch("compute_90a").ptx_runs_on(arch("100")));
    CHECK(arch("100f-real").cubin_runs_on(arch("103")));
    CHECK_FALSE(arch("100f").ptx_runs_on(arch("120")));
}

TEST_CASE("a toolkit compiles for the architectures of its time") {
    const auto why_not = [](const char* arch, const char* cuda) {
        return CudaCatalog::get()
            .why_not_compiled(*GpuArch::parse(arch), *Version::parse(cuda))
            .value_or("");
    };
    CHECK(why_not("9.0", "11.7") == "sm_90 needs CUDA 11.8 or later");
    CHECK(why_not("9.0", "11.8").empty());
    CHECK(why_not("9.0", "11").empty());
    CHECK(why_not("90a", "11.8") == "sm_90a needs CUDA 12.0 or later");
    CHECK(why_not("3.5", "11.8.0").empty());
    CHECK(why_not("3.5", "12") == "sm_35 was dropped after CUDA 11.8");
    CHECK(why_not("13.0", "12.0").empty());
}

TEST_CASE("a GPU is found by the names that people and nvidia-smi give it") {
    const auto sm = [](const char* name) {
        return CudaCatalog::get().find_gpu(name).value_or(GpuArch{}).sm;
    };
    CHECK(sm("h100") == 90);
    CHECK(sm("NVIDIA A100-SXM4-80GB") == 80);
    CHECK(sm("A10") == 86);
    CHECK(sm("NVIDIA GeForce RTX 4090") == 89);
    CHECK(sm("rtx5090") == 120);
    CHECK(sm("sm_90") == 90);
    CHECK(sm("12.0") == 120);
    CHECK(sm("4090") == 89);
    CHECK(sm("A6000") == 86);
    CHECK(sm("GTX 1080Ti") == 61);
    CHECK(sm("Tesla V100S-PCIE-32GB") == 70);
    CHECK(sm("NVIDIA RTX 6000 Ada Generation") == 89);
    CHECK(sm("Quadro RTX 6000") == 0);
    CHECK(sm("A1000") == 0);
}

}  // namespace varsolve
