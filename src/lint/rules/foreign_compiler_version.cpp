#include "lint/made_packages.hpp"

namespace varsolve::rules::foreign_compiler_version {

/// The pinning's name for the toolchain on this platform, or null.
const Cell* usual_name(const PlatformMatrix& platform, const std::string& key) {
    for (const Stage& stage : platform.stages) {
        const Entry* entry = stage.kind == Stage::Kind::Pinning ? stage.spec.find(key) : nullptr;
        if (entry != nullptr) return entry->values.data();
    }
    return nullptr;
}

/// Whether two compilers share their version numbers, as clangxx and clang_bootstrap do.
bool is_one_family(std::string_view one, std::string_view other) {
    const auto family = [](std::string_view name) {
        name = name.substr(0, name.find('_'));
        return is_one_of(name, {"gxx", "gfortran"}) ? "gcc" : name;
    };
    return has_text(family(one), family(other)) || has_text(family(other), family(one));
}

/// Whether the version is in a list that the recipe's own config gives the key.
bool is_own_version(const RenderedPlatform& platform, const std::string& key, const Cell& version) {
    return std::ranges::any_of(platform.render.stages, [&](const Stage& stage) {
        const EntryPtr& entry = stage.file->find(key);
        return stage.kind == Stage::Kind::Local && entry &&
               find_cell(entry->values, version.text) != nullptr;
    });
}

void check_requirement(Linter& linter, const JobPackages& job, const OutputPackage& package,
                       const JobRequirement& each) {
    if (each.toolchain.empty() || each.key.empty()) return;
    const RenderedPlatform& platform = *linter.find(job.job->platform);
    const Cell* name = package.value(each.toolchain);
    const Cell* usual = usual_name(platform.render, each.toolchain);
    const Cell& version = *package.value(each.key);
    if (name == nullptr || usual == nullptr || !platform.is_local(*name) ||
        is_one_family(name->text, usual->text) || version.span.file == nullptr ||
        version.span.file->owner() != Owner::Pinning || is_own_version(platform, each.key, version))
        return;
    Fault& fault = report_in(
        linter, job, each.key, {version.span, "a version of " + usual->text},
        fmt::format("{} {} from {} is a version of {}, and this feedstock's compiler is {}",
                    each.key, version.text, version.span.file_name(), usual->text, name->text));
    fault.culprits = {{name->span, "chosen here"}};
    fault.notes = {fmt::format("set {} for {} in {}", each.key, name->text,
                               platform.render.migrator_of(version) != nullptr
                                   ? "the feedstock's copy of the migrator, with `use_local: true`"
                                   : "the recipe's config, once for each row of its zip")};
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        for (const JobRequirement& each : package.requirements)
            check_requirement(linter, job, package, each);
    });
}

extern const Rule rule{
    .name = "foreign-compiler-version",
    .severity = Severity::Warning,
    .summary = "The feedstock chooses another compiler, and gets the version of the usual one.",
    .page = R"(
For example, the config sets `c_compiler: clang` at version 20 on Linux, and a CUDA migrator adds a row
with `c_compiler_version: 15`, which means GCC 15. The new job asks for clang 15.

Give every row a version of your compiler: in the config, or in a `use_local` copy of the migrator.)",
    .check = check};

}  // namespace varsolve::rules::foreign_compiler_version
