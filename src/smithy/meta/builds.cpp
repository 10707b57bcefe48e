#include <map>
#include <unordered_set>

#include "base/limits.hpp"
#include "smithy/meta/chance.hpp"
#include "smithy/meta/output_order.hpp"
#include "smithy/meta/package.hpp"
#include "smithy/meta/text.hpp"
#include "smithy/recipe/variant_finder.hpp"
#include "spec/version.hpp"

namespace varsolve {
namespace {

/// conda-build's distribute_variants offers a noarch recipe only the newest python; of two that
/// tie, this takes the first in text order.
VariantBox offered_variants(const VariantSpace& space, const MetaPackage& top) {
    const Entry* python = space.spec().find("python");
    if (python == nullptr || (!top.noarch && !top.build("noarch_python").truthy())) return {};
    const auto newest = std::ranges::max_element(python->values, [](const Cell& a, const Cell& b) {
        const auto left = Version::parse(first_word(a.text));
        const auto right = Version::parse(first_word(b.text));
        return left != right ? left < right : a.text > b.text;
    });
    const Axis axis = space.axis_of(*python);
    Positions rows = space.rows({}, axis);
    std::erase_if(rows,
                  [&](Position row) { return !has_text(newest->text, python->values[row].text); });
    return {{{axis, rows}}};
}

/// conda-build's numpy_xx and uses_numpy_pin_compatible_without_xx.
bool pins_numpy_exactly(std::string requirements) {
    std::erase(requirements, ' ');
    std::ranges::replace(requirements, '"', '\'');
    return std::ranges::any_of(split_lines(requirements), [](std::string_view line) {
        return has_text(line, "numpyx.x") ||
               (has_text(line, "pin_compatible('numpy") && has_text(line, "max_pin='x.x'"));
    });
}

/// Whether nothing but its own selector decides that this line counts, and what it says.
bool is_free_of_jinja(Span line) {
    int depth = 0;
    for (int number = 1; number <= line.line; ++number) {
        const std::string_view text = line.file->line(number);
        for (std::size_t at = 0; (at = text.find("{%", at)) != text.npos; at += 2) {
            const std::string_view tag =
                text.substr(std::min(text.find_first_not_of("{%-+ ", at), text.size()));
            if (!tag.starts_with("set") && !tag.starts_with("el"))
                depth += tag.starts_with("end") ? -1 : 1;
        }
    }
    return depth == 0 && !has_text(line.file->line(line.line), "{");
}

/// conda-build takes a skipped top level for final, and then recurses without end on any output
/// that has another name. If it meets the skipped variant first, it drops all the others instead.
Error skip_above_outputs(const MetaDocument& document) {
    const Span skip = document.top.build("skip").span;
    const std::string_view selector = selector_of(skip);
    return invalid(
        "invalid-recipe", skip,
        fmt::format("the top-level skip{} in meta.yaml depends on a key that only the outputs use, "
                    "so conda-smithy fails, or skips every build",
                    selector.empty() ? "" : fmt::format(" `{}`", selector)),
        "move the skip into the outputs that use the key, or require the key in a top-level host");
}

/// conda-build's two loops: distribute_variants over the keys of the top level, and inside each of
/// those variants get_output_metadata_set over the keys of the whole file.
class MetaLoops {
public:
    explicit MetaLoops(const RecipeTarget& target)
        : target_(target),
          first_(first_pass(target)),
          text_(target),
          finder_(target.space, offered_variants(target.space, first_.top)) {
        check_identity(first_.top);
    }

    RecipeBuilds run() {
        const Variant first = target_.space.expand(finder_.offered(), {}).front();
        const SelectorNames names(target_.platform, target_.environment, target_.space, first);
        const auto outcome = target_.inputs.recipe->attached<SelectedText>().evaluate(names);
        top_keys_ = used_keys(target_, text_, outcome, first_.top, Reach::Own);
        for (const Variant& variant :
             target_.space.expand(finder_.offered(), finder_.varying(top_keys_)))
            add_top_variant(variant);
        record_false_selectors(*target_.inputs.recipe, ever_true_, result_.decisions);
        warn_of_python_tie();
        warn_of_unlooped_keys();
        return std::move(result_);
    }

private:
    struct TopVariant {
        Variant variant;
        MetaDocument document;
        KeySet used;
    };

    MetaDocument render(const Variant& variant, const MetaDocument& before) {
        if (readings_.size() > 2 * RecentDocuments::kKept) readings_.clear();
        if (++renders_ > 2 * limits::kVariants) {
            throw past_limit(first_.top.span,
                             fmt::format("{} passes the limit of {} variants",
                                         target_.inputs.recipe->path(), limits::kVariants));
        }
        MetaDocument document = render_meta_yaml(target_, variant, &before, &recent_);
        ever_true_.resize(document.outcome.size(), '0');
        std::ranges::transform(ever_true_, document.outcome, ever_true_.begin(), std::ranges::max);
        if (document.ignored) {
            Finding warning = document.ignored->finding();
            warning.severity = Severity::Warning;
            warning.notes = {
                "conda-smithy passes over this error, and uses the recipe as it read "
                "it without the variants"};
            merge_finding(result_.warnings, std::move(warning));
        }
        return document;
    }

    /// What has been worked out from one document, which many variants may share.
    struct Reading {
        std::optional<std::vector<MetaPackage>> packages;
        std::optional<std::string> shape;
        /// By the package's entry under `outputs`.
        std::map<std::pair<const YamlNode*, Reach>, KeySet> keys;
    };

    Reading& reading_of(const MetaDocument& document) {
        return readings_[{document.root, document.outcome}];
    }

    KeySet keys_of(const MetaDocument& document, const MetaPackage& package, Reach reach) {
        auto& known = reading_of(document).keys;
        const std::pair question(package.node, reach);
        if (const auto found = known.find(question); found != known.end()) return found->second;
        return known[question] = used_keys(target_, text_, document.outcome, package, reach);
    }

    const std::vector<MetaPackage>& packages_of(const MetaDocument& document) {
        auto& packages = reading_of(document).packages;
        if (!packages) {
            const bool pins = has_text(text_.top_requirements(document.outcome), "pin_subpackage(");
            packages = output_packages(*document.root, pins);
        }
        return *packages;
    }

    std::string shape_of(const MetaDocument& document) {
        auto& shape = reading_of(document).shape;
        if (!shape) shape = job_shape(target_, text_, document);
        return *shape;
    }

    void check_string(const MetaDocument& document, const MetaPackage& package) const {
        check_build_string(package, [&] { return text_.asks_for_hash(document.outcome, package); });
    }

    void warn_of_chance(Span where, std::string message, std::string advice) {
        merge_finding(result_.warnings, {.rule = "hash-dependent-result",
                                         .severity = Severity::Warning,
                                         .message = std::move(message),
                                         .where = where,
                                         .notes = {std::move(advice)}});
    }

    void warn_of_skip(Span skip) {
        warn_of_chance(
            skip,
            "this skip depends on a key that the top level does not use, so conda-smithy "
            "may by chance skip every build; varsolve keeps them",
            "move the skip into the outputs that use the key, or require the key in host");
        add_key(left_to_chance_, target_.space.spec().find("python"));
    }

    void warn_of_python_tie() {
        if (finder_.offered().rows.empty()) return;
        const Entry& python = *target_.space.spec().find("python");
        const Cell& chosen = python.values[finder_.offered().rows[0].second.back()];
        const auto ties = [&](const Cell& other) {
            return other.text != chosen.text && first_word(other.text) == first_word(chosen.text);
        };
        const auto uses_python = [](const Build& build) { return build.uses("python"); };
        if (std::ranges::none_of(python.values, ties) ||
            std::ranges::none_of(result_.builds, uses_python))
            return;
        warn_of_chance(first_.top.build("noarch").span,
                       fmt::format("conda-smithy picks by chance among the builds of the newest "
                                   "python for this noarch recipe; varsolve takes {}",
                                   chosen.text),
                       "require `python {{ python_min }}` in host, so that the key is not used");
    }

    /// A key can name the jobs although conda-build does not loop over it: one that only the
    /// outputs' scripts name, or only the top level's `run`.
    void warn_of_unlooped_keys() {
        if (result_.builds.empty()) return;
        for (const Entry* entry : result_.builds[0].job_keys) {
            const auto names_job = [&](const Build& build) {
                return contains(build.job_keys, entry);
            };
            const auto shares_axis = [&](const Entry* other) {
                return target_.space.axis_of(*other) == target_.space.axis_of(*entry);
            };
            if (std::ranges::any_of(looped_, shares_axis) ||
                !std::ranges::all_of(result_.builds, names_job))
                continue;
            warn_of_chance(entry->span,
                           fmt::format("no output loops over {}, so conda-smithy builds one of its "
                                       "values, by chance; varsolve takes {}",
                                       entry->key,
                                       target_.space.value(result_.builds[0].variant, *entry).text),
                           fmt::format("use it in meta.yaml too, as `{{{{ {} }}}}` in a "
                                       "requirement or the build string",
                                       entry->key));
        }
    }

    /// Reads the recipe at the other values of each key that it reads but does not loop over.
    void warn_of_indirect_reads(const Variant& variant, const MetaDocument& document,
                                const VariantBox& box, const KeySet& looped) {
        const SourceFile& recipe = *target_.inputs.recipe;
        for (const auto& [key, lines] : recipe.attached<IndirectReads>().lines_by_key) {
            const Entry* entry = target_.space.spec().find(key);
            if (entry == nullptr || contains(left_to_chance_, entry)) continue;
            const Axis axis = target_.space.axis_of(*entry);
            if (std::ranges::any_of(looped, [&](const Entry* other) {
                    return target_.space.axis_of(*other) == axis;
                }))
                continue;
            const std::string shape = shape_of(document);
            Variant other = variant;
            for (const Position row : target_.space.rows(box, axis)) {
                if (row == variant.row(axis)) continue;
                other.set(axis, row);
                MetaDocument read = document;
                if (shape_at(other, read) == shape) continue;
                const Span where = deciding_line(recipe, key, document, read);
                warn_of_chance(
                    where,
                    fmt::format("the job files depend on `{}`, but the recipe does not use {}, so "
                                "conda-smithy reads it at one value, by chance; varsolve takes {}",
                                where.text(), key, target_.space.value(variant, *entry).text),
                    fmt::format("require {} in host, or make this line the same for every {}",
                                replace_all(key, "_", "-"), key));
                add_key(left_to_chance_, entry);
                break;
            }
        }
    }

    /// Renders `document` again for a variant that is no part of the matrix. A fault there is one
    /// more way to differ, and not a failure of the render.
    std::optional<std::string> shape_at(const Variant& variant, MetaDocument& document) {
        try {
            document = render_meta_yaml(target_, variant, &document, &recent_);
            return shape_of(document);
        } catch (const Error& error) {
            if (error.exit() != Exit::Failed) throw;
            return std::nullopt;
        }
    }

    /// The top level's skip is read at one arbitrary value of each key that it does not loop over,
    /// python too when only `py` names it. Where that decides, this takes a value that is not
    /// skipped.
    void prefer_unskipped(TopVariant& top, const KeySet& global) {
        const VariantBox own =
            finder_.agreeing(top.variant, top_keys_, VariantFinder::Match::Equal);
        KeySet others = global;
        add_key(others, target_.space.spec().find("python"));
        others = finder_.varying(others);
        std::erase_if(others, [&](const Entry* entry) { return contains(top_keys_, entry); });
        if (others.empty()) return;
        const Span skip = top.document.top.build("skip").span;
        const bool is_plain = skip.file != nullptr && is_free_of_jinja(skip);
        const auto& text = target_.inputs.recipe->attached<SelectedText>();
        for (const Variant& variant : target_.space.expand(own, others)) {
            const SelectorNames names(target_.platform, target_.environment, target_.space,
                                      variant);
            if (is_plain && text.keeps(text.evaluate(names), skip.line - 1)) continue;
            MetaDocument document = render(variant, first_);
            if (document.top.skipped()) continue;
            warn_of_skip(skip);
            top.variant = variant;
            top.document = std::move(document);
            return;
        }
    }

    void add_top_variant(const Variant& variant) {
        TopVariant top{variant, render(variant, first_)};
        check_identity(top.document.top);
        check_string(top.document, top.document.top);
        const KeySet global = keys_of(top.document, top.document.top, Reach::Global);
        if (top.document.top.skipped()) prefer_unskipped(top, global);
        const MetaPackage& package = top.document.top;
        if (package.skipped()) {
            result_.record_skip(package.build("skip").span, target_.space, variant, global);
            return;
        }
        top.used = keys_of(top.document, package, Reach::Own);
        const std::string identity = fmt::format(
            "{}-{}-{}-{}-{}", package.name, package.version, package.build("string").text,
            package.build("number").text, finder_.signature(top.variant, top.used));
        if (seen_.insert(identity).second) add_outputs(top);
    }

    /// Whether the top level's loop cannot tell the two apart.
    bool shares_top_rows(const Variant& one, const Variant& other) {
        return std::ranges::all_of(finder_.varying(top_keys_), [&](const Entry* entry) {
            const Axis axis = target_.space.axis_of(*entry);
            return one.row(axis) == other.row(axis);
        });
    }

    void add_outputs(const TopVariant& top) {
        const KeySet global = keys_of(top.document, top.document.top, Reach::Global);
        const KeySet looped = finder_.varying(global);
        add_keys(looped_, top_keys_);
        const VariantBox box = finder_.agreeing(top.variant, top_keys_, VariantFinder::Match::Part);
        const std::string requirements = text_.top_requirements(top.document.outcome);
        result_.pins_numpy = result_.pins_numpy || pins_numpy_exactly(requirements);
        std::unordered_set<std::string> seen;
        OutputOrder order;
        for (const Variant& variant : target_.space.expand(box, looped)) {
            const bool same = std::ranges::all_of(variant.rows, [&](const auto& pair) {
                return top.variant.row(pair.first) == pair.second;
            });
            const MetaDocument document = same ? top.document : render(variant, top.document);
            if (document.top.skipped() && shares_top_rows(variant, top.variant)) {
                if (!document.top.is_alone && !document.top.output)
                    throw skip_above_outputs(document);
                warn_of_skip(document.top.build("skip").span);
            }
            warn_of_indirect_reads(variant, document, box, looped);
            for (const MetaPackage& package : packages_of(document)) {
                // conda-build remembers used keys by name and variant, so an output that shares the
                // top level's name gets the keys that were found before the two were merged.
                KeySet used =
                    same && package.top_level ? top.used : keys_of(document, package, Reach::Own);
                if (package.skipped()) {
                    result_.record_skip(package.build("skip").span, target_.space, variant, global);
                } else if (seen.insert(package.name + " " + finder_.signature(variant, used))
                               .second) {
                    for (const Entry* entry : used) {
                        if (contains(looped, entry)) add_key(looped_, entry);
                    }
                    add_build(document, package, {.variant = variant, .box = box, .used = used});
                    order.add(package);
                }
            }
        }
        order.check();
    }

    void add_build(const MetaDocument& document, const MetaPackage& package, Build build) {
        check_built_package(package);
        // conda-build fills the gaps of a bare recipe from its git source, or from the shell.
        if (!target_.inputs.is_bare()) check_versions(package);
        check_string(document, package);
        const YamlNode& feedstock = (*document.root)["extra"]["feedstock-name"];
        build.output = package.name;
        build.version = package.version;
        build.feedstock_name = feedstock.truthy() ? feedstock.text : package.name;
        build.noarch = package.noarch;
        build.used_with_top = keys_of(document, package, Reach::WithTop);
        build.job_keys = finder_.varying(build.used_with_top);
        build.requirements = package.requirements;
        result_.builds.push_back(std::move(build));
    }

    const RecipeTarget& target_;
    const MetaDocument first_;
    MetaText text_;
    RecentDocuments recent_;
    std::map<std::pair<YamlPtr, SelectedText::Outcome>, Reading> readings_;
    VariantFinder finder_;
    KeySet top_keys_;
    KeySet looped_;
    /// The keys that a warning has already named.
    KeySet left_to_chance_;
    std::unordered_set<std::string> seen_;
    std::size_t renders_ = 0;
    /// For each selector, whether any variant has met it.
    SelectedText::Outcome ever_true_;
    RecipeBuilds result_;
};

}  // namespace

RecipeBuilds meta_yaml_builds(const RecipeTarget& target) { return MetaLoops(target).run(); }

}  // namespace varsolve
