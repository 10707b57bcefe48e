#pragma once

#include <memory>

#include "smithy/variants/variant_space.hpp"

namespace varsolve {

struct Requirement {
    enum class Section { Build, Host, Run };
    static constexpr std::pair<Section, std::string_view> kSections[] = {
        {Section::Build, "build"}, {Section::Host, "host"}, {Section::Run, "run"}};

    Section section;
    std::string name;
    /// The version and build that the recipe writes after the name. When this is empty, a build or
    /// host requirement takes the variant key of the same name.
    std::string constraint;
    /// Of the name, and of the constraint.
    Span span;
    Span constraint_span;
    /// Of `CHANNEL::NAME`. Of a URL only the last part is kept, since the rest may hold a token.
    std::string channel;

    static Requirement parse(Section section, std::string_view text, Span span);
    /// The variant key that would pin it.
    std::string key() const { return key_of_package(name); }
};

/// Entries of the variant spec, sorted by key.
using KeySet = std::vector<const Entry*>;

/// A null entry adds nothing.
void add_key(KeySet& keys, const Entry* entry);
void add_keys(KeySet& keys, const KeySet& more);
bool has_key(const KeySet& keys, std::string_view key);
void remove_key(KeySet& keys, std::string_view key);

/// One output of the recipe, for one variant.
struct Build {
    std::string output;
    std::string version;
    /// extra/feedstock-name, or the name that conda-smithy takes instead.
    std::string feedstock_name;
    bool noarch = false;
    /// The variant that it was evaluated with.
    Variant variant;
    /// All the variants that conda-smithy takes it to stand for.
    VariantBox box;
    KeySet used;
    /// The keys that it and the recipe's top level use between them.
    KeySet used_with_top;
    /// The keys that it would spread over CI jobs, if every other build agreed.
    KeySet job_keys;
    std::vector<Requirement> requirements;

    bool uses(std::string_view key) const { return has_key(used, key); }
};

/// A variant that a skip took, from the whole recipe or from one output.
struct SkippedVariant {
    Span skip;
    /// It stands for every row of an axis that it does not list.
    Variant variant;
};

/// What a recipe makes of one platform's variants.
struct RecipeBuilds {
    std::vector<Build> builds;
    /// What the skips took away, and the lines of meta.yaml that no variant selects.
    Decisions decisions;
    std::size_t skipped_variants = 0;
    std::vector<SkippedVariant> skipped;
    /// The keys that the recipe was being read over when a skip held.
    KeySet skip_keys;
    /// Whether a lone key that a build does not use has only its first value, as in recipe.yaml.
    bool unused_keys_collapse = false;
    /// Whether `numpy x.x` adds numpy to pin_run_as_build.
    bool pins_numpy = false;
    /// Warnings about choices that conda-smithy leaves to chance.
    std::vector<Finding> warnings;
    /// Places in `decisions`, by the skip's line and the value.
    std::map<std::tuple<int, const Entry*, std::size_t>, std::size_t> skip_places;

    /// Counts a variant against the skip that takes it, and against each of its values. `looped`
    /// are the keys that the recipe is being read over.
    void record_skip(Span skip, const VariantSpace& space, const Variant& variant,
                     const KeySet& looped);
    /// A decision for each skip that took a variant, in the order in which they first held.
    Decisions skips() const;
};

}  // namespace varsolve
