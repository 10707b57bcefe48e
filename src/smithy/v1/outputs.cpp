#include "smithy/v1/outputs.hpp"

#include "base/work_meter.hpp"
#include "smithy/v1/evaluator.hpp"
#include "spec/version.hpp"
#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

class OutputReader {
public:
    OutputReader(const RecipeTarget& target, const V1Source& source, const Variant& variant,
                 const KeySet& visible)
        : target_(target),
          source_(source),
          root_(source.root()),
          names_(target, variant, visible),
          evaluator_(source, names_) {}

    std::vector<V1Output> read() {
        evaluator_.read_context();
        shared_keys_ = names_.take_read();
        for (const Entry* entry : keys_always_used(target_)) {
            if (!names_.defines(entry->key)) add_key(shared_keys_, entry);
        }
        if (root_.find("outputs") == nullptr) return {read_output(root_)};
        const auto nodes = evaluator_.items(root_["outputs"]);
        for (const YamlNode* node : nodes) {
            if (node->find("staging") == nullptr) continue;
            // Real rerenders lack a key that only the staging script's `env` names.
            const YamlNode& variables = (*node)["build"]["script"]["env"];
            evaluator_.visit(variables);
            names_.take_read();
            evaluator_.visit_without(*node, variables);
            evaluator_.visit(root_["source"]);
            staged_[evaluator_.text((*node)["staging"]["name"])] = {requirements_of(*node),
                                                                    names_.take_read(), node};
        }
        if (const YamlNode* cache = root_.find("cache")) {
            evaluator_.visit(*cache);
            staged_[""] = {requirements_of(*cache), names_.take_read(), cache};
        }
        std::vector<V1Output> outputs;
        for (const YamlNode* node : nodes) {
            if (node->find("staging") == nullptr) outputs.push_back(read_output(*node));
        }
        return outputs;
    }

private:
    using Section = Requirement::Section;

    struct Staging {
        std::vector<Requirement> requirements;
        KeySet read;
        const YamlNode* node = nullptr;
    };

    std::vector<Requirement> requirements_of(const YamlNode& node) const {
        std::vector<Requirement> result;
        for (const auto& [section, key] : Requirement::kSections) {
            for (const YamlNode* item : evaluator_.items(node["requirements"][key])) {
                const std::string spec = evaluator_.text(*item);
                // rattler-build makes a toolchain's spec itself, and does not parse it.
                if (!has_text(item->text, "compiler(") && !has_text(item->text, "stdlib("))
                    check_strict_spec(spec, item->span);
                if (!trim(spec).empty())
                    result.push_back(Requirement::parse(section, spec, item->span));
            }
        }
        return result;
    }

    /// The staging output that `node` inherits, or null.
    const Staging* inherited(const YamlNode& node) const {
        const YamlNode& inherit = node["inherit"];
        const YamlNode& from = inherit.is_mapping() ? inherit["from"] : inherit;
        // Every output inherits a `cache`, the older form of a staging output.
        if (from.is_null()) return staged_.contains("") ? &staged_.at("") : nullptr;
        const std::string name = evaluator_.text(from);
        if (const auto found = staged_.find(name); found != staged_.end()) return &found->second;
        throw invalid("invalid-recipe", from.span,
                      fmt::format("there is no staging output called {}", name),
                      "name an output that has a `staging` section");
    }

    /// An output's own setting, or else the top level's.
    const YamlNode& build_setting(const YamlNode& node, std::string_view key) const {
        const YamlNode& own = node["build"][key];
        // An older rattler-build gives these two to no output that inherits a staging output.
        const bool is_withheld = !target_.inputs.profile->counts_staging_keys &&
                                 is_one_of(key, {"number", "string"}) && !node["inherit"].is_null();
        return own.is_null() && !is_withheld ? root_["build"][key] : own;
    }

    void read_identity(const YamlNode& node, Build& build) const {
        const YamlNode& package = node["package"];
        const YamlNode& version =
            package["version"].is_null() ? root_["recipe"]["version"] : package["version"];
        build.output = to_lower(evaluator_.text(package["name"]));
        build.version = evaluator_.text(version);
        if (build.output.empty() || !Version::parse(replace_all(build.version, "-", "_"))) {
            throw invalid("invalid-recipe", version.is_null() ? node.span : version.span,
                          "this package needs a name and a valid version",
                          "set both in its `package` section");
        }
    }

    /// The build string is rendered last, when these two have values and ignored keys have none.
    std::string build_string(const YamlNode& node, std::string_view hash, std::int64_t number) {
        const YamlNode& text = build_setting(node, "string");
        if (!has_text(text.text, "${{")) return text.text;
        V1Names names = names_;
        names.define("hash", hash);
        names.define("build_number", number);
        for (const YamlNode* ignored :
             evaluator_.items(build_setting(node, "variant")["ignore_keys"])) {
            if (!names.defines(ignored->text))
                names.define(ignored->text, Value::Undefined{ignored->text});
        }
        return V1Evaluator(source_, names).text(text);
    }

    bool is_true(const YamlNode& node) const { return to_lower(evaluator_.text(node)) == "true"; }

    void read_plan(const YamlNode& node, V1Details& details) const {
        details.is_python_independent =
            is_true(build_setting(node, "python")["version_independent"]);
        details.merges_build_and_host = is_true(build_setting(node, "merge_build_and_host_envs"));
        const YamlNode& priority = build_setting(node, "variant")["down_prioritize_variant"];
        details.features = std::abs(parse_integer(evaluator_.text(priority)).value_or(0));
        const Staging* staged = inherited(node);
        if (staged == nullptr) return;
        V1Details staging{.name = (*staged->node)["staging"]["name"].span};
        staging.read_requirements(evaluator_, (*staged->node)["requirements"]);
        details.staging = std::make_shared<V1Details>(std::move(staging));
        details.staging_name = evaluator_.text((*staged->node)["staging"]["name"]);
        const YamlNode& exports = node["inherit"]["run_exports"];
        details.inherits_exports = exports.is_null() || is_true(exports);
    }

    void read_details(const YamlNode& node, V1Details& details) {
        details.name = node["package"]["name"].span;
        const YamlNode& number = build_setting(node, "number");
        const auto parsed = parse_integer(trim(evaluator_.text(number)));
        if (!parsed && !number.is_null()) {
            throw invalid("invalid-recipe", number.span, "the build number is no whole number",
                          "correct this line");
        }
        details.number = parsed.value_or(0);
        details.is_noarch_python = evaluator_.text(build_setting(node, "noarch")) == "python";
        if (const YamlNode& text = build_setting(node, "string"); text.is_scalar()) {
            constexpr std::string_view kSample = "0a1b2c3";
            details.string = trim(build_string(node, V1Details::kHash, details.number));
            details.string_span = text.span;
            details.reworks_hash = replace_all(details.string, V1Details::kHash, kSample) !=
                                   trim(build_string(node, kSample, details.number));
        }
        for (const YamlNode* key : evaluator_.items(build_setting(node, "variant")["ignore_keys"]))
            details.ignored_keys.push_back(normal_key(evaluator_.text(*key)));
        details.read_requirements(evaluator_, node["requirements"]);
        std::vector<const YamlNode*> tests;
        if (&node != &root_ && inherited(node) == nullptr) tests = evaluator_.items(root_["tests"]);
        append(tests, evaluator_.items(node["tests"]));
        details.read_tests(evaluator_, tests, target_.plans_builds);
        if (target_.plans_builds) read_plan(node, details);
    }

    V1Output read_output(const YamlNode& node) {
        names_.take_read();
        V1Output output;
        Build& build = output.build;
        const bool single = &node == &root_;
        read_identity(node, build);
        evaluator_.visit(root_["build"]);
        output.skip = evaluator_.holding_skip(root_["build"]["skip"]);
        output.recipe_skipped = output.skip != nullptr;
        if (!single) {
            evaluator_.visit(node["build"]);
            const YamlNode* own = evaluator_.holding_skip(node["build"]["skip"]);
            if (output.skip == nullptr) output.skip = own;
            // Only a recipe without outputs is evaluated in full when it is skipped.
            if (output.skip != nullptr) return output;
        }
        if (!target_.is_job()) build_string(node, "0000000", 0);
        const auto* staged = inherited(node);
        for (const std::string_view key : {"about", "source", "tests", "extra"}) {
            evaluator_.visit(node[key]);
            if (!single && (staged == nullptr || key == "about" || key == "extra"))
                evaluator_.visit(root_[key]);
        }
        evaluator_.visit(node["requirements"]);
        build.requirements = requirements_of(node);
        if (staged != nullptr)
            build.requirements.insert(build.requirements.end(), staged->requirements.begin(),
                                      staged->requirements.end());
        const std::string feedstock = evaluator_.text(root_["extra"]["feedstock-name"]);
        build.feedstock_name = feedstock.empty() ? "None" : feedstock;
        read_used_keys(node, staged, output);
        if (target_.is_job()) read_details(node, output.details);
        return output;
    }

    void read_used_keys(const YamlNode& node, const Staging* staged, V1Output& output) {
        const std::string noarch = evaluator_.text(build_setting(node, "noarch"));
        output.build.noarch = noarch == "python" || noarch == "generic";
        KeySet& used = output.build.used = names_.take_read();
        add_keys(used, shared_keys_);
        for (const Requirement& requirement : output.build.requirements) {
            if (requirement.section == Section::Run || !requirement.constraint.empty()) continue;
            const std::string key = normal_key(to_lower(requirement.name));
            if (names_.key(key) == nullptr)
                add_key(output.discovered, target_.space.spec().find(key));
            if (!names_.defines(key)) add_key(used, names_.key(key));
        }
        if (noarch == "python") remove_key(used, "python");
        if (staged != nullptr &&
            (target_.inputs.profile->counts_staging_keys || staged_.contains(""))) {
            add_keys(used, staged->read);
            for (const Requirement& requirement : staged->requirements) {
                if (requirement.constraint.empty() && !names_.defines(requirement.name))
                    add_key(used, names_.key(normal_key(requirement.name)));
            }
        }
        const YamlNode& variant = build_setting(node, "variant");
        for (const YamlNode* key : evaluator_.items(variant["use_keys"]))
            add_key(used, names_.key(normal_key(evaluator_.text(*key))));
        for (const YamlNode* key : evaluator_.items(variant["ignore_keys"]))
            remove_key(used, normal_key(evaluator_.text(*key)));
        if (output.build.noarch) remove_key(used, "target_platform");
    }

    const RecipeTarget& target_;
    const V1Source& source_;
    const YamlNode& root_;
    V1Names names_;
    V1Evaluator evaluator_;
    KeySet shared_keys_;
    std::map<std::string, Staging> staged_;
};

}  // namespace

std::vector<V1Output> evaluate_outputs(const RecipeTarget& target, const V1Source& source,
                                       const Variant& variant, const KeySet& visible) {
    const SourceFile& file = *target.inputs.recipe;
    WorkMeter::spend(file.text().size() / WorkMeter::kBytesPerStep, {&file});
    const Budget budget;
    return OutputReader(target, source, variant, visible).read();
}

KeySet keys_always_used(const RecipeTarget& target) {
    KeySet keys;
    const auto add = [&](std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) add_key(keys, target.space.spec().find(name));
    };
    add({"target_platform", "channel_targets", "channel_sources"});
    // The rest are variables of the build environment, which a variant key may set.
    add({"CPU_COUNT", "LANG", "LC_ALL", "SHLIB_EXT", "HOME", "USER", "SHELL", "TERM", "BUILD"});
    const std::string& os = target.platform.os;
    if (os == "linux" || os == "osx")
        add({"PATH", "CMAKE_GENERATOR", "PKG_CONFIG_PATH", "SSL_CERT_FILE"});
    if (os == "osx") add({"MACOSX_DEPLOYMENT_TARGET", "OSX_ARCH"});
    if (os == "linux") add({"LD_RUN_PATH"});
    if (os == "win") add({"INCLUDE", "LIB", "SCRIPTS"});
    return keys;
}

}  // namespace varsolve
