#include <doctest/doctest.h>

#include "repair/lint.hpp"
#include "report/findings.hpp"
#include "support/cases.hpp"
#include "support/sound_feedstock.hpp"

namespace varsolve::testing {
namespace {

using Sound = SoundFeedstock;

constexpr unsigned kPlantSeeds = 6;
const std::string kMeta = "recipe/meta.yaml";
const std::string kLocal = "recipe/conda_build_config.yaml";
const std::string kGlobal = "pinning/conda_build_config.yaml";
const std::string kCopy = ".ci_support/migrations/m.yaml";
const std::string kOpen = "pinning/migrations/m.yaml";
const std::string kKeyAdd = "__migrator:\n  operation: key_add\n  primary_key: python\n";
const std::string kNextPython = "python:\n  - 3.11.* *_cpython\nnumpy:\n  - 1.23\n";

enum class Repair { None, Suggested, Found };

struct Plant {
    std::string rule;
    /// The file to blame, and text in the line to blame.
    std::string file;
    std::string line;
    Repair repair;
    std::function<void(Sound&)> plant;
};

using enum Repair;

auto local(std::string text) {
    return [=](Sound& s) { s.append(kLocal, text); };
}
auto migrator(std::string text) {
    return [=](Sound& s) { s.migrate("m.yaml", text); };
}
auto skip(std::string selector) {
    return [=](Sound& s) { s.replace(kMeta, "number: 0", "skip: true  # [" + selector + "]"); };
}

const std::vector<Plant> kZipPlants{
    {"zip-length-mismatch", kLocal, "numpy", Suggested,
     local("python:\n  - 3.8.* *_cpython\n  - 3.9.* *_cpython\n  - 3.10.* *_cpython\nnumpy:\n  - "
           "1.21\n  - 1.22\n")},
    {"partial-zip-override", kLocal, "numpy", Found, local("numpy:\n  - 1.26\n")},
    {"zip-override-ignored", kLocal, "cdt_name", Found,
     [](Sound& s) {
         s.replace(kGlobal, "- cos7", "- cos6");
         s.append(kLocal, "cdt_name:  # [linux]\n  - cos7  # [linux]\n");
     }},
    {"overlapping-zip-groups", kLocal, "python", None,
     local(
         "python:\n  - 3.9\n  - 3.10\nhdf5:\n  - 1\n  - 2\nzip_keys:\n  - - python\n    - hdf5\n")},
    {"mixed-row", kOpen, "", Found,
     migrator("python:\n  - 3.10.* *_cpython\n  - 3.9.* *_cpython\nnumpy:\n  - 1.20\n  - 1.25\n")},
    {"mixed-row", kOpen, "1.25", None, migrator("numpy:\n  - 1.25\n")},
    {"duplicate-jobs", kOpen, "3.10", Found,
     migrator(kKeyAdd + "python:\n  - 3.10\nnumpy:\n  - 1.23\n")},
};

const std::vector<Plant> kMigratorPlants{
    {"migrator-overrides-config", kOpen, "$C", Found,
     [](Sound& s) {
         s.append(kLocal, Sound::cuda_rows({"$A", "$B"}));
         s.migrate("m.yaml", Sound::cuda_rows({"$C"}));
     }},
    {"migrator-overrides-config", kLocal, "3.8", Found,
     [](Sound& s) {
         s.append(
             kLocal,
             "python:\n  - 3.8.* *_cpython\n  - 3.9.* *_cpython\nnumpy:\n  - 1.20\n  - 1.21\n");
         s.migrate("m.yaml",
                   "__migrator:\n  operation: key_remove\n  primary_key: python\npython:\n  - "
                   "3.8.* *_cpython\n");
     }},
    {"migrator-drops-row", kOpen, "None", Found,
     migrator("__migrator:\n  ordering:\n    cuda_compiler_version:\n      - None\n      - $A\n    "
              "  - $B\n      - $C\n"
              "cuda_compiler_version:  # [linux]\n  - $C  # [linux]\n")},
    {"migrator-drops-row", kOpen, "3.11", Found, migrator(kNextPython)},
    {"migrator-conflict", kOpen, "1.13", Found,
     [](Sound& s) {
         s.migrate("earlier.yaml", "hdf5:\n  - 1.14\n", 400);
         s.migrate("m.yaml", "hdf5:\n  - 1.13\n");
     }},
    {"migrator-no-effect", kOpen, "1.10", Found, migrator("hdf5:\n  - 1.10\n")},
    {"migrator-missing-key", kOpen, "python", Suggested,
     migrator(kKeyAdd + "python:\n  - 3.11.* *_cpython\n")},
    {"migrator-unknown-key", kOpen, "cdt_name", None,
     [](Sound& s) {
         s.replace(kMeta, "- hdf5", "- {{ cdt_name }}");
         s.migrate("m.yaml", "cdt_name:\n  - cos7\n  - cos8\n");
     }},
    {"ordering-misses-value", kOpen, "hdf5", Found,
     migrator(
         "__migrator:\n  ordering:\n    hdf5:\n      - 1.10\n      - 1.14\nhdf5:\n  - 1.14\n")},
    {"invalid-key-name", kOpen, "libjpeg-turbo", Found, migrator("libjpeg-turbo:\n  - 3\n")},
    {"misspelled-key", kOpen, "libjpegturbo", Found, migrator("libjpegturbo:\n  - 3\n")},
    {"misspelled-key", kLocal, "HDF5", Found, local("HDF5:\n  - 1.14\n")},
    {"misspelled-key", kLocal, "c_compiler_verison", Found, local("c_compiler_verison:\n  - 8\n")},
};

const std::vector<Plant> kLifecyclePlants{
    {"migrator-replaced", kCopy, "1.15", Suggested,
     [](Sound& s) {
         s.migrate("m.yaml", "hdf5:\n  - 1.14\n");
         s.replace(kCopy, "1.14", "1.15");
     }},
    {"migrator-replaced", kCopy, "3.8", Suggested,
     [](Sound& s) {
         s.migrate("m.yaml", kKeyAdd + kNextPython);
         s.replace(kCopy, "numpy:\n", "  - 3.8.* *_cpython\nnumpy:\n");
         s.append(kCopy, "  - 1.20\n");
     }},
    {"migrator-timestamp-mismatch", kCopy, "501", Found,
     [](Sound& s) {
         s.migrate("m.yaml", kKeyAdd + kNextPython);
         s.replace(kCopy, "500", "501");
     }},
    {"migrator-not-in-pinning", kCopy, "1.14", Found,
     [](Sound& s) { s.append(kCopy, "migrator_ts: 500\nhdf5:\n  - 1.14\n"); }},
    {"stale-use-local", kCopy, "use_local", Found,
     [](Sound& s) {
         s.migrate("m.yaml", "hdf5:\n  - 1.14\n");
         s.replace(kCopy, "hdf5:\n  - 1.14", "__migrator:\n  use_local: true\nhdf5:\n  - 1.13");
     }},
};

const std::vector<Plant> kSyntaxPlants{
    {"repeated-key", kLocal, "cuda_compiler_version", Found,
     local(Sound::cuda_rows({"$A", "$B"}) + Sound::cuda_rows({"$C"}))},
    {"repeated-key", kLocal, "hdf5", Suggested, local("hdf5:\n  - 1.10\nhdf5:\n  - 1.14\n")},
    {"flow-list-as-selector", kLocal, "hdf5", Found, local("hdf5: [\"1.10\", \"1.14\"]\n")},
    {"selector-cannot-see-variant", kLocal, "mpich", None,
     local("hdf5:\n  - 1.10  # [mpi == \"mpich\"]\n")},
    {"selector-never-true", kMeta, "linux and osx", None, skip("linux and osx")},
    {"selector-never-true", kLocal, "linux_64", Found, local("hdf5:\n  - 1.10  # [linux_64]\n")},
    {"selector-unknown-name", kMeta, "windows", Found, skip("osx or windows")},
    {"selector-type-mismatch", kMeta, "$A", Found, skip("cuda_compiler_version == $A")},
    {"selector-type-mismatch", kMeta, "3.10", Found, skip("py < 3.10")},
    {"ignored-config", "recipe/variants.yaml", "", None,
     [](Sound& s) { s.append("recipe/variants.yaml", "hdf5:\n  - 1.14\n"); }},
};

const std::vector<Plant> kResultPlants{
    {"no-jobs", kMeta, "py<311", None, skip("py<311")},
    {"no-cuda-jobs", kMeta, "10.2", Suggested,
     skip("cuda_compiler_version not in (\"None\", \"10.2\")")},
    {"cuda-needs-newer-glibc", kLocal, "cos6", Found,
     local(replace_all(Sound::cuda_rows({"$A"}), "- cos7", "- cos6"))},
    {"gcc-too-new-for-nvcc", kOpen, "13", Found, migrator("c_compiler_version:\n  - 13\n")},
    {"image-has-other-cuda", kLocal, "cuda:$B", Found,
     local(replace_all(Sound::cuda_rows({"$A"}), "cuda:$A", "cuda:$B"))},
    {"nccl-past-last-supported", kLocal, "2.19", Found,
     local(Sound::cuda_rows({"10.2"}) + "c_compiler_version:\n  - 8\nnccl:\n  - 2.19\n")},
};

bool blames(const Finding& finding, std::string_view path, std::string_view text) {
    return std::ranges::any_of(spans_of(finding), [&](const Label* span) {
        return span->file->path() == path && has_text(span->file->line(span->line), text);
    });
}

void check_plant(const Plant& plant, unsigned seed) {
    Sound sound(seed);
    plant.plant(sound);
    const Inputs inputs = inputs_from(sound.files());
    const std::vector<Finding> findings = lint(inputs, {}).findings;
    INFO(plant.rule, " at `", plant.line, "`, seed ", seed, "\n", findings_text(findings, {}));
    const auto is_it = [&](const Finding& finding) {
        return finding.rule == plant.rule && finding.severity != Severity::Note;
    };
    const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
        return is_it(finding) && blames(finding, plant.file, sound.spelled_out(plant.line));
    });
    CHECK(found != findings.end());
    if (found == findings.end()) return;
    for (const std::string& name : sound.bystanders) {
        CHECK_FALSE(blames(*found, "pinning/migrations/" + name, ""));
        CHECK_FALSE((found->fix && has_text(found->fix->diff, name)));
    }
    if (plant.repair == None) return;
    CHECK(found->fix.has_value() == (plant.repair == Found));
    CHECK(found->suggestions.empty() == (plant.repair == Found));
    if (!found->fix) return;
    for (const Finding& left : lint(inputs.with(found->fix->changes), {.repairs = false}).findings)
        CHECK_FALSE((is_it(left) && left.message == found->message));
}

TEST_CASE("a sound feedstock has no finding") {
    for (unsigned seed = 0; seed < 4 * kPlantSeeds; ++seed)
        CHECK(findings_text(lint(inputs_from(Sound(seed).files()), {}).findings, {}) == "");
}

TEST_CASE("each planted fault is found, blamed and repaired") {
    unsigned seed = 0;
    for (const auto* plants :
         {&kZipPlants, &kMigratorPlants, &kLifecyclePlants, &kSyntaxPlants, &kResultPlants}) {
        for (const Plant& plant : *plants) {
            for (unsigned run = 0; run < kPlantSeeds; ++run) check_plant(plant, ++seed);
        }
    }
}

TEST_CASE("what only looks like a fault raises no alarm") {
    const std::vector<std::function<void(Sound&)>> changes{
        migrator(kKeyAdd + kNextPython),
        migrator("numpy:\n  - 1.25\n  - 1.25\n"),
        migrator("__migrator:\n  operation: key_remove\n  primary_key: python\npython:\n  - 3.9.* "
                 "*_cpython\n"),
        migrator("__migrator:\n  commit_message: |\n    - x  # [py==38 and windows]\n    run: [a, "
                 "b]\nhdf5:\n  - 1.14\n"),
        migrator(
            "__migrator:\n  ordering:\n    hdf5:\n      - 1.12\n      - 1.10\nhdf5:\n  - 1.10\n"),
        migrator(Sound::cuda_rows({"$B", "$C"})),
        local(Sound::cuda_rows({"$C"})),
        local("hdf5:  # [linux]\n  - 1.10  # [linux]\nhdf5:  # [osx]\n  - 1.14  # [osx]\n"),
        [](Sound& s) {
            s.replace(kGlobal, "- 1.12", "- 1.12\n  - 1.13");
            s.migrate("m.yaml", "hdf5:\n  - 1.14\n");
        },
        [](Sound& s) {
            s.migrate("m.yaml", kKeyAdd + kNextPython);
            s.replace(kCopy, "3.11.* *_cpython", "3.11");
        },
        [](Sound& s) {
            s.migrate("m.yaml", "hdf5:\n  - 1.14\n");
            s.replace(kCopy, "1.14", "1.13");
        },
        local("mpi:\n  - mpich\n"),
        skip("cuda_compiler_version == \"$A\""),
        skip("py<310 or win"),
        [](Sound& s) {
            s.append(kLocal, "hdf5:\n  - 1.10\n");
            s.migrate("m.yaml", "hdf5:\n  - 1.14\n");
        },
        [](Sound& s) { s.append(kCopy, "migrator_ts: 5\nhdf5:\n  - 1.12\n"); },
        [](Sound& s) {
            s.append(kCopy,
                     "migrator_ts: 5\n__migrator:\n  use_local: true\n  ordering:\n    hdf5:\n"
                     "      - 1.12\n      - 1.10\nhdf5:\n  - 1.10\n");
        },
    };
    for (unsigned seed = 0; seed < changes.size() * 3; ++seed) {
        Sound sound(seed);
        changes[seed % changes.size()](sound);
        std::vector<Finding> findings = lint(inputs_from(sound.files()), {}).findings;
        std::erase_if(findings,
                      [](const Finding& each) { return each.severity == Severity::Note; });
        CHECK(findings_text(findings, {}) == "");
    }
}

}  // namespace
}  // namespace varsolve::testing
