#pragma once

#include "smithy/meta/document.hpp"
#include "smithy/meta/package.hpp"
#include "smithy/recipe/recipe.hpp"
#include "syntax/template/selectors.hpp"

namespace varsolve {

/// Which part of meta.yaml conda-build's _get_used_vars_meta_yaml_helper searches for keys.
struct TextPart {
    bool top_level = false;
    bool all_outputs = false;
    /// One output's block. extract_single_output_text pairs outputs and `- name:` lines in order.
    std::optional<std::size_t> output;

    auto operator<=>(const TextPart&) const = default;
};

struct TextKeys {
    KeySet all;
    /// Those in the part's first `requirements:` section.
    KeySet in_requirements;
    bool has_requirements = false;
    bool has_package_section = false;
};

/// meta.yaml as unrendered text, against one platform's keys.
class MetaText {
public:
    explicit MetaText(const RecipeTarget& target);

    const TextKeys& keys(const SelectedText::Outcome& outcome, const TextPart& part);
    /// The top-level `requirements:` section, as conda-build's extract_requirements_text cuts it.
    std::string top_requirements(const SelectedText::Outcome& outcome) const;
    /// Whether the text that conda-build's build_id searches has `string:` and `h{{ PKG_HASH }}`.
    /// That is an output's block, or else the top level down to its first section after `build`.
    bool asks_for_hash(const SelectedText::Outcome& outcome, const MetaPackage& package) const;

private:
    using Lines = std::vector<std::size_t>;
    struct Layout;

    /// The lines that one outcome keeps, or with none the lines as written.
    struct Parts {
        Lines top_level;
        Lines whole;
        std::vector<Lines> blocks;
    };
    struct PartsByOutcome;

    /// Of the top level, the whole file or one block.
    const Lines& lines_of(const TextPart& part, const Parts& parts) const;
    std::shared_ptr<const Parts> parts_of(const SelectedText::Outcome& outcome) const;
    TextKeys keys_of_lines(const SelectedText::Outcome& outcome, const TextPart& part);
    Lines requirement_lines(const Lines& lines) const;
    const KeySet& keys_in(std::size_t index, bool selected);

    const SourceFile& file_;
    const VariantSpec& spec_;
    const SelectedText& selected_;
    const Layout& layout_;
    /// Two for each line: its selector's, and its content's.
    std::vector<std::optional<KeySet>> line_keys_;
    std::map<TextPart, KeySet> selector_keys_;
    std::map<SelectedText::Outcome, std::map<TextPart, TextKeys>> part_keys_;
};

/// How much of the recipe counts as a package's.
enum class Reach {
    /// An output's own block. For the top-level package, the top level too.
    Own,
    /// The top level and its own block.
    WithTop,
    /// The whole file.
    Global,
};

/// The keys that conda-build's MetaData.get_used_vars takes the package to use.
KeySet used_keys(const RecipeTarget& target, MetaText& text, const SelectedText::Outcome& outcome,
                 const MetaPackage& package, Reach reach);

}  // namespace varsolve
