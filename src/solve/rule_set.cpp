#include "solve/rule_set.hpp"

#include "base/embedded.hpp"
#include "solve/rule_book.hpp"

namespace varsolve {
namespace {

std::shared_ptr<const RuleBook> builtin_book() {
    static const auto builtin = [] {
        auto book = std::make_shared<RuleBook>();
        book->apply(embedded_file("rules.yaml"));
        for (CompatibilityRule& rule : book->rules) rule.builtin = true;
        book->list_keys();
        return book;
    }();
    return builtin;
}

std::shared_ptr<const RuleBook> changed_book(RuleBook book, const std::vector<FilePtr>& files) {
    for (const FilePtr& file : files) book.apply(file);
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

std::optional<LastSupported> RuleSet::last_supported(std::string_view package,
                                                     std::string_view provider,
                                                     const Version& cuda) const {
    const auto found = book_->find_limit(package, provider, cuda);
    if (!found || found->limit->dropped_in) return std::nullopt;
    return LastSupported{found->limit->version, found->rule->name, found->rule->reason};
}

}  // namespace varsolve
