#include "smithy/jobs/collapse.hpp"

#include <set>

#include "base/error.hpp"
#include "spec/version.hpp"

namespace varsolve {
namespace {

constexpr std::string_view kStdlibKey = "c_stdlib_version";
constexpr std::string_view kTargetKey = "MACOSX_DEPLOYMENT_TARGET";
constexpr std::string_view kSdkKey = "MACOSX_SDK_VERSION";

bool cell_before(const Cell& left, const Cell& right) {
    if (left.type == Cell::Type::Integer && right.type == Cell::Type::Integer)
        return parse_integer(left.text) < parse_integer(right.text);
    return left.text < right.text;
}

bool row_before(const Cells& left, const Cells& right) {
    return std::ranges::lexicographical_compare(left, right, cell_before);
}

const Cell& higher_macos(const Cell& first, const Cell& second) {
    for (const Cell* cell : {&first, &second}) {
        if (cell->type == Cell::Type::Text && Version::parse(cell->text)) continue;
        throw invalid(
            "invalid-config", cell->span,
            fmt::format("a macOS version must be one version, as text, not `{}`", cell->text),
            "write it as, for example, \"11.0\"");
    }
    return Version::parse(first.text) < Version::parse(second.text) ? second : first;
}

class TableBuilder {
public:
    TableBuilder(const VariantSpace& space, const RecipeBuilds& recipe, const KeySet& keys)
        : space_(space), recipe_(recipe), keys_(keys) {
        const Entry* target = space.spec().find("target_platform");
        const auto is_macos = [](const Cell& cell) { return cell.text.starts_with("osx"); };
        if (target == nullptr || std::ranges::none_of(target->values, is_macos) ||
            space.spec().find(kStdlibKey) == nullptr)
            return;
        for (const std::string_view key : {kStdlibKey, kTargetKey, kSdkKey, {"target_platform"}}) {
            if (const Entry* entry = space.spec().find(key))
                add_once(macos_axes_, space.axis_of(*entry));
        }
    }

    std::vector<KeyTable> build() {
        for (const Entry* entry : keys_) {
            const Axis axis = space_.axis_of(*entry);
            if (space_.spec().is_extended(entry->key)) {
                for (const Cell& cell : entry->values) add_row({entry->key}, {cell});
            } else if (!contains(macos_axes_, axis) && done_.insert(axis).second) {
                for (const Position row : rows_in_use(axis))
                    add_axis_row(axis, {{{axis, row}}}, {});
            }
        }
        if (!macos_axes_.empty()) add_macos_rows();
        std::vector<KeyTable> tables;
        for (auto& [keys, rows] : rows_) tables.push_back({keys, {rows.begin(), rows.end()}});
        return tables;
    }

private:
    using Overrides = std::map<std::string_view, const Cell*>;

    bool takes_first_only(const Build& build, Axis axis) const {
        return recipe_.unused_keys_collapse && space_.spec().group_of(axis->key) == nullptr &&
               !contains(build.used, axis);
    }

    std::set<Position> rows_in_use(Axis axis) const {
        if (axis->values.size() == 1) return {0};
        std::set<Position> rows;
        for (const Build& build : recipe_.builds) {
            if (const Positions* listed = build.box.find(axis)) {
                rows.insert(listed->begin(), listed->end());
            } else if (takes_first_only(build, axis)) {
                rows.insert(0);
            } else {
                const Positions all = space_.rows({}, axis);
                return {all.begin(), all.end()};
            }
        }
        return rows;
    }

    void add_row(const Strings& keys, Cells row) {
        if (!keys.empty()) rows_.try_emplace(keys, row_before).first->second.insert(std::move(row));
    }

    void add_axis_row(Axis axis, const Variant& variant, const Overrides& overrides) {
        Strings keys;
        Cells row;
        for (const Entry* entry : space_.columns(axis)) {
            if (!contains(keys_, entry)) continue;
            const auto replaced = overrides.find(entry->key);
            keys.push_back(entry->key);
            row.push_back(replaced != overrides.end() ? *replaced->second
                                                      : space_.value(variant, *entry));
        }
        add_row(keys, std::move(row));
    }

    /// conda-smithy's _merge_deployment_target: the deployment target is the higher of
    /// c_stdlib_version and MACOSX_DEPLOYMENT_TARGET, and the SDK is no lower.
    Overrides macos_values(const Variant& variant) const {
        if (!space_.value(variant, "target_platform")->text.starts_with("osx")) return {};
        const Cell& stdlib = *space_.value(variant, kStdlibKey);
        const Cell* target = space_.value(variant, kTargetKey);
        const Cell* sdk = space_.value(variant, kSdkKey);
        const Cell& lowest = higher_macos(stdlib, target != nullptr ? *target : stdlib);
        return {{kStdlibKey, &lowest},
                {kTargetKey, &lowest},
                {kSdkKey, &higher_macos(sdk != nullptr ? *sdk : stdlib, lowest)}};
    }

    void add_macos_rows() {
        std::set<decltype(VariantBox::rows)> seen;
        for (const Build& build : recipe_.builds) {
            VariantBox box;
            for (const Axis axis : macos_axes_)
                box.set(axis, takes_first_only(build, axis) ? Positions{0}
                                                            : space_.rows(build.box, axis));
            if (!seen.insert(box.rows).second) continue;
            for (const Variant& variant : space_.expand(box, macos_axes_)) {
                const Overrides merged = macos_values(variant);
                for (const Axis axis : macos_axes_) add_axis_row(axis, variant, merged);
                for (const auto& [key, cell] : merged) {
                    if (space_.spec().find(key) == nullptr) add_row({std::string(key)}, {*cell});
                }
            }
        }
    }

    const VariantSpace& space_;
    const RecipeBuilds& recipe_;
    const KeySet& keys_;
    std::vector<Axis> macos_axes_;
    std::set<Axis> done_;
    std::map<Strings, std::set<Cells, decltype(&row_before)>> rows_;
};

}  // namespace

std::vector<KeyTable> key_tables(const VariantSpace& space, const RecipeBuilds& recipe,
                                 const KeySet& keys) {
    return TableBuilder(space, recipe, keys).build();
}

}  // namespace varsolve
