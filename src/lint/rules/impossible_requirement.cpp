#include "lint/known_keys.hpp"
#include "lint/made_packages.hpp"

namespace varsolve::rules::impossible_requirement {

void check_version(Linter& linter, const JobPackages& job, const JobRequirement& each) {
    const std::string_view version = first_word(each.constraint);
    const std::string_view bare =
        version.substr(std::min(version.find_first_not_of("<>=~"), version.size()));
    if (each.key.empty() || !(bare == "None" || bare.starts_with("None."))) return;
    Fault& fault = report_in(
        linter, job, each.key, {each.span, "also counts where the version is None"},
        fmt::format(
            "{} requires {} at version None, in the job where {} is None", each.span.file_name(),
            each.toolchain.empty() ? each.name : "the package of " + each.toolchain, each.key));
    if (each.pinned_by.file != nullptr) fault.culprits = {{each.pinned_by, "the version"}};
    fault.notes = {fmt::format("require it only if `{} != \"None\"`, or skip that job", each.key)};
}

/// With no key the package is named like the language, which is right for rust and many others.
void check_toolchain(Linter& linter, const JobPackages& job, const JobRequirement& each) {
    const std::string& key = each.toolchain;
    if (key.empty() || job.platform->space->spec().find(key) != nullptr) return;
    const std::set<std::string>& elsewhere = linter.shared<KnownKeys>().values(key);
    const std::string language = key.substr(0, key.rfind('_'));
    if (elsewhere.contains(language) || (elsewhere.empty() && key != "c_stdlib")) return;
    Fault& fault = report_in(
        linter, job, key, each.span,
        fmt::format("{} has no value on this platform, so {} requires {}_PLATFORM, which no "
                    "channel has",
                    key, each.span.file_name(), language));
    fault.notes = {fmt::format("define {} there, or put the requirement under a selector", key)};
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements) {
            check_version(linter, job, each);
            check_toolchain(linter, job, each);
        }
    });
}

extern const Rule rule{.name = "impossible-requirement",
                       .summary = "A job requires a package that cannot exist.",
                       .page = R"(
For example, `{{ compiler("cuda") }}  # [cuda_compiler != "None"]` also counts in the CPU job, which
then asks for `cuda-nvcc_linux-64 None.*`: test `cuda_compiler_version` instead. Or `c_stdlib` has no
value on a platform, so that `stdlib("c")` asks for `c_osx-64`.)",
                       .check = check};

}  // namespace varsolve::rules::impossible_requirement
