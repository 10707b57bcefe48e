#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/source_file.hpp"
#include "base/text.hpp"
#include "spec/version.hpp"

namespace varsolve {

struct RuleBook;

/// The provider whose limits apply to a recipe's requirements.
inline constexpr std::string_view kCondaProvider = "conda";

/// The last version of a package that supports a CUDA.
struct LastSupported {
    Version version;
    std::string rule;
    std::string reason;
};

/// Compatibility rules, and the facts that they read from variant keys. It never changes, copies
/// are cheap, and threads may share it. docs/rules-format.md describes the files.
class RuleSet {
public:
    /// The built-in rules, changed by each file in turn. Throws Error for a bad file.
    explicit RuleSet(const std::vector<FilePtr>& files = {});

    /// The same without the built-in rules. The built-in facts stay.
    static RuleSet without_builtin(const std::vector<FilePtr>& files = {});

    /// Of a package as `provider` ("conda", "apt") names it. None if no rule knows it.
    std::optional<LastSupported> last_supported(std::string_view package, std::string_view provider,
                                                const Version& cuda) const;

    const RuleBook& book() const { return *book_; }

private:
    explicit RuleSet(std::shared_ptr<const RuleBook> book) : book_(std::move(book)) {}

    std::shared_ptr<const RuleBook> book_;
};

}  // namespace varsolve
