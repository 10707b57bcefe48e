#pragma once

#include "smithy/meta/document.hpp"
#include "smithy/packages/build_plan.hpp"
#include "smithy/recipe/recipe.hpp"

namespace varsolve {

/// Gives the package every list of specs that its part of meta.yaml has, with no pin applied.
void read_meta_requirements(const MetaDocument& document, const MetaPackage& source,
                            OutputPackage& package);

/// Also gives the package the test requirements that conda-build adds by itself.
BuildPlan plan_meta_build(const RecipeTarget& target, const MetaDocument& document,
                          const MetaPackage& source, MetaNaming naming, OutputPackage& package);

}  // namespace varsolve
