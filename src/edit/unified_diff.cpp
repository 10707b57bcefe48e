#include "edit/edit.hpp"

#include <unordered_map>

namespace varsolve {
namespace {

constexpr std::size_t kContextLines = 3;

Strings patch_lines(const FilePtr& file) {
    Strings lines;
    if (!file) return lines;
    for (const std::string_view line : split(file->bytes(), '\n'))
        lines.push_back(std::string(line) + "\n");
    if (lines.back() == "\n") {
        lines.pop_back();
    } else {
        lines.back() += "\\ No newline at end of file\n";
    }
    return lines;
}

std::string patch_path(const FilePtr& file, std::string_view side,
                       std::string_view pinning_folder) {
    if (!file) return "/dev/null";
    if (file->owner() != Owner::Pinning) return fmt::format("{}/{}", side, file->path());
    const bool migrator = file->path().ends_with(fmt::format("migrations/{}", file->name()));
    return fmt::format("{}/{}{}{}", side, pinning_folder, migrator ? "migrations/" : "",
                       file->name());
}

/// Every line of both files, after its sign. A repair changes a few lines in a few places, so after
/// a difference the nearest equal pair is taken as the place where the files meet again.
Strings signed_lines(const FileChange& change) {
    const Strings old = patch_lines(change.before);
    const Strings now = patch_lines(change.after);
    std::unordered_map<std::string_view, std::vector<std::size_t>> places;
    for (std::size_t j = 0; j < now.size(); ++j) places[now[j]].push_back(j);
    Strings lines;
    for (std::size_t i = 0, j = 0; i < old.size() || j < now.size();) {
        std::size_t old_stop = old.size();
        std::size_t now_stop = now.size();
        for (std::size_t k = i; k < old.size() && k + j < old_stop + now_stop; ++k) {
            const auto& equal = places[old[k]];
            const auto next = std::ranges::lower_bound(equal, j);
            if (next != equal.end() && k + *next < old_stop + now_stop)
                std::tie(old_stop, now_stop) = std::pair(k, *next);
        }
        while (i < old_stop) lines.push_back('-' + old[i++]);
        while (j < now_stop) lines.push_back('+' + now[j++]);
        if (i == old.size()) break;
        lines.push_back(' ' + old[i++]);
        ++j;
    }
    return lines;
}

std::string hunk(const Strings& lines, std::size_t start, std::size_t stop) {
    const auto range = [&](char other_side) {
        const auto counts = [&](const std::string& line) { return line[0] != other_side; };
        const auto before = std::count_if(lines.data(), lines.data() + start, counts);
        const auto length = std::count_if(lines.data() + start, lines.data() + stop, counts);
        return fmt::format("{},{}", before + (length > 0 ? 1 : 0), length);
    };
    std::string text = fmt::format("@@ -{} +{} @@\n", range('+'), range('-'));
    for (std::size_t i = start; i < stop; ++i) text += lines[i];
    return text;
}

}  // namespace

std::string unified_diff(std::vector<FileChange> changes, std::string_view pinning_folder) {
    std::ranges::sort(changes, {}, [](const FileChange& change) {
        return (change.before ? change.before : change.after)->path();
    });
    std::string text;
    for (const FileChange& change : changes) {
        text += fmt::format("--- {}\n+++ {}\n", patch_path(change.before, "a", pinning_folder),
                            patch_path(change.after, "b", pinning_folder));
        const Strings lines = signed_lines(change);
        std::vector<std::pair<std::size_t, std::size_t>> hunks;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (lines[i][0] == ' ') continue;
            const std::size_t start = i - std::min(i, kContextLines);
            if (hunks.empty() || start > hunks.back().second) hunks.emplace_back(start, 0);
            hunks.back().second = std::min(i + 1 + kContextLines, lines.size());
        }
        for (const auto& [start, stop] : hunks) text += hunk(lines, start, stop);
    }
    return text;
}

}  // namespace varsolve
