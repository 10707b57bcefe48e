#include "lint/migrators.hpp"

namespace varsolve {
namespace {

bool has_release(const Cells& cells, std::string_view value) {
    return std::ranges::any_of(cells,
                               [&](const Cell& cell) { return is_same_release(cell.text, value); });
}

bool is_ahead_of(const Cells& current, const std::string& value) {
    return is_version(value) && std::ranges::all_of(current, [&](const Cell& cell) {
               return (!is_version(cell.text) || is_lower_version(cell.text, value)) &&
                      !value.starts_with(cell.text + ".");
           });
}

}  // namespace

UnmetRequests::UnmetRequests(const RenderedPlatform& platform, const MigratorChoice& choice) {
    const ConfigPtr copy = platform.matrix.config_on(platform.render, *choice.local);
    if (!copy || copy->migrator.does("key_remove")) return;
    const Stage* applied = platform.render.stage_of(choice.applied.get());
    std::set<std::string> done;
    for (const EntryPtr& entry : copy->entries) {
        keys.push_back(entry->key);
        // The pinning takes a migration's pre-release channel away once the release is out.
        if (!platform.uses(entry->key) || entry->key == "channel_sources") continue;
        const ZipTable table(*copy, platform.spec().zip_of(entry->key));
        const std::string key = platform.main_key_of(table);
        if (!done.insert(key).second) continue;
        const Cells current = ZipTable(platform.spec(), {key}).distinct(key);
        const ZipTable theirs = applied != nullptr ? ZipTable(*applied->file, {key}) : ZipTable();
        for (const Row& row : table.rows) {
            if (!row.contains(key)) continue;
            const std::string& value = row.text(key);
            if (has_release(current, value) || theirs.find(key, value) != nullptr) continue;
            // With the pinning past it, only a copy that the pinning still has open can matter.
            const bool ahead = is_ahead_of(current, value);
            const auto wanted = ahead || choice.global ? platform.want(row, key) : std::nullopt;
            if (!wanted) continue;
            builds.push_back(*wanted);
            is_ahead = is_ahead || ahead;
        }
    }
}

Fault& UnmetRequests::report(const RenderedPlatform& platform, std::string_view cause) const {
    const WantedBuild& first = builds[0];
    WantedBuilds named = builds;
    std::erase_if(named, [&](const WantedBuild& each) { return each.main_key != first.main_key; });
    Fault& fault = platform.report(
        "", {first.cell().span, "asked for here"},
        fmt::format("{} {} {} will not be built", cause, first.main_key, values_in_words(named)));
    fault.keys = keys;
    fault.wanted = builds;
    return fault;
}

}  // namespace varsolve
