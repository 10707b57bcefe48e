#include "lint/rule.hpp"

namespace varsolve::rules::extended_key_in_zip {

void check_platform(const RenderedPlatform& platform) {
    const Entry* extended = platform.spec().find("extend_keys");
    if (extended == nullptr) return;
    for (const Cell& key : extended->values) {
        const ZipGroup* group = platform.spec().group_of(key.text);
        if (group == nullptr || key.span.file == nullptr || !platform.uses(key.text)) continue;
        Fault& fault = platform.report(
            key.text, key.span,
            fmt::format("{} is in both extend_keys and zip_keys, so it does not follow its zip",
                        key.text));
        fault.culprits = {{find_cell(group->keys, key.text)->span, "zipped here"}};
        fault.notes = {"take it out of extend_keys"};
    }
}

extern const Rule rule{.name = "extended-key-in-zip",
                       .severity = Severity::Warning,
                       .summary = "A zipped key is also in extend_keys, which undoes the zip.",
                       .page = R"(
Every variant gets the whole list of an extended key. So with `zlib` in `extend_keys` and zipped with
`hdf5`, a job for the first `hdf5` can get the second `zlib`. Take the key out of `extend_keys`.)",
                       .check_platform = check_platform};

}  // namespace varsolve::rules::extended_key_in_zip
