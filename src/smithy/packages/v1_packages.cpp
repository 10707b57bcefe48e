#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/work_meter.hpp"
#include "smithy/packages/build_plan.hpp"
#include "smithy/packages/pin_range.hpp"
#include "smithy/packages/readers.hpp"
#include "smithy/v1/outputs.hpp"

namespace varsolve {
namespace {

/// The job file has these without quotes, so rattler-build reads them as numbers and booleans.
std::string v1_json_value(const Cell& cell) {
    const bool is_plain = cell.type != Cell::Type::Text || is_one_of(cell.text, {"true", "false"});
    return is_plain ? to_lower(cell.text) : json_quoted(cell.text);
}

/// rattler-build's hash_prefix.
std::string v1_language_tags(const OutputPackage& package, bool is_noarch_python) {
    if (is_noarch_python) return "py";
    static constexpr std::pair<std::string_view, std::string_view> kTags[] = {
        {"numpy", "np"}, {"python", "py"}, {"perl", "pl"}, {"lua", "lua"}, {"r_base", "r"}};
    std::string tags;
    for (const auto& [key, tag] : kTags) {
        const Cell* cell = package.value(key);
        if (cell == nullptr && tag == "r") cell = package.value("r");
        if (cell == nullptr) continue;
        auto parts = split(cell->text, '.');
        parts.resize(std::min<std::size_t>(parts.size(), tag == "pl" ? 3 : 2));
        tags += tag;
        for (const std::string_view part : parts) tags += part;
    }
    return tags;
}

/// A constraint as rattler-build prints it once it has parsed it.
std::string v1_constraint(std::string_view written) {
    std::string text = replace_all(replace_all(written, ", ", ","), " ,", ",");
    if (const std::size_t at = text.find("[build=");
        at != text.npos && text.ends_with(']') && text.find(',', at) == text.npos) {
        std::string build = text.substr(text.find('=', at) + 1);
        std::erase_if(build, [](char c) { return c == '"' || c == '\'' || c == ']'; });
        const std::string_view before = trim(std::string_view(text).substr(0, at));
        text = fmt::format("{} {}", before.empty() ? "*" : before, build);
    }
    const std::string_view version = first_word(text);
    if (version.size() > 1 && version[0] == '=' && is_word(version[1]) &&
        version.find_first_of("=,|*", 1) == std::string_view::npos)
        return fmt::format("{}.*{}", version.substr(1), text.substr(version.size()));
    return text;
}

/// rattler-build's render_with_variants, and its apply_variant.
class V1PackageReader {
public:
    V1PackageReader(const RecipeTarget& target, std::vector<Span>& skips)
        : target_(target),
          source_(target.inputs.recipe->attached<V1Source>()),
          visible_(keys_always_used(target)),
          skips_(skips) {
        add_keys(visible_, source_.named_keys(target.space.spec()));
    }

    OutputPackages read() {
        for (std::size_t known = std::string::npos; known != visible_.size();) {
            known = visible_.size();
            read_variants();
        }
        for (Draft& draft : drafts_) name_build(draft, 0);
        OutputPackages packages;
        std::set<std::string> seen;
        for (Draft& draft : drafts_) {
            for (JobRequirement& each : draft.package.requirements) resolve_pin(each, draft);
            if (seen.insert(draft.package.name + draft.package.hash_input).second)
                packages.push_back(draft.package);
        }
        return packages;
    }

private:
    using Where = JobRequirement::Section;

    struct Draft {
        OutputPackage package;
        V1Details details;
        Variant variant;
        bool is_started = false;
    };

    void read_variants() {
        drafts_.clear();
        by_name_.clear();
        for (const Variant& variant : target_.space.expand({}, visible_)) {
            for (V1Output& output : evaluate_outputs(target_, source_, variant, visible_)) {
                if (!output.discovered.empty()) return add_keys(visible_, output.discovered);
                if (output.skip != nullptr) {
                    add_once(skips_, output.skip->span);
                    continue;
                }
                by_name_.emplace(output.build.output, drafts_.size());
                drafts_.push_back(
                    {package_of(output, variant), std::move(output.details), variant});
            }
        }
    }

    OutputPackage package_of(const V1Output& output, const Variant& variant) const {
        const Build& build = output.build;
        OutputPackage package{.name = build.output,
                              .version = build.version,
                              .subdir = "noarch",
                              .span = output.details.name,
                              .string_span = output.details.string_span};
        if (!build.noarch) package.subdir = target_.space.value(variant, "target_platform")->text;
        for (const Entry* entry : build.used)
            package.variant.emplace(entry->key, target_.space.value(variant, *entry));
        add_lists(output.details, variant, package);
        return package;
    }

    void add_lists(const V1Details& details, const Variant& variant, OutputPackage& package) const {
        for (const V1Details::Written& written : details.requirements) {
            Where where = Where::Other;
            for (const auto& [each, name] : JobRequirement::kSections) {
                if (name == written.section) where = each;
            }
            JobRequirement each = JobRequirement::parse(where, written.text, written.span);
            each.list =
                where == Where::Other && written.list.empty() ? written.section : written.list;
            each.test = written.test;
            apply_variant(each, package);
            package.requirements.push_back(std::move(each));
        }
        if (!target_.plans_builds) return;
        BuildPlan plan{.number = details.number,
                       .features = details.features,
                       .is_python_independent = details.is_python_independent,
                       .merges_build_and_host = details.merges_build_and_host,
                       .ignored_exports = details.ignored_exports,
                       .ignored_exporters = details.ignored_exporters,
                       .inherits_exports = details.inherits_exports};
        if (details.staging) {
            OutputPackage staging{.name = details.staging_name,
                                  .subdir = target_.platform.str(),
                                  .span = details.staging->name};
            for (const Entry* entry : visible_)
                staging.variant.emplace(entry->key, target_.space.value(variant, *entry));
            add_lists(*details.staging, variant, staging);
            plan.staging = std::make_shared<OutputPackage>(std::move(staging));
        }
        package.plan = std::make_shared<BuildPlan>(std::move(plan));
    }

    void apply_variant(JobRequirement& each, const OutputPackage& package) const {
        if (each.pin) return;
        trace_to_key(each, package, target_);
        const std::string key = normal_key(to_lower(each.name));
        const Cell* cell = package.value(key);
        const bool is_pinned = cell != nullptr && each.constraint.empty() &&
                               (each.section == Where::Build || each.section == Where::Host);
        if (is_pinned) {
            each.constraint = cell->text;
            each.key = key;
            each.pinned_by = cell->span;
        }
        const auto is_plain = [](char c) { return is_digit(c) || is_letter(c) || c == '.'; };
        if (is_pinned && !each.constraint.empty() && std::ranges::all_of(each.constraint, is_plain))
            each.constraint += ".*";
        each.constraint = v1_constraint(each.constraint);
    }

    /// The build of the output that shares most values with `from`. Null if there is none.
    Draft* pinned_draft(const JobRequirement& each, const Draft& from) {
        if (!each.pin || !each.pin->is_subpackage || each.pin->is_reworked) return nullptr;
        Draft* best = nullptr;
        std::ptrdiff_t most = -1;
        for (auto [at, end] = by_name_.equal_range(to_lower(each.name)); at != end; ++at) {
            WorkMeter::spend(visible_.size(), each.span);
            Draft& other = drafts_[at->second];
            const std::ptrdiff_t shared = std::ranges::count_if(visible_, [&](const Entry* entry) {
                return target_.space.value(other.variant, *entry).text ==
                       target_.space.value(from.variant, *entry).text;
            });
            if (shared < most) continue;
            most = shared;
            best = &other;
        }
        return best;
    }

    /// An exact pin puts the build string of another output into the hash, so that one comes first.
    void name_build(Draft& draft, int depth) {
        if (std::exchange(draft.is_started, true)) return;
        OutputPackage& package = draft.package;
        check_limit(depth, limits::kNesting, "exact pins in a chain", package.span);
        HashInput input;
        for (const auto& [key, cell] : package.variant)
            input[normal_key(key)] = v1_json_value(cell);
        if (package.subdir == "noarch") input["target_platform"] = json_quoted("noarch");
        for (const JobRequirement& each : package.requirements) {
            if (each.section == Where::Run && each.name.starts_with("__") &&
                !contains(draft.details.ignored_keys, normal_key(each.name)))
                input[normal_key(each.name)] = json_quoted(each.spec());
            if (!each.pin || !each.pin->is_subpackage || !each.pin->exact ||
                each.section == Where::Test || to_lower(each.name) == package.name)
                continue;
            Draft* pinned = pinned_draft(each, draft);
            if (pinned != nullptr) name_build(*pinned, depth + 1);
            if (pinned == nullptr || pinned->package.build.empty() ||
                !pinned->package.open.empty()) {
                package.open = fmt::format(
                    "the hash takes in the build string of {}, which is not known", each.name);
            }
            if (pinned != nullptr) {
                input[normal_key(to_lower(each.name))] =
                    json_quoted(pinned->package.version + " " + pinned->package.build);
            }
        }
        package.hash_input = hash_input_text(input);
        if (package.open.empty()) package.hash = package_hash(package.hash_input);
        write_string(draft);
    }

    static void write_string(Draft& draft) {
        OutputPackage& package = draft.package;
        const V1Details& details = draft.details;
        const std::string hash = package.hash.empty() ? "*" : package.hash;
        if (details.string_span.file == nullptr) {
            package.build =
                fmt::format("{}h{}_{}", v1_language_tags(package, details.is_noarch_python), hash,
                            details.number);
        } else if (details.reworks_hash) {
            package.build = "*";
            package.open = "the template changes the text of the hash";
        } else {
            package.build = replace_all(details.string, V1Details::kHash, hash);
            package.is_hashed = has_text(details.string, V1Details::kHash);
            if (!package.is_hashed) package.open.clear();
        }
    }

    void resolve_pin(JobRequirement& each, const Draft& from) {
        if (!each.pin) return;
        const PinCall& call = *each.pin;
        const Draft* draft = pinned_draft(each, from);
        if (draft == nullptr) {
            each.open = open_pin(call);
            return;
        }
        const OutputPackage& pinned = draft->package;
        each.pinned_by = pinned.span;
        if (call.exact) {
            each.constraint = fmt::format("=={} {}", pinned.version, pinned.build);
            each.pinned_package = pinned.identity();
            each.open = pinned.open;
        } else if (const auto range = recipe_yaml_range(call, pinned.version)) {
            each.constraint = *range;
            if (!call.build.empty()) each.constraint += (range->empty() ? "* " : " ") + call.build;
        } else {
            each.open = "varsolve cannot tell the version after " + pinned.version;
        }
    }

    const RecipeTarget& target_;
    const V1Source& source_;
    KeySet visible_;
    std::vector<Span>& skips_;
    std::vector<Draft> drafts_;
    std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace

OutputPackages recipe_yaml_packages(const RecipeTarget& target, std::vector<Span>& skips) {
    return V1PackageReader(target, skips).read();
}

}  // namespace varsolve
