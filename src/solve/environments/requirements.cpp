#include "solve/environments/requirements.hpp"

#include "smithy/packages/pin_range.hpp"

namespace varsolve {
namespace {

using Where = JobRequirement::Section;

bool ignores_python(const OutputPackage& package) {
    return package.plan->is_python_independent && package.subdir != "noarch";
}

std::string range_or_refusal(std::optional<std::string> range, const JobRequirement& requirement,
                             std::string_view version) {
    if (range) return std::move(*range);
    throw unsupported(
        requirement.span,
        fmt::format("varsolve cannot tell the version of {} after {}", requirement.name, version));
}

Error not_installed(const JobRequirement& requirement) {
    return invalid(
        "invalid-recipe", requirement.span,
        fmt::format("pin_compatible names {}, which host does not install", requirement.name),
        "add it to host, or write its version out");
}

/// conda-build's pin_compatible.
std::string meta_pin(const JobRequirement& requirement, const PinCall& call,
                     const Record* installed) {
    if (call.exact && installed != nullptr)
        return fmt::format("{} {}", installed->version_text, installed->build);
    if (call.floor.empty() && installed == nullptr) {
        // conda-build looks for the call in double quotes only, and else leaves the name bare.
        const Span& span = requirement.span;
        const bool is_noticed = requirement.section == Where::Run ||
                                requirement.list == JobRequirement::kRunConstraints;
        if (is_noticed && span.file != nullptr &&
            has_text(span.file->line(span.line), "\"" + requirement.name + "\""))
            throw not_installed(requirement);
        return "";
    }
    const std::string version(call.floor.empty() ? installed->version_text : call.floor);
    if (call.ceiling.empty())
        return range_or_refusal(meta_yaml_range(call, version), requirement, version);
    const bool has_floor = !call.lower.empty() || !call.floor.empty();
    return (has_floor ? ">=" + version + "," : "") + "<" + call.ceiling;
}

/// rattler-build's Pin::apply.
std::string v1_pin(const JobRequirement& requirement, const PinCall& call,
                   const Record* installed) {
    if (installed == nullptr) throw not_installed(requirement);
    const std::string_view version = installed->version_text;
    if (call.exact) return fmt::format("=={} {}", version, installed->build);
    const std::string range =
        range_or_refusal(recipe_yaml_range(call, version), requirement, version);
    return call.build.empty() ? range : (range.empty() ? "*" : range) + " " + call.build;
}

bool is_exact(const JobRequirement& requirement) {
    const auto words = split_words(requirement.constraint);
    return words.size() > 1 && words[0].find_first_of("<>*") == std::string_view::npos &&
           (!has_text(words[1], "*") || !requirement.pinned_package.empty());
}

/// An exact pin replaces every other run requirement of its name, and any pin a bare one.
void simplify_run(JobRequirements& requirements) {
    const auto strength = [](const JobRequirement& each) {
        return is_exact(each) ? 2 : each.constraint.empty() ? 0 : 1;
    };
    std::map<std::string, int> strongest;
    for (const JobRequirement& each : requirements) {
        if (each.section == Where::Run)
            strongest[each.name] = std::max(strongest[each.name], strength(each));
    }
    Strings seen;
    std::erase_if(requirements, [&](const JobRequirement& each) {
        if (each.section != Where::Run) return false;
        if (strength(each) < strongest[each.name] || contains(seen, each.spec())) return true;
        seen.push_back(each.spec());
        return false;
    });
}

}  // namespace

bool takes_exports_from(const OutputPackage& package, const std::string& exporter) {
    return !(exporter == "python" && ignores_python(package)) &&
           std::ranges::none_of(package.plan->ignored_exporters, [&](const std::string& ignored) {
               const std::string_view name = first_word(ignored);
               return (package.plan->meta ? std::string(name) : to_lower(name)) == exporter;
           });
}

bool ignores(const OutputPackage& package, const JobRequirement& exported) {
    const BuildPlan& plan = *package.plan;
    if (plan.meta && exported.name == "python" && ignores_python(package)) return true;
    return std::ranges::any_of(plan.ignored_exports, [&](const std::string& ignored) {
        return plan.meta ? is_one_of(ignored, {exported.name, "*", exported.spec()})
                         : to_lower(ignored) == exported.name;
    });
}

void add_exports(JobRequirements& exported, const OutputPackage& package,
                 const JobRequirement& asked, const Record& exporter, const RunExports& exports) {
    for (const std::string_view kind : JobRequirement::kExportKinds) {
        const auto specs = exports.find(kind);
        if (specs == exports.end()) continue;
        for (const std::string& spec : specs->second) {
            JobRequirement each = JobRequirement::parse(Where::Run, spec, asked.span);
            if (ignores(package, each)) continue;
            if (package.plan->meta) each.constraint = with_wildcard(std::move(each.constraint));
            each.key = asked.key;
            each.pinned_by = asked.pinned_by;
            each.list = kind;
            each.exporter = fmt::format("{} {}", exporter.package->name, exporter.version_text);
            exported.push_back(std::move(each));
        }
    }
}

void apply_exports(OutputPackage& package, const JobRequirements& from_build,
                   const JobRequirements& from_host, bool is_noarch) {
    const auto add = [&](JobRequirement each) {
        const bool constrains = each.list.ends_with("_constrains");
        each.section = constrains ? Where::Other : Where::Run;
        each.list = constrains ? JobRequirement::kRunConstraints : "";
        const bool is_there = std::ranges::any_of(package.requirements, [&](const auto& other) {
            return other.section == each.section && other.list == each.list &&
                   other.name == each.name && other.constraint == each.constraint && !other.pin;
        });
        if (!is_there) package.requirements.push_back(std::move(each));
    };
    for (const JobRequirement& each : from_build) {
        if (!is_noarch && each.list.starts_with("strong")) add(each);
    }
    for (const JobRequirement& each : from_host) {
        if (is_noarch == (each.list == "noarch")) add(each);
    }
}

void pin_to_installed(JobRequirement& requirement, const Record* installed, const BuildPlan& plan) {
    if (!requirement.pin) return;
    const PinCall& call = *requirement.pin;
    requirement.constraint = trim(plan.meta ? meta_pin(requirement, call, installed) + call.rest
                                            : v1_pin(requirement, call, installed));
    requirement.open.clear();
}

void finalize_meta_package(OutputPackage& package, const Installation& host) {
    const BuildPlan& plan = *package.plan;
    if (!plan.meta) return;
    for (JobRequirement& each : package.requirements) {
        if (each.section != Where::Run && each.section != Where::Test) continue;
        const auto call = plan.follows_host.find(each.name);
        const Record* installed = host.find(each.name);
        if (call == plan.follows_host.end() || installed == nullptr) continue;
        const auto words = split_words(each.constraint);
        const std::string_view version = installed->version_text;
        const std::string range =
            range_or_refusal(meta_yaml_range(call->second, version), each, version);
        if (range.empty()) continue;
        each.constraint = words.size() > 1 ? fmt::format("{} {}", range, words[1]) : range;
        if (const JobRequirement* asked = package.find(Where::Host, each.name)) {
            each.key = asked->key;
            each.pinned_by = asked->pinned_by;
        }
    }
    simplify_run(package.requirements);
    InstalledVersions versions;
    for (const Record* record : host.records)
        versions[record->package->name] = record->version_text;
    name_meta_build(package, *plan.meta, &versions);
}

}  // namespace varsolve
