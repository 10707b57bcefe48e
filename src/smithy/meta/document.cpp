#include "smithy/meta/document.hpp"

#include "base/work_meter.hpp"
#include "smithy/meta/package.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/template.hpp"
#include "syntax/template/unknowns.hpp"
#include "syntax/yaml/cache.hpp"

namespace varsolve {
namespace {

/// A recipe's templates, by the set of lines that survive its selectors.
class MetaTemplates {
public:
    explicit MetaTemplates(const SourceFile& file) : text_(file.attached<SelectedText>()) {}

    std::shared_ptr<const Template> get(const SelectedText::Outcome& outcome) {
        constexpr std::size_t kKept = 256;
        const std::lock_guard lock(mutex_);
        if (parsed_.size() > kKept) {
            parsed_.clear();
            tags_ = {};
        }
        auto& slot = parsed_[outcome];
        if (!slot)
            slot = std::make_shared<Template>(
                parse_template(text_.apply(outcome), Dialect::Jinja, &tags_));
        return slot;
    }

private:
    const SelectedText& text_;
    std::mutex mutex_;
    KnownTags tags_;
    std::map<SelectedText::Outcome, std::shared_ptr<const Template>> parsed_;
};

/// The settings that decide the matrix by their text.
void require_known_settings(const YamlNode& root) {
    root.visit([](const YamlNode& node) {
        for (const auto& [key, value] : node.pairs) {
            require_known(key->text, key->span);
            if (!is_one_of(key->text, {"skip", "noarch", "noarch_python", "force_use_keys",
                                       "force_ignore_keys"}))
                continue;
            for (const YamlNode* item : value->as_list()) require_known(item->text, item->span);
        }
    });
}

void read_rendered(MappedText text, const SelectorNames& selectors, const SourceFile& file,
                   MetaDocument& document) {
    WorkMeter::spend(text.lines.size() * WorkMeter::kStepsPerLine, {&file});
    apply_selectors(text, selectors, file);
    document.root = file.attached<YamlCache>().parse(text);
    if (document.root->span.file == nullptr || document.root->is_null()) {
        throw invalid("invalid-recipe", Span{&file, 1}, "the recipe is empty",
                      "it needs at least a `package` section with a name and a version");
    }
    if (Unknowns::any()) require_known_settings(*document.root);
    check_sections(*document.root);
    document.top = top_package(*document.root);
}

/// A build's last pass refuses an undefined name. One with a capital may be a variable of its
/// shell.
bool is_needed_by_build(std::string_view name) { return name == to_lower(name); }

MetaDocument render_selected(const RecipeTarget& target, const Variant& variant,
                             const SelectorNames& selectors, const SelectedText::Outcome& outcome,
                             const MetaDocument* before) {
    const SourceFile& file = *target.inputs.recipe;
    MetaDocument document{outcome};
    try {
        const auto parsed = file.attached<MetaTemplates>().get(document.outcome);
        const PackageIdentity earlier = before != nullptr ? before->identity() : PackageIdentity{};
        const MetaNames names(target, variant, selectors, earlier);
        const auto is_needed = target.is_job() ? is_needed_by_build : nullptr;
        read_rendered(render_template(*parsed, names, is_needed), selectors, file, document);
        if (before == nullptr || !names.identity_was_read()) return document;
        if (const PackageIdentity own = document.identity(); own != earlier) {
            read_rendered(render_template(*parsed, MetaNames(target, variant, selectors, own)),
                          selectors, file, document);
        }
    } catch (const EvalError& error) {
        const bool is_first = before == nullptr;
        Error located_error = located(
            error, {&file, 1}, "invalid-template", "the Jinja here",
            is_first && !error.name.empty()
                ? "conda-build reads the recipe once before it has the variants; give the name a "
                  "value for that pass, as in `name | default('')`"
                : "correct this line");
        using Kind = EvalError::Kind;
        if (is_first || (error.kind != Kind::Syntax && error.kind != Kind::Undefined))
            throw located_error;
        document.root = before->root;
        document.top = before->top;
        document.ignored = std::move(located_error);
    }
    return document;
}

}  // namespace

PackageIdentity MetaDocument::identity() const {
    const YamlNode& number = top.build("number");
    return {top.name, top.version, std::to_string(parse_integer(number.text).value_or(0))};
}

MetaDocument render_meta_yaml(const RecipeTarget& target, const Variant& variant,
                              const MetaDocument* before, RecentDocuments* recent) {
    const SourceFile& file = *target.inputs.recipe;
    WorkMeter::spend(file.lines().size(), {&file});
    const SelectorNames selectors(target.build_platform(), target.environment, target.space,
                                  variant);
    const SelectedText::Outcome outcome = file.attached<SelectedText>().evaluate(selectors);
    if (recent == nullptr || before == nullptr)
        return render_selected(target, variant, selectors, outcome, before);
    const PackageIdentity earlier = before->identity();
    for (const RecentDocuments::Known& known : recent->known) {
        if (known.document.outcome != outcome || known.earlier != earlier ||
            !VariantReads::hold_for(known.reads, target.space, variant))
            continue;
        WorkMeter::spend(known.steps, {&file});
        return known.document;
    }
    VariantReads reads(!target.is_job());
    // `selectors` has read this one already.
    target.space.value(variant, "target_platform");
    const std::size_t start = WorkMeter::total();
    MetaDocument document = render_selected(target, variant, selectors, outcome, before);
    if (document.ignored) return document;
    if (recent->known.size() == RecentDocuments::kKept) recent->known.pop_back();
    recent->known.push_front(
        {document, std::move(reads.values), earlier, WorkMeter::total() - start});
    return document;
}

MetaDocument first_pass(const RecipeTarget& target) {
    for (const char* name : {"recipe_append.yaml", "recipe_clobber.yaml"}) {
        const auto found = target.inputs.recipe_files.find(name);
        if (found == target.inputs.recipe_files.end()) continue;
        throw unsupported(Span{found->second.get(), 1},
                          fmt::format("varsolve does not apply {}", name));
    }
    if (target.inputs.is_bare()) return render_meta_yaml(target, {}, nullptr);
    VariantSpec defaults;
    defaults.lay_over(default_config(target.platform));
    const VariantSpace space(std::move(defaults));
    return render_meta_yaml({target.inputs, target.platform, target.environment, space}, {},
                            nullptr);
}

}  // namespace varsolve
