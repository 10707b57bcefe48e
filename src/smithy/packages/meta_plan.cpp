#include "smithy/packages/meta_plan.hpp"

namespace varsolve {
namespace {

const YamlNode& test_section(const MetaDocument& document, const MetaPackage& source) {
    const YamlNode* own = source.node != nullptr ? source.node->find("test") : nullptr;
    return own != nullptr ? *own : (*document.root)["test"];
}

/// An output may also have these beside its name.
const YamlNode& output_setting(const MetaPackage& source, std::string_view key) {
    const YamlNode* beside = source.node != nullptr ? source.node->find(key) : nullptr;
    return source.build(key).is_null() && beside != nullptr ? *beside : source.build(key);
}

Strings words_of(const YamlNode& list) {
    Strings words;
    for (const YamlNode* item : list.as_list()) {
        if (item->is_scalar()) words.emplace_back(trim(item->text));
    }
    return words;
}

bool has_host_section(const MetaDocument& document, const MetaPackage& source) {
    const auto has_it = [](const YamlNode& node) {
        const YamlNode& requirements = node["requirements"];
        return requirements.is_sequence() || requirements.find("host") != nullptr;
    };
    return (source.node != nullptr && has_it(*source.node)) ||
           (source.top_level && has_it(*document.root));
}

/// conda-build's get_test_deps: the interpreter of each test file.
void add_interpreters(const RecipeTarget& target, const YamlNode& test, bool is_top_level,
                      OutputPackage& package) {
    const auto add = [&](std::string_view name, Span span) {
        package.requirements.push_back(
            JobRequirement::parse(JobRequirement::Section::Test, name, span));
    };
    const auto is_script = [&](const std::string& ending) {
        return test["script"].text.ends_with(ending) ||
               (is_top_level && contains(target.inputs.test_scripts, "run_test" + ending));
    };
    const YamlNode& imports = test["imports"];
    const std::string& name = package.name;
    const std::string_view language = name.starts_with("r-")      ? "r-base"
                                      : name.starts_with("perl-") ? "perl"
                                      : name.starts_with("lua-")  ? "lua"
                                                                  : "python";
    if (imports.truthy()) add(language, imports.span);
    if (is_script(".py")) add("python", package.span);
    if (is_script(".pl")) add("perl", package.span);
    if (is_script(".lua")) add("lua", package.span);
    if (is_script(".r")) add("r-base", package.span);
}

}  // namespace

void read_meta_requirements(const MetaDocument& document, const MetaPackage& source,
                            OutputPackage& package) {
    using Where = JobRequirement::Section;
    package.requirements.reserve(source.requirements.size() + 8);
    for (const Requirement& each : source.requirements) {
        const Where section = each.section == Requirement::Section::Build  ? Where::Build
                              : each.section == Requirement::Section::Host ? Where::Host
                                                                           : Where::Run;
        Span span = each.span;
        span.extend_to(each.constraint_span);
        package.requirements
            .emplace_back(JobRequirement::parse(section, each.name + " " + each.constraint, span))
            .channel = each.channel;
    }
    const auto add = [&](Where section, std::string_view list, const YamlNode& items) {
        for (const YamlNode* item : items.as_list()) {
            if (!item->is_scalar() || trim(item->text).empty()) continue;
            package.requirements
                .emplace_back(JobRequirement::parse(section, item->text, item->span))
                .list = list;
        }
    };
    add(Where::Test, "", test_section(document, source)["requires"]);
    if (source.constraints != nullptr)
        add(Where::Other, JobRequirement::kRunConstraints, *source.constraints);
    const YamlNode& exports = output_setting(source, "run_exports");
    if (!exports.is_mapping()) return add(Where::Other, "weak", exports);
    for (const std::string_view kind : JobRequirement::kExportKinds)
        add(Where::Other, kind, exports[kind]);
}

BuildPlan plan_meta_build(const RecipeTarget& target, const MetaDocument& document,
                          const MetaPackage& source, MetaNaming naming, OutputPackage& package) {
    BuildPlan plan{
        .number = parse_integer(naming.number).value_or(0),
        .features = source.build("track_features").as_list().size(),
        .is_python_independent =
            naming.noarch == "python" || source.build("python_version_independent").truthy(),
        .has_host = has_host_section(document, source),
        .ignored_exports = words_of(output_setting(source, "ignore_run_exports")),
        .ignored_exporters = words_of(output_setting(source, "ignore_run_exports_from"))};
    plan.meta = std::move(naming);

    // conda-build's build_is_host.
    const YamlNode& merges = source.build("merge_build_host");
    const bool has_compiler = std::ranges::any_of(package.requirements, [](const auto& each) {
        return each.toolchain.ends_with("_compiler");
    });
    plan.merges_build_and_host = !merges.is_null() ? merges.truthy()
                                                   : !plan.has_host && !has_compiler &&
                                                         target.platform == target.build_platform();

    target.space.spec().pin_run_as_build.visit([&](const std::string& name, const auto& pins) {
        const auto pattern = [&](const char* key, const char* otherwise) {
            return pins.contains(key) ? pins.at(key) : otherwise;
        };
        if (name == "python" && plan.is_python_independent) return;
        plan.follows_host[name] = {.lower = pattern("min_pin", "x.x.x.x.x.x.x"),
                                   .upper = pattern("max_pin", "x")};
    });
    if (plan.meta->follows_numpy) plan.follows_host["numpy"] = {.lower = "x.x", .upper = "x.x"};
    add_interpreters(target, test_section(document, source), source.top_level, package);
    return plan;
}

}  // namespace varsolve
