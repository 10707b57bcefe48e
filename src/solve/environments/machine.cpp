#include "solve/environments/machine.hpp"

#include "base/disk.hpp"
#include "solve/facts.hpp"

namespace varsolve {
namespace {

/// What conda-forge's usual machines have: the alma9 image, macOS 15 and Windows Server 2022.
constexpr struct {
    std::string_view name;
    std::string_view os;
    std::string_view version;
} kUsualMachines[] = {{"__unix", "linux", "0"},      {"__unix", "osx", "0"},
                      {"__linux", "linux", "6.8"},   {"__glibc", "linux", "2.34"},
                      {"__osx", "osx", "15.7"},      {"__win", "win", "10.0.20348"},
                      {"__unix", "emscripten", "0"}, {"__unix", "freebsd", "0"}};

}  // namespace

Machine::Machine(const Job& job, const Platform& platform, const Environment& environment,
                 const RuleSet& rules) {
    const auto set = [&](const std::string& name, std::string_view version, std::string words,
                         Span span = {}) {
        packages[name] = Version::parse(version);
        origins[name] = {std::move(words), span};
    };
    packages["__cuda"];
    for (const auto& [name, os, version] : kUsualMachines) {
        packages[std::string(name)];
        if (os == platform.os) set(std::string(name), version, "as conda-forge's usual one has");
    }
    if (const Cells* images = job.find("docker_image");
        images != nullptr && platform.os == "linux") {
        // Under emulation too, the glibc is the image's.
        Row row;
        row["docker_image"] = &images->front();
        if (const auto glibc = find_fact("image_glibc", row, {"linux", "64"}, rules))
            set("__glibc", glibc->version.str(), "from its docker_image", images->front().span);
    }
    // conda-forge's CI sets CONDA_OVERRIDE_CUDA from the job's file.
    if (const Cells* cuda = job.find(kCudaKey); cuda && numeric_version(cuda->front().text))
        set("__cuda", cuda->front().text, fmt::format("from its {}", kCudaKey), cuda->front().span);

    for (const auto& [name, version] : decltype(packages)(packages)) {
        const std::string variable = "CONDA_OVERRIDE_" + to_upper(name.substr(2));
        const auto given = environment.find(variable);
        const auto text = given != environment.end() ? std::optional(given->second)
                                                     : environment_variable(variable.c_str());
        if (text && (version || name == "__cuda")) set(name, *text, "from " + variable);
    }
}

std::string Machine::describe(const std::string& name) const {
    const std::optional<Version>& version = packages.at(name);
    if (!version) {
        return fmt::format(
            "the job's machine has no {}{}", name,
            name == "__cuda" ? ", which only a job with a CUDA compiler version gets" : "");
    }
    return fmt::format("the job's machine has {} {}, {}", name, *version, origins.at(name).first);
}

}  // namespace varsolve
