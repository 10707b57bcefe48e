#pragma once

#include "lint/linter.hpp"

namespace varsolve {

/// A variant key that neither the pinning, the recipe nor a job knows.
struct UnheardKey {
    std::string key;
    Span span;
    /// Empty for a member of `zip_keys` that no file defines.
    Strings values;
    /// The keys that would count, and that it may be a slip for.
    Strings meant;
    Strings platforms;
};

/// Those of the feedstock's configs and of the migrators that apply. Ask with Linter::shared.
struct UnheardKeys {
    explicit UnheardKeys(const Linter& linter);

    std::vector<UnheardKey> keys;
};

}  // namespace varsolve
