#include "smithy/recipe/skip_log.hpp"

namespace varsolve {

void SkipLog::record(Span skip, const Variant& variant, const KeySet& looped) {
    count({Decision::Cause::Skipped, {}, skip});
    std::vector<Axis> axes;
    for (const Entry* entry : looped) add_once(axes, space_.axis_of(*entry));
    for (const Axis axis : axes) {
        for (const Entry* entry : space_.columns(axis))
            count(Decision::about(*entry, variant.row(axis), Decision::Cause::Skipped, skip));
    }
    add_keys(recipe_.skip_keys, looped);
    ++recipe_.skipped_variants;
}

void SkipLog::count(const Decision& decision) {
    Decisions& decisions = recipe_.decisions;
    const auto [place, added] = places_.try_emplace(
        {decision.decided.line, decision.entry, decision.position}, decisions.size());
    if (added) return decisions.push_back(decision);
    ++decisions[place->second].count;
}

}  // namespace varsolve
