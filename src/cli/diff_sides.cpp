#include "cli/diff_sides.hpp"

#include "base/error.hpp"
#include "feedstock/git.hpp"
#include "feedstock/locate.hpp"

namespace varsolve {
namespace {

struct RevisionRange {
    std::string base;
    /// None for the files on disk.
    std::optional<std::string> head;
    bool is_direct = false;
};

/// As for git, a side that is left out is HEAD.
RevisionRange revision_range(const std::string& named, bool direct) {
    const std::size_t dots = named.find("..");
    // A path that is mistyped is no range.
    if (dots == named.npos || has_text(named, "../")) return {named, std::nullopt, direct};
    const bool has_three = named.compare(dots, 3, "...") == 0;
    if (has_three && direct) throw bad_call("--direct and A...B exclude each other", "write A..B");
    const auto side = [](const std::string& text) { return text.empty() ? "HEAD" : text; };
    return {side(named.substr(0, dots)), side(named.substr(dots + (has_three ? 3 : 2))),
            !has_three};
}

/// The folder that a path stands for; none if it is to be read as a revision.
std::optional<std::string> base_folder(const std::string& named, bool bare) {
    // A pull request knows its base's hash, and could add a folder of that name.
    constexpr std::size_t kHashDigits = 40;
    if (named.size() >= kHashDigits && named.find_first_not_of("0123456789abcdef") == named.npos) {
        return std::nullopt;
    }
    std::error_code ignored;
    const bool is_folder = fs::is_directory(named, ignored);
    // An empty folder is a base without jobs, even if it is inside the feedstock.
    if (is_folder && !looks_like_feedstock(named)) return named;
    const FeedstockPlace place = locate_feedstock(named, bare);
    if (is_folder || !place.recipe_name.empty()) return place.root;
    return std::nullopt;
}

}  // namespace

DiffSides diff_sides(const std::string& named, const std::string& folder, bool direct, bool bare) {
    DiffSides sides{.head = std::make_unique<DiskTree>(folder), .base_name = named};
    if (const auto other = base_folder(named, bare)) {
        sides.base = std::make_unique<DiskTree>(*other);
        return sides;
    }
    const RevisionRange range = revision_range(named, direct);
    sides.base = git_tree(folder, range.base);
    sides.base_name = range.base;
    if (range.head) sides.head = git_tree(folder, *range.head);
    if (range.is_direct) return sides;

    const std::string head = range.head.value_or("HEAD");
    const auto shared = merge_base(folder, range.base, head);
    if (!shared) {
        sides.warning = Finding{
            .rule = "no-merge-base",
            .severity = Severity::Warning,
            .message = fmt::format("{} and {} share no commit in this checkout, so they are "
                                   "compared directly",
                                   range.base, head),
            .notes = {"what the base has gained since the branch left it shows as undone",
                      "in a shallow clone, `git fetch --unshallow` brings the merge base"},
            .feedstock = folder};
    } else if (shared != git_answer(folder, {"rev-parse", "--verify", "--end-of-options",
                                             range.base + "^{commit}"})) {
        sides.base = git_tree(folder, *shared);
        sides.base_name = "the merge base with " + range.base;
    }
    return sides;
}

}  // namespace varsolve
