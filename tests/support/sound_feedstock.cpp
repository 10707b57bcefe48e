#include "support/sound_feedstock.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace varsolve::testing {
namespace {

constexpr const char* kSoundRecipe = R"(package:
  name: sound
  version: 1
build:
  number: 0
requirements:
  build:
    - {{ compiler("c") }}
    - {{ cdt("libx11") }}  # [linux]
    - {{ compiler("cuda") }}  # [cuda_compiler_version != "None"]
  host:
    - python
    - numpy
    - {{ mpi }}
    - libjpeg-turbo
    - hdf5
    - zlib
    - libpng
    - nccl  # [cuda_compiler_version != "None"]
)";

constexpr const char* kSoundPins = R"(channel_sources:
  - conda-forge
c_compiler:
  - gcc  # [linux]
  - clang  # [osx]
c_compiler_version:
  - 9
cuda_compiler:
  - nvcc
python:
  - 3.9.* *_cpython
  - 3.10.* *_cpython
numpy:
  - 1.21
  - 1.22
mpi:
  - mpich
  - openmpi
libjpeg_turbo:
  - 2
hdf5:
  - 1.12
zlib:
  - 1.2
libpng:
  - 1.5
nccl:
  - 2
zip_keys:
  - - python
    - numpy
  - - cuda_compiler_version  # [linux]
    - cdt_name  # [linux]
    - docker_image  # [linux]
)";

}  // namespace

SoundFeedstock::SoundFeedstock(unsigned seed) : cudas_{"11.0", "11.1", "11.2", "11.7", "11.8"} {
    std::mt19937 random(seed);
    while (cudas_.size() > 3) cudas_.erase(cudas_.begin() + random() % cudas_.size());
    wide_ = random() % 3 == 0;
    crlf_ = random() % 3 == 0;
    files_ = {{"conda-forge.yml", "provider:\n  win_64: null\n"},
              {"recipe/meta.yaml", kSoundRecipe},
              {"pinning/conda_build_config.yaml", cuda_rows({"$A", "$B"}) + kSoundPins},
              {"pinning/migrations/unused.yaml", "migrator_ts: 1\nopenssl:\n  - 3\n"}};
    if (random() % 2 == 0) append("conda-forge.yml", "build_platform:\n  osx_arm64: osx_64\n");
    for (const std::string key : {"zlib", "libpng"}) {
        if (random() % 4 == 0) continue;
        bystanders.push_back(key + "16.yaml");
        migrate(bystanders.back(), key + ":\n  - 1.6\n", static_cast<int>(random() % 2) * 800 + 99);
    }
    if (random() % 2 == 0)
        append("recipe/conda_build_config.yaml",
               "# Ours.\nc_compiler:\n  - gcc  # [linux]\n  - clang  # [osx]\n");
}

void SoundFeedstock::replace(const std::string& path, const std::string& from,
                             const std::string& to) {
    std::string& text = files_.at(path);
    if (!has_text(text, from)) throw std::logic_error(path + " lacks " + from);
    text.replace(text.find(from), from.size(), to);
}

void SoundFeedstock::migrate(const std::string& name, const std::string& text, int timestamp) {
    files_["pinning/migrations/" + name] = files_[".ci_support/migrations/" + name] =
        fmt::format("migrator_ts: {}\n{}", timestamp, text);
}

std::string SoundFeedstock::cuda_rows(const Strings& versions) {
    std::string cudas = "cuda_compiler_version:\n  - None\n";
    std::string systems = "cdt_name:  # [linux]\n  - cos7  # [linux]\n";
    std::string images =
        "docker_image:  # [linux]\n  - condaforge/linux-anvil-cos7-x86_64  # [linux]\n";
    for (const std::string& version : versions) {
        cudas += fmt::format("  - {}  # [linux]\n", version);
        systems += "  - cos7  # [linux]\n";
        images += fmt::format("  - condaforge/linux-anvil-cuda:{}  # [linux]\n", version);
    }
    return cudas + systems + images;
}

std::string SoundFeedstock::spelled_out(std::string text) const {
    for (std::size_t i = 0; i < cudas_.size(); ++i)
        text = replace_all(text, std::string{'$', static_cast<char>('A' + i)}, cudas_[i]);
    return text;
}

Files SoundFeedstock::files() const {
    Files files;
    for (const auto& [path, text] : files_) {
        std::string& saved = files[path];
        const std::string whole = spelled_out(text);
        for (const std::string_view line : split_lines(whole)) {
            if (wide_ && line.starts_with(' ')) saved += "  ";
            saved.append(line).append(crlf_ ? " \r\n" : "\n");
        }
    }
    return files;
}

}  // namespace varsolve::testing
