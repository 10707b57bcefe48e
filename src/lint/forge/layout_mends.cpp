#include <set>

#include "edit/layout_slips.hpp"
#include "lint/forge/unheard.hpp"
#include "syntax/yaml/outline.hpp"

namespace varsolve {
namespace {

/// How conda-smithy reads one version of the file.
struct ForgeReading {
    explicit ForgeReading(const FilePtr& file) {
        const ForgeConfig& config = ForgeConfig::of(file);
        misread = config.is_readable ? config.faults.size() : SIZE_MAX;
        for (const WrittenSetting& written : WrittenSettings::of(file)) {
            misread += written.odd_values.size() + (written.is_known ? 0 : 1) +
                       (written.replaced_by != nullptr ? 1 : 0);
        }
        config.root->visit([&](const YamlNode& node) {
            meaning += fmt::format("{} {} {}\n", node.items.size(), node.pairs.size(), node.text);
        });
    }

    /// How many keys and values it fails on or does not know.
    std::size_t misread = 0;
    std::string meaning;
};

/// The changes of one line in or just above `where` that are worth a try.
std::vector<Slip> layout_candidates(const SourceFile& file, Span where) {
    constexpr int kMostLines = 4;
    constexpr std::size_t kMostIndents = 6;
    const auto& lines = Outline::of(file).lines();
    std::set<std::size_t> indents{0, 2};
    for (const OutlineLine& line : lines) {
        if (indents.size() < kMostIndents) indents.insert(line.indent.size());
    }
    auto line = std::ranges::lower_bound(lines, where.line, {}, &OutlineLine::number);
    line -= std::min<std::ptrdiff_t>(line - lines.begin(), 2);
    const auto end = std::ranges::upper_bound(
        lines, std::min(where.last_line(), where.line + kMostLines), {}, &OutlineLine::number);
    if (line >= end) return {};
    std::vector<Slip> slips;
    for (const Slip& slip : layout_slips(file)) {
        if (slip.where.line < line->number || slip.where.line > (end - 1)->number) continue;
        slips.push_back(slip);
        slips.back().where = {slip.where, slip.where.remark};
    }
    for (; line != end; ++line) {
        for (const std::size_t indent : indents) {
            if (indent != line->indent.size())
                slips.push_back(reindent(file, line->number, indent, "its indent is off"));
        }
    }
    return slips;
}

}  // namespace

std::vector<Slip> layout_mends(const FilePtr& file, Span where) {
    // Each candidate costs a reading of the whole file.
    constexpr std::size_t kMostBytes = std::size_t{64} << 10;
    if (file->bytes().size() > kMostBytes) return {};
    std::size_t fewest = ForgeReading(file).misread;
    std::vector<Slip> best;
    std::set<std::string> meanings;
    for (Slip& slip : layout_candidates(*file, where)) {
        const ForgeReading reading(apply_edits(*file, slip.undo).after);
        if (reading.misread < fewest) {
            fewest = reading.misread;
            best.clear();
            meanings.clear();
        } else if (reading.misread > fewest || best.empty()) {
            continue;
        }
        if (meanings.insert(reading.meaning).second) best.push_back(std::move(slip));
    }
    for (Slip& slip : best) slip.is_certain = best.size() == 1;
    return best;
}

}  // namespace varsolve
