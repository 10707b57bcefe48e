#include "smithy/jobs/job.hpp"

#include <sha2.h>

#include <array>

namespace varsolve {
namespace {

std::string short_hash(const std::string& text) {
    std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
    SHA256Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest.data());
    return {digest.data(), 8};
}

std::string whole_name(const Job& job) {
    std::string name = job.platform.slug() + "_";
    for (const std::string& key : job.name_keys) {
        if (key != "target_platform") name += key + job.values.at(key).front().text;
    }
    std::ranges::replace_if(
        name, [](char c) { return c == '*' || c == ' '; }, '_');
    std::erase_if(name, [](char c) { return has_text("<>:?,\"/|\\", {&c, 1}); });
    return name;
}

}  // namespace

const Cells* Job::find(std::string_view key) const {
    const auto found = values.find(key);
    return found != values.end() ? &found->second : nullptr;
}

Strings Job::zipped_with(std::string_view key) const {
    for (const Strings& group : zip_keys) {
        if (contains(group, key)) return group;
    }
    return {std::string(key)};
}

std::string short_job_name(const Job& job) {
    constexpr std::size_t kLongest = 48;
    constexpr std::size_t kKept = 40;
    const std::string name = whole_name(job);
    return name.size() <= kLongest ? name : name.substr(0, kKept) + "_h" + short_hash(name);
}

std::string job_name(const Job& job) {
    std::string name = whole_name(job);
    // The job file's path on a Windows runner must stay within that system's limit.
    constexpr std::ptrdiff_t kLongestPath = 259;
    const std::string folder = fmt::format(
        "C:/Users/runnerx/_work/{0}-feedstock/{0}-feedstock/.ci_support/", job.feedstock_name);
    const std::ptrdiff_t room =
        kLongestPath - std::ssize(folder) - std::ssize(std::string(".yaml"));
    if (std::ssize(name) <= room) return name;
    const std::string ending = "_h" + short_hash(name);
    return name.substr(0, std::max<std::ptrdiff_t>(room - std::ssize(ending), 0)) + ending;
}

}  // namespace varsolve
