#include "lint/deciding_lines.hpp"
#include "lint/known_keys.hpp"
#include "lint/made_packages.hpp"
#include "lint/recipe_words.hpp"

namespace varsolve::rules::impossible_requirement {

/// The key with this value that the requirement's line reads, by itself or through variables of the
/// recipe. Empty if there is none.
std::string key_behind(const OutputPackage& package, const JobRequirement& each,
                       std::string_view value) {
    if (each.span.file == nullptr) return {};
    for (const int number : deciding_lines(*each.span.file, each.span.line)) {
        for (const std::string_view word : words_in(each.span.file->line(number))) {
            const Cell* cell = package.value(word);
            if (cell != nullptr && cell->text == value) return std::string(word);
        }
    }
    return {};
}

/// Reports a requirement that holds a value which stands for "none of them".
void report_placeholder(Linter& linter, const JobPackages& job, const OutputPackage& package,
                        const JobRequirement& each, const std::string& key, std::string_view value,
                        std::string_view part, std::string_view required) {
    const std::string message = fmt::format("{} requires {}", each.span.file_name(), required);
    const Cell* cell = package.value(key);
    if (cell == nullptr) {
        report_in(linter, job, each.name, each.span, message).notes = {
            fmt::format("leave the requirement out where its {} is {}", part, value)};
        return;
    }
    Fault& fault = report_in(
        linter, job, key, {each.span, fmt::format("also counts where the {} is {}", part, value)},
        fmt::format("{}, in the job where {} is {}", message, key, value));
    if (cell->span.file != nullptr) fault.culprits = {{cell->span, fmt::format("the {}", part)}};
    fault.notes = {fmt::format("require it only if `{} != \"{}\"`, or skip that job", key, value)};
}

void check_version(Linter& linter, const JobPackages& job, const OutputPackage& package,
                   const JobRequirement& each) {
    if (!contains(words_in(first_word(each.constraint)), "None")) return;
    report_placeholder(linter, job, package, each,
                       each.key.empty() ? key_behind(package, each, "None") : each.key, "None",
                       "version",
                       (each.toolchain.empty() ? each.name : "the package of " + each.toolchain) +
                           " at version None");
}

/// A key that names a package, as `mpi` does, often has one value for doing without.
void check_name(Linter& linter, const JobPackages& job, const OutputPackage& package,
                const JobRequirement& each) {
    if (each.section == JobRequirement::Section::Other ||
        !is_one_of(each.name, {"None", "none", "nompi", "nocuda", "noblas"}) ||
        std::ranges::count(job.packages, each.name, &OutputPackage::name) > 0)
        return;
    const std::string key = key_behind(package, each, each.name);
    if (key.empty() && each.name == "none") return;
    report_placeholder(linter, job, package, each, key, each.name, "name",
                       fmt::format("a package called {}", each.name));
}

/// The language as compiler() knows it, if this is another spelling of one; otherwise empty.
std::string language_meant(KnownKeys& known, const std::string& language) {
    const std::string lower = to_lower(language);
    if (is_one_of(lower, {"c++", "cpp", "cplusplus", "g++"})) return "cxx";
    if (is_one_of(lower, {"f77", "f90", "f95"})) return "fortran";
    if (lower != language && known.has(lower + "_compiler")) return lower;
    for (const std::string& key : known.near(language + "_compiler")) {
        const std::string other = key.substr(0, key.rfind('_'));
        if (language.size() > 5 && key.ends_with("_compiler") && one_slip_apart(language, other))
            return other;
    }
    return {};
}

/// With no key the package is named like the language, which is right for rust and many others.
void check_toolchain(Linter& linter, const JobPackages& job, const JobRequirement& each) {
    const std::string& key = each.toolchain;
    if (key.empty() || job.platform->space->spec().find(key) != nullptr) return;
    auto& known = linter.shared<KnownKeys>();
    const std::set<std::string>& elsewhere = known.values(key);
    const std::string language = key.substr(0, key.rfind('_'));
    if (elsewhere.empty() && key.ends_with("_compiler")) {
        if (const std::string meant = language_meant(known, language); !meant.empty()) {
            report_in(linter, job, key, each.span,
                      fmt::format("{} requires a compiler for \"{}\", which no file defines and no "
                                  "channel has",
                                  each.span.file_name(), language))
                .notes = {fmt::format("write `compiler(\"{}\")`", meant)};
        }
        return;
    }
    if (elsewhere.contains(language) || (elsewhere.empty() && key != "c_stdlib")) return;
    Fault& fault = report_in(
        linter, job, key, each.span,
        fmt::format("{} has no value on this platform, so {} requires {}, which no channel has",
                    key, each.span.file_name(), each.name));
    fault.notes = {fmt::format("define {} there, or put the requirement under a selector", key)};
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements) {
            check_version(linter, job, package, each);
            check_name(linter, job, package, each);
            check_toolchain(linter, job, each);
        }
    });
}

extern const Rule rule{.name = "impossible-requirement",
                       .summary = "A job requires a package that cannot exist.",
                       .page = R"(
For example, `{{ compiler("cuda") }}  # [cuda_compiler != "None"]` also counts in the CPU job, which
then asks for `cuda-nvcc_linux-64 None.*`: test `cuda_compiler_version` instead. Or `c_stdlib` has no
value on a platform, so that `stdlib("c")` asks for `c_osx-64`.

A bare `{{ mpi }}` asks for a package called `nompi`: put it under `# [mpi != "nompi"]`. And
`compiler("c++")` asks for `c++_linux-64`: the language is `cxx`.)",
                       .check = check};

}  // namespace varsolve::rules::impossible_requirement
