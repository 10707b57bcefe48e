#pragma once

#include "smithy/packages/package.hpp"
#include "smithy/recipe/recipe.hpp"

/// The packages of one job, whose target has only the job's keys. Both readers throw Error where
/// the build tool would fail, and add each skip that holds to `skips`.
namespace varsolve {

struct MetaDocument;
struct RecentDocuments;

/// `first` is the recipe as it was read without any variant. `recent` may be null.
OutputPackages meta_yaml_packages(const RecipeTarget& target, const MetaDocument& first,
                                  RecentDocuments* recent, std::vector<Span>& skips);
OutputPackages recipe_yaml_packages(const RecipeTarget& target, std::vector<Span>& skips);

/// Notes which key a template has written into the requirement, as compiler() and `{{ key }}` do.
void trace_to_key(JobRequirement& requirement, const OutputPackage& package,
                  const RecipeTarget& target);

/// Why a pin that is not worked out stays open.
std::string open_pin(const PinCall& call);

}  // namespace varsolve
