#include "lint/made_packages.hpp"
#include "spec/version.hpp"

namespace varsolve::rules::keys_disagree {

/// conda-smithy raises `lower` to `other` where it is below it.
void check_macos(const RenderedPlatform& platform, const char* lower, const char* other) {
    const Entry* low = platform.spec().find(lower);
    const Entry* high = platform.spec().find(other);
    if (low == nullptr || high == nullptr || low->values.size() != 1 || high->values.size() != 1)
        return;
    const Cell& asked = low->values[0];
    const Cell& winner = high->values[0];
    if (!platform.is_local(asked) || !platform.builds(lower) ||
        platform.builds(lower, asked.text) || !platform.builds(lower, winner.text))
        return;
    Fault& fault =
        platform.report(lower, {asked.span, "has no effect"},
                        fmt::format("{} {} is below {} {}, and the jobs get the higher for both",
                                    lower, asked.text, other, winner.text));
    if (winner.span.file != nullptr) fault.culprits = {{winner.span, "this counts"}};
    fault.notes = {"set the oldest macOS in c_stdlib_version alone"};
    // The pinning has moved past an old setting, which does no harm.
    if (!platform.is_local(winner)) fault.severity = Severity::Note;
}

void check_platform(const RenderedPlatform& platform) {
    if (platform.render.platform.os != "osx") return;
    check_macos(platform, "MACOSX_DEPLOYMENT_TARGET", "c_stdlib_version");
    check_macos(platform, "c_stdlib_version", "MACOSX_DEPLOYMENT_TARGET");
    check_macos(platform, "MACOSX_SDK_VERSION", "c_stdlib_version");
}

/// The compilers of one suite require each other at one version.
std::string_view suite_of(const OutputPackage& package, const JobRequirement& each) {
    const Cell* name = package.value(each.toolchain);
    if (name == nullptr) return {};
    if (is_one_of(name->text, {"gcc", "gxx", "gfortran"})) return "GCC";
    return is_one_of(name->text, {"clang", "clangxx"}) ? "clang" : "";
}

std::string_view stem(std::string_view key) {
    key = key.substr(0, key.find('_'));
    return key.starts_with("lib") ? key.substr(3) : key;
}

/// Whether the pinning gives the two keys one version, and they are named like parts of one thing.
bool move_together(const PlatformMatrix& platform, const std::string& one,
                   const std::string& other) {
    if (stem(one) != stem(other) || platform.stages.empty() ||
        platform.stages[0].kind != Stage::Kind::Pinning)
        return false;
    const Entry* left = platform.stages[0].spec.find(one);
    const Entry* right = platform.stages[0].spec.find(other);
    return left != nullptr && right != nullptr && has_text(left->values[0].text, ".") &&
           texts(left->values) == texts(right->values);
}

/// Whether one release can meet both values, as 19.1.7 meets 19 and 19.1.
bool overlap(const std::string& one, const std::string& other) {
    const auto left = leading_version(one);
    const auto right = leading_version(other);
    return one == other || left == right ||
           (left && right && (left->starts_with(*right) || right->starts_with(*left)));
}

void check_pair(Linter& linter, const JobPackages& job, const OutputPackage& package,
                const JobRequirement& one, const JobRequirement& other) {
    const Cell* moved = package.value(one.key);
    const Cell* left = package.value(other.key);
    const std::string_view suite = suite_of(package, one);
    const bool is_suite = !suite.empty() && suite == suite_of(package, other);
    if (!is_suite && (!one.toolchain.empty() || !move_together(*job.platform, one.key, other.key)))
        return;
    if (overlap(moved->text, left->text)) return;
    // The value from the later file is the one that has moved.
    if (job.platform->stage_of(moved->span.file) == nullptr ||
        std::greater{}(job.platform->stage_of(left->span.file),
                       job.platform->stage_of(moved->span.file)))
        std::swap(moved, left);
    const bool is_swapped = moved != package.value(one.key);
    const std::string& moved_key = is_swapped ? other.key : one.key;
    const std::string& left_key = is_swapped ? one.key : other.key;
    Fault& fault =
        report_in(linter, job, moved_key + " " + left_key, moved->span,
                  fmt::format("{} sets {} to {}, and {} stays at {}", moved->span.file_name(),
                              moved_key, moved->text, left_key, left->text));
    if (left->span.file != nullptr) fault.culprits = {{left->span, "left behind"}};
    fault.notes = {is_suite ? fmt::format("the compilers of {} install only at one version", suite)
                            : "the pinning keeps the two at one version"};
}

void check(Linter& linter) {
    linter.shared<MadePackages>().visit([&](const JobPackages& job, const OutputPackage& package) {
        std::map<std::string_view, const JobRequirement*> by_key;
        for (const JobRequirement& each : package.requirements) {
            if (each.section <= JobRequirement::Section::Host && package.value(each.key) != nullptr)
                by_key.emplace(each.key, &each);
        }
        // Only two of one suite, or of one stem, can disagree.
        std::map<std::string_view, std::vector<const JobRequirement*>> kin;
        for (const auto& [key, each] : by_key) {
            const std::string_view suite = suite_of(package, *each);
            kin[suite.empty() ? stem(key) : suite].push_back(each);
        }
        for (const auto& [name, group] : kin) {
            for (auto one = group.begin(); one != group.end(); ++one) {
                for (auto other = std::next(one); other != group.end(); ++other)
                    check_pair(linter, job, package, **one, **other);
            }
        }
    });
}

extern const Rule rule{.name = "keys-disagree",
                       .severity = Severity::Warning,
                       .summary = "Two keys that must have one version have two.",
                       .page = R"(
For example, a config or a migrator raises `c_compiler_version` and leaves `cxx_compiler_version`
behind, or `libboost_devel` without `libboost_python_devel`. Set both. 19 and 19.1 agree.

On macOS conda-smithy gives `MACOSX_DEPLOYMENT_TARGET` and `c_stdlib_version` the higher of their two
values, and the SDK no less. Keep `c_stdlib_version` alone. It is a note when the higher value is the
pinning's.)",
                       .check = check,
                       .check_platform = check_platform};

}  // namespace varsolve::rules::keys_disagree
