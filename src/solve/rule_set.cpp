#include "solve/rule_set.hpp"

#include "base/embedded.hpp"
#include "solve/rules_file.hpp"

namespace varsolve {
namespace {

std::shared_ptr<const RuleBook> builtin_book() {
    static const auto builtin = [] {
        auto book = std::make_shared<RuleBook>();
        apply_rules_file(*book, embedded_file("rules.yaml"));
        for (CompatibilityRule& rule : book->rules) rule.builtin = true;
        book->list_keys();
        return book;
    }();
    return builtin;
}

std::shared_ptr<const RuleBook> changed_book(RuleBook book, const std::vector<FilePtr>& files) {
    for (const FilePtr& file : files) apply_rules_file(book, file);
    book.list_keys();
    return std::make_shared<const RuleBook>(std::move(book));
}

}  // namespace

RuleSet::RuleSet(const std::vector<FilePtr>& files)
    : book_(files.empty() ? builtin_book() : changed_book(*builtin_book(), files)) {}

RuleSet RuleSet::without_builtin(const std::vector<FilePtr>& files) {
    RuleBook book = *builtin_book();
    book.drop_builtin_rules();
    return RuleSet(changed_book(std::move(book), files));
}

Strings RuleSet::names() const {
    Strings found;
    for (const CompatibilityRule& rule : book_->rules) found.push_back(rule.name);
    return found;
}

std::vector<LastSupported> RuleSet::limits(std::string_view package,
                                           std::string_view provider) const {
    std::vector<LastSupported> found;
    for (const CompatibilityRule& rule : book_->rules) {
        for (const VersionLimit& limit : rule.limits) {
            const auto in_force = book_->find_limit(package, provider, limit.cuda);
            if (!in_force || in_force->limit != &limit || limit.dropped_in) continue;
            found.push_back({limit.cuda, limit.version, rule.name, rule.reason, rule.source});
        }
    }
    std::ranges::stable_sort(found, std::less{}, &LastSupported::cuda);
    return found;
}

std::optional<LastSupported> RuleSet::last_supported(std::string_view package,
                                                     std::string_view provider,
                                                     const Version& cuda) const {
    const auto found = book_->find_limit(package, provider, cuda);
    if (!found || found->limit->dropped_in) return std::nullopt;
    const auto& [rule, limit] = *found;
    return LastSupported{limit->cuda, limit->version, rule->name, rule->reason, rule->source};
}

}  // namespace varsolve
