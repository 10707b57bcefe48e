#include <set>

#include "base/work_meter.hpp"
#include "smithy/meta/text.hpp"
#include "smithy/packages/meta_plan.hpp"
#include "smithy/packages/pin_range.hpp"
#include "smithy/packages/readers.hpp"

namespace varsolve {
namespace {

/// conda-build's get_output_metadata_set and finalize_metadata, short of solving anything.
class MetaPackageReader {
public:
    MetaPackageReader(const RecipeTarget& target, RecentDocuments* recent, std::vector<Span>& skips)
        : target_(target), text_(target), recent_(recent), skips_(skips) {}

    OutputPackages read(const MetaDocument& first) {
        const VariantSpace& space = target_.space;
        // A variant's selectors may bring in lines that use further keys.
        KeySet looped;
        std::set<std::vector<Position>> done;
        const std::vector<const Entry*> entries = space.spec().entries();
        for (std::size_t known = std::string::npos; known != looped.size();) {
            known = looped.size();
            for (const Variant& variant : space.expand({}, KeySet(looped))) {
                std::vector<Position> rows;
                for (const Entry* entry : entries) {
                    if (entry->values.size() > 1)
                        rows.push_back(variant.row(space.axis_of(*entry)));
                }
                if (done.insert(rows).second) read_variant(variant, first, !rows.empty(), looped);
            }
        }
        for (std::size_t i = 0; i < packages_.size(); ++i) {
            for (JobRequirement& each : packages_[i].requirements) {
                if (each.pin) resolve_pin(each, i);
            }
        }
        return std::move(packages_);
    }

private:
    using Where = JobRequirement::Section;

    void read_variant(const Variant& variant, const MetaDocument& first, bool has_others,
                      KeySet& looped) {
        const MetaDocument document = render_meta_yaml(target_, variant, &first, recent_);
        if (document.ignored) throw *document.ignored;
        if (has_others)
            add_keys(looped,
                     used_keys(target_, text_, document.outcome, document.top, Reach::Global));
        if (document.top.skipped()) return add_once(skips_, document.top.build("skip").span);
        const bool pins = has_text(text_.top_requirements(document.outcome), "pin_subpackage(");
        const std::vector<MetaPackage> sources = output_packages(*document.root, pins);
        for (const MetaPackage& source : sources) output_names_.insert(source.name);
        top_name_ = document.top.name;
        for (const MetaPackage& source : sources) {
            if (source.skipped()) {
                add_once(skips_, source.build("skip").span);
                continue;
            }
            const KeySet used = used_keys(target_, text_, document.outcome, source, Reach::Own);
            add_keys(looped, used);
            add_package(document, source, variant, used);
        }
    }

    void add_package(const MetaDocument& document, const MetaPackage& source,
                     const Variant& variant, const KeySet& used) {
        OutputPackage package{.name = source.name,
                              .version = source.version,
                              .subdir = source.noarch ? "noarch" : target_.platform.str(),
                              .span = source.span};
        std::string signature = source.name;
        for (const Entry* entry : used) {
            const Cell& cell = target_.space.value(variant, *entry);
            package.variant.emplace(entry->key, cell);
            signature.append("\n").append(entry->key).append("=") += cell.text;
        }
        const std::string& written = source.build("string").text;
        const auto [known, is_new] = seen_.try_emplace(signature, packages_.size(), written);
        if (!is_new) {
            if (known->second.second == written) return;
            OutputPackage& first = packages_[known->second.first];
            first.build = "*";
            first.open = "it reads a key that the output does not use, at a value left to chance";
            return;
        }
        if (const Cell* subdir = target_.space.value(variant, "target_platform"); !source.noarch)
            package.subdir = subdir->text;
        read_meta_requirements(document, source, package);
        for (JobRequirement& each : package.requirements) apply_variant(each, package, variant);

        const auto setting = [&](std::string_view key) -> const YamlNode& {
            const bool is_beside_name = source.node != nullptr && !source.top_level &&
                                        source.node->find("build") == nullptr &&
                                        source.node->find(key) != nullptr;
            return is_beside_name ? (*source.node)[key] : source.build(key);
        };
        const YamlNode& number =
            setting("number").is_null() ? document.top.build("number") : setting("number");
        const YamlNode& string = setting("string");
        const JobRequirement* numpy = package.find(Where::Run, "numpy");
        MetaNaming naming{
            .string = string.is_scalar() ? string.text : "",
            .number = std::to_string(parse_integer(number.text).value_or(0)),
            .asks_for_hash = string.is_scalar() && text_.asks_for_hash(document.outcome, source),
            .noarch = source.noarch ? setting("noarch").text : "",
            .follows_numpy = numpy != nullptr && numpy->constraint == "x.x",
            .keys = hashed_keys(package, target_.space.spec())};
        for (const YamlNode* feature : source.build("features").as_list())
            naming.features.push_back(feature->text);
        if (!naming.string.empty()) package.string_span = string.span;
        name_meta_build(package, naming);
        if (target_.plans_builds) {
            BuildPlan plan = plan_meta_build(target_, document, source, std::move(naming), package);
            if (!document.top.is_alone) plan.staging = top_level(document, variant);
            package.plan = std::make_shared<BuildPlan>(std::move(plan));
        }
        packages_.push_back(std::move(package));
        variants_.push_back(variant);
    }

    /// conda-build runs the top level's script in environments of its own, before any output's. It
    /// first makes sure that the top level's run and test requirements are to be had.
    std::shared_ptr<const OutputPackage> top_level(const MetaDocument& document,
                                                   const Variant& variant) {
        OutputPackage top{
            .name = document.top.name, .subdir = target_.platform.str(), .span = document.top.span};
        for (const Entry* entry :
             used_keys(target_, text_, document.outcome, document.top, Reach::Own))
            top.variant.emplace(entry->key, target_.space.value(variant, *entry));
        read_meta_requirements(document, document.top, top);
        const bool is_output = output_names_.contains(top.name);
        std::erase_if(top.requirements, [&](const JobRequirement& each) {
            return each.pin || each.section == Where::Other || output_names_.contains(each.name) ||
                   (is_output && (each.section == Where::Run || each.section == Where::Test));
        });
        for (JobRequirement& each : top.requirements) apply_variant(each, top, variant);
        OutputPackage with_interpreters = top;
        top.plan = std::make_shared<BuildPlan>(
            plan_meta_build(target_, document, document.top, {}, with_interpreters));
        return std::make_shared<OutputPackage>(std::move(top));
    }

    /// conda-build's insert_variant_versions and get_pin_from_build.
    void apply_variant(JobRequirement& each, const OutputPackage& package,
                       const Variant& variant) const {
        if (each.pin) return;
        trace_to_key(each, package, target_);
        const bool builds_with = each.section == Where::Build || each.section == Where::Host;
        const std::string key = key_of_package(each.name);
        const Cell* cell = target_.space.value(variant, key);
        if (builds_with && cell != nullptr && is_one_of(each.constraint, {"", "x.x"})) {
            if (key == "python" && cell->span.file == nullptr) {
                each.open = "the job has no python, so conda-build takes the one that runs it";
                return;
            }
            each.constraint = cell->text;
            each.key = key;
            each.pinned_by = cell->span;
        }
        each.constraint = with_wildcard(std::move(each.constraint));
        if (!builds_with && each.section != Where::Other &&
            target_.space.spec().pin_run_as_build.contains(each.name) &&
            package.find(Where::Host, each.name) != nullptr &&
            (each.name != "python" || package.subdir != "noarch"))
            each.open = "pin_run_as_build takes the version that host gets";
    }

    /// The builds of the pinned output that agree with the package on the keys that it uses.
    std::vector<const OutputPackage*> candidates(const JobRequirement& each,
                                                 std::size_t place) const {
        WorkMeter::spend(packages_.size(), each.span);
        std::vector<const OutputPackage*> all;
        for (const OutputPackage& other : packages_) {
            if (other.name == each.name) all.push_back(&other);
        }
        const VariantSpace& space = target_.space;
        std::vector<const OutputPackage*> agreeing = all;
        for (const auto& [key, cell] : packages_[place].variant) {
            const Entry* entry = space.spec().find(key);
            if (all.size() < 2 || entry->values.size() < 2) continue;
            for (const Entry* zipped : space.columns(space.axis_of(*entry))) {
                if (zipped != entry && !follows(*zipped, *entry, cell.text)) continue;
                std::erase_if(agreeing, [&](const OutputPackage* other) {
                    const Cell* theirs = other->value(zipped->key);
                    return theirs != nullptr &&
                           theirs->text != space.value(variants_[place], *zipped).text;
                });
            }
        }
        return agreeing;
    }

    /// Whether `zipped` has one value in all the rows where `entry` has this one.
    static bool follows(const Entry& zipped, const Entry& entry, const std::string& value) {
        std::set<std::string_view> values;
        for (std::size_t row = 0; row < entry.values.size(); ++row) {
            if (entry.values[row].text == value) values.insert(zipped.values[row].text);
        }
        return values.size() == 1;
    }

    /// conda-build's pin_subpackage_against_outputs.
    void resolve_pin(JobRequirement& each, std::size_t place) const {
        if (!each.pin) return;
        const PinCall& call = *each.pin;
        if (call.is_subpackage && !call.is_reworked && !output_names_.contains(each.name) &&
            each.name != top_name_) {
            throw invalid("invalid-recipe", each.span,
                          fmt::format("pin_subpackage names {}, which is no output", each.name),
                          fmt::format("the outputs are {}; pin_compatible pins any other package",
                                      join_few({output_names_.begin(), output_names_.end()})));
        }
        const auto found = call.is_subpackage && !call.is_reworked
                               ? candidates(each, place)
                               : std::vector<const OutputPackage*>{};
        const auto has_other_version = [&](const OutputPackage* other) {
            return other->version != found[0]->version;
        };
        if (found.empty() || std::ranges::any_of(found, has_other_version)) {
            each.open = open_pin(call);
            return;
        }
        const OutputPackage& pinned = *found[0];
        each.pinned_by = pinned.span;
        if (!call.exact) {
            const auto range = meta_yaml_range(call, pinned.version);
            each.constraint = trim(range ? *range + call.rest : "");
            if (!range) each.open = "varsolve cannot tell the version after " + pinned.version;
            return;
        }
        for (const OutputPackage* other : found) {
            for (const auto& [key, cell] : other->variant) {
                const Cell* first = pinned.value(key);
                if (other->identity() != pinned.identity() &&
                    (first == nullptr || first->text != cell.text))
                    add_once(each.undecided_keys, key);
            }
        }
        if (!each.undecided_keys.empty()) {
            each.constraint = pinned.version + " *";
            each.open = fmt::format("the job has {} builds of {}", found.size(), each.name);
            return;
        }
        each.constraint = pinned.version + " " + pinned.build;
        each.pinned_package = pinned.identity();
        each.open = pinned.open;
    }

    const RecipeTarget& target_;
    MetaText text_;
    RecentDocuments* recent_;
    std::vector<Span>& skips_;
    /// By name and used values: the place in `packages_`, and the build string as it was rendered.
    std::map<std::string, std::pair<std::size_t, std::string>> seen_;
    OutputPackages packages_;
    /// Those that are skipped too.
    std::set<std::string> output_names_;
    std::string top_name_;
    /// What each package was read with.
    std::vector<Variant> variants_;
};

}  // namespace

OutputPackages meta_yaml_packages(const RecipeTarget& target, const MetaDocument& first,
                                  RecentDocuments* recent, std::vector<Span>& skips) {
    return MetaPackageReader(target, recent, skips).read(first);
}

}  // namespace varsolve
