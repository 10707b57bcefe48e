#include "rerender/closing.hpp"

#include "rerender/fold.hpp"

namespace varsolve {

Closing::Closing(const FilePtr& migrator, const Inputs& options) {
    const FilePtr& config = options.pinning->config;
    std::vector<FilePtr> files = options.pinning->migrators;
    files.push_back(config);
    const BuildSettings settings = all_build_settings(options, files);
    const FileChange fold = fold_migrator(config, migrator, settings);
    if (fold.after->bytes() != config->bytes()) changes.push_back(fold);
    changes.push_back({migrator, nullptr});
    pinning = options.with(changes).pinning;
    doubt = line_never_compared({config, {migrator}}, settings);

    const auto keep_if_any = [&](std::string_view beside, PinComparison comparison) {
        if (!comparison.changes.empty() || !comparison.failures.empty())
            losses.push_back({std::string(beside), std::move(comparison)});
    };
    PinComparison untaken = compare_pins({config}, {pinning->config}, settings);
    pins = std::move(untaken.changes);
    PinComparison taken =
        compare_pins({config, {migrator}}, {pinning->config}, settings, {}, RowOrder::Ignored);
    if (taken.failures.empty()) taken.failures = std::move(untaken.failures);
    keep_if_any("", std::move(taken));
    std::set<std::string> usual;
    for (const BuildSetting& setting : settings) {
        if (setting.is_usual) usual.insert(setting.platform.str());
    }
    platforms = usual.size();
    if (!losses.empty()) return;
    // The folded values now come before those of an older migrator, and not after them.
    for (const FilePtr& other : pinning->migrators) {
        ++others;
        keep_if_any(other->name(),
                    compare_pins({config, {migrator, other}}, {pinning->config, {other}}, settings,
                                 {}, RowOrder::Ignored));
    }
}

}  // namespace varsolve
