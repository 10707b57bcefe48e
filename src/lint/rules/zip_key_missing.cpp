#include "lint/rule.hpp"

namespace varsolve::rules::zip_key_missing {

extern const Rule rule{.name = "zip-key-missing",
                       .summary = "zip_keys names a key that has no value on this platform.",
                       .page = R"(
conda-smithy fails. For example, the key's values have `# [linux]`, and its line under `zip_keys`
has no selector. Give both the same selector.)"};

}  // namespace varsolve::rules::zip_key_missing
