#include "cli/fleet.hpp"

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <iterator>
#include <set>
#include <thread>

#include "base/disk.hpp"
#include "cli/output.hpp"
#include "cli/pinning_age.hpp"
#include "cli/workspace.hpp"
#include "feedstock/search.hpp"
#include "report/fleet_report.hpp"

namespace varsolve {
namespace {

using Places = std::vector<FeedstockPlace>;

/// The feedstocks and recipes below a folder, in order of path. Any other path stands for itself.
Strings feedstocks_at(const std::string& path) {
    if (looks_like_feedstock(path)) return {path};
    FoundRecipes found = search_for_recipes(path);
    if (found.folders.empty()) return {path};
    if (found.without_recipe > 0) {
        write_remark(fmt::format("{}: left out {} with no recipe\n", printable(path),
                                 counted(found.without_recipe, "folder")));
    }
    return std::move(found.folders);
}

Strings paths_on_stdin() {
    const FilePtr list = SourceFile::make("-", {std::istreambuf_iterator<char>(std::cin), {}});
    Strings paths;
    for (const std::string_view line : list->lines()) {
        if (!trim(line).empty()) paths.emplace_back(trim(line));
    }
    return paths;
}

Strings named_paths(const Strings& operands) {
    Strings paths;
    for (const std::string& operand : operands) {
        for (const std::string& path : operand == "-" ? paths_on_stdin() : Strings{operand}) {
            append(paths, feedstocks_at(path));
        }
    }
    if (!paths.empty()) return paths;
    throw bad_call("the list of feedstocks on stdin is empty, so nothing was checked",
                   "give the path of a feedstock on each line");
}

/// Each feedstock once, where it is first named.
Places distinct_places(const Call& call, const Strings& paths) {
    Places places;
    std::set<fs::path> seen;
    for (const std::string& path : paths) {
        FeedstockPlace place = place_named(call, path);
        std::error_code error;
        const fs::path real = fs::canonical(place.root, error);
        if (seen.insert(error ? fs::path(place.root) : real).second) {
            places.push_back(std::move(place));
        }
    }
    return places;
}

Places shard_of(const Places& places, const std::string& shard) {
    const auto parts = split(shard, '/');
    const auto index = parse_integer(parts.front()).value_or(0);
    const auto count = parse_integer(parts.back()).value_or(0);
    if (parts.size() != 2 || index < 1 || index > count) {
        throw bad_call(fmt::format("--shard takes I/N with I from 1 to N, not `{}`", shard),
                       "the second of four shards is 2/4");
    }
    Places mine;
    for (std::size_t at = index - 1; at < places.size(); at += count) mine.push_back(places[at]);
    return mine;
}

std::size_t thread_count(const Call& call) {
    const auto text = call.value("--jobs");
    if (!text) return std::thread::hardware_concurrency();
    if (const auto count = parse_integer(*text); count > 0) return *count;
    throw bad_call(fmt::format("--jobs takes a number of threads, 1 or more, not `{}`", *text));
}

FeedstockResult result_or_failure(const FeedstockTask& task, const FeedstockPlace& place) {
    try {
        return task(place);
    } catch (const std::exception&) {
        Error error = current_error();
        error.finding().feedstock = place.root;
        return {error.exit(), {.findings = {error.finding()}}};
    }
}

/// One line on stderr that counts feedstocks, if stderr is a terminal. It goes when this does.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total) : total_(total) {}
    ProgressBar(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void advance() {
        constexpr std::size_t kWidth = 30;
        constexpr std::chrono::milliseconds kPause(100);
        ++done_;
        const auto now = Clock::now();
        if (!enabled_ || (shown_ && now - drawn_ < kPause)) return;
        const std::chrono::duration<double> left = (now - started_) / done_ * (total_ - done_);
        write_remark(fmt::format("\r[{:<{}}] {}/{}, {:.0f} s left\x1b[K",
                                 std::string(kWidth * done_ / total_, '#'), kWidth, done_, total_,
                                 left.count()));
        shown_ = true;
        drawn_ = now;
    }

    /// Call before writing anything else. The next advance() draws the line again.
    void clear() {
        if (shown_) write_remark("\r\x1b[K");
        shown_ = false;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::size_t total_;
    std::size_t done_ = 0;
    bool enabled_ = ::isatty(STDERR_FILENO) == 1 && environment_variable("TERM") != "dumb";
    bool shown_ = false;
    Clock::time_point started_ = Clock::now();
    Clock::time_point drawn_;
};

}  // namespace

Flags fleet_flags() {
    return {{"--jobs,-j", "N", "How many feedstocks to work on at once. By default: one a core."},
            {"--shard", "I/N", "Only every Nth feedstock, starting with the Ith."}};
}

Fleet::Fleet(const Call& call, const Strings& operands)
    : call_(call), threads_(thread_count(call)) {
    const Strings named = operands.empty() ? Strings{"."} : operands;
    const Strings paths = named_paths(named);
    places_ = distinct_places(call, paths);
    single_ =
        named.size() == 1 && paths == named && !call.has("--shard") && format_of(call) != "jsonl";
    if (const auto shard = call.value("--shard")) places_ = shard_of(places_, *shard);
}

Exit Fleet::run(const FeedstockTask& task, const std::function<Document()>& closing) const {
    if (single_) {
        FeedstockResult result = task(places_.front());
        print(call_, std::move(result.document));
        return result.exit;
    }
    const std::string emulates = emulation_named_by(call_);
    FleetReport report(format_of(call_), result_style());
    ProgressBar progress(places_.size());
    run_in_order(places_.size(), threads_, [&](std::size_t index) -> Step {
        FeedstockResult result = result_or_failure(task, places_[index]);
        result.document.emulates = emulates;
        result.document.pinning_date = pinning_date(result.document.pinning);
        return [&, part = report.part_for(places_[index].root, result.exit, result.document),
                then = std::move(result.then)]() mutable {
            if (then) then();
            if (const std::string text = report.add(std::move(part)); !text.empty()) {
                progress.clear();
                write_result(text, format_of(call_));
            }
            progress.advance();
        };
    });
    progress.clear();
    Document last = closing ? closing() : Document();
    last.emulates = emulates;
    last.pinning_date = pinning_date(last.pinning.empty() ? report.pinning() : last.pinning);
    remark_pinning(call_, report.pinning());
    write_result(report.finish(std::move(last)), format_of(call_));
    return report.exit();
}

}  // namespace varsolve
