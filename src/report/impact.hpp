#pragma once

#include "compare/impact.hpp"
#include "report/document.hpp"

namespace varsolve {

/// The feedstocks that a migrator affects in one way.
struct ImpactGroup {
    FeedstockImpact::Kind kind = FeedstockImpact::Kind::Unaffected;
    std::string cause;
    Strings feedstocks;
    std::size_t added = 0;
    std::size_t lost = 0;
    std::size_t changed = 0;
    /// With --verbose, the text of each feedstock's changes.
    Strings changes;
    /// How many of them were not rendered, since the change cannot reach them.
    std::size_t unrendered = 0;
};

/// A group of one.
ImpactGroup group_of(const std::string& feedstock, const FeedstockImpact& impact);

/// A fleet's impacts, grouped by cause.
class ImpactGroups {
public:
    void add(const ImpactGroup& group);
    /// Broken ones first, and then the largest.
    std::vector<ImpactGroup> sorted() const;

private:
    std::map<std::pair<FeedstockImpact::Kind, std::string>, ImpactGroup> groups_;
};

/// "; 2 jobs added, 1 job lost", or nothing.
std::string job_counts(const ImpactGroup& group);
/// "5 feedstocks: 1 broken and 4 unaffected".
std::string groups_tally(const std::vector<ImpactGroup>& groups);
/// A sentence on the feedstocks that were not rendered; empty if there are none.
std::string unrendered_remark(const std::vector<ImpactGroup>& groups);
/// Each group but the unaffected, and the tally.
std::string groups_text(const std::vector<ImpactGroup>& groups, const Style& style);
/// [{"impact", "cause", "feedstocks", "added", "lost", "changed"}], without the unaffected.
Json groups_json(const std::vector<ImpactGroup>& groups);

/// One feedstock's part in a fleet's output.
Document feedstock_impact_document(FeedstockImpact impact);

/// The migrator's own findings and verdict, the groups, and any `changes` of a single feedstock.
Document impact_document(const SourceFile& migrator, const MigratorReview& review,
                         std::vector<ImpactGroup> groups, std::vector<JobChange> changes = {},
                         bool verbose = false);

}  // namespace varsolve
