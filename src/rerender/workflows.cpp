#include "rerender/workflows.hpp"

namespace varsolve {
namespace {

/// Whether conda-forge.yml leaves the choice of the provider to conda-smithy.
bool is_left_to_default(const PlatformPlan& plan) {
    return plan.span.file == nullptr || plan.span.text() != plan.provider;
}

bool is_name_character(char c) { return !is_space(c) && !has_text("\"':,/", {&c, 1}); }

}  // namespace

std::string list_path(std::string_view provider, std::string_view os) {
    if (provider == kGithubActions) return ".github/workflows/conda-build.yml";
    return provider == kAzure ? fmt::format(".azure-pipelines/azure-pipelines-{}.yml", os) : "";
}

Platform platform_of_job(std::string_view name) {
    const auto parts = split(name, '_');
    return parts.size() > 2 ? Platform{std::string(parts[0]), std::string(parts[1])} : Platform{};
}

Workflows::Workflows(const Tree& tree, std::vector<PlatformPlan> planned)
    : plans(std::move(planned)) {
    std::map<std::string, std::string> known{{list_path(kGithubActions, ""), ""}};
    for (const char* os : {"linux", "osx", "win"}) known[list_path(kAzure, os)] = os;
    Strings paths{".travis.yml", ".drone.yml", ".appveyor.yml", ".woodpecker.yml",
                  "azure-pipelines.yml"};
    for (const char* folder :
         {".github/workflows", ".azure-pipelines", ".circleci", ".woodpecker"}) {
        for (const std::string& name : tree.list(folder)) {
            if (name.ends_with(".yml")) paths.push_back(fmt::format("{}/{}", folder, name));
        }
    }
    for (const std::string& path : paths) {
        const FilePtr file = tree.read(path);
        if (!file || !has_word(file->text(), "CONFIG")) continue;
        auto list = known.contains(path) ? JobList::read(file, known[path]) : std::nullopt;
        if (list) {
            lists.push_back(std::move(*list));
        } else {
            others.push_back(file);
        }
    }
}

const PlatformPlan* Workflows::plan_of(const Platform& platform) const {
    const auto found = std::ranges::find(plans, platform, &PlatformPlan::platform);
    return found != plans.end() ? &*found : nullptr;
}

std::string Workflows::os_of(const JobList& list, const ListEntry& entry) const {
    if (!list.os.empty()) return list.os;
    const std::string said = entry.value("os");
    if (!said.empty()) return said == "macos" ? "osx" : said == "windows" ? "win" : "linux";
    const Platform platform = platform_of_job(entry.name);
    return plan_of(platform) != nullptr ? plan_of(platform)->build_platform.os : platform.os;
}

bool Workflows::has_field(std::string_view key) const {
    return std::ranges::any_of(lists, [&](const JobList& list) {
        return std::ranges::any_of(
            list.entries, [&](const ListEntry& entry) { return entry.find(key) != nullptr; });
    });
}

std::string Workflows::provider_of(const PlatformPlan& plan) const {
    return is_left_to_default(plan) ? default_provider(plan) : plan.provider;
}

std::string Workflows::default_provider(const PlatformPlan& plan) const {
    const std::string& os = plan.build_platform.os;
    const bool is_native = plan.span.file != nullptr && plan.span.text() == "native";
    // Linux left Azure before the entries had the first of these fields, and Windows when they got
    // the second. So a job that is still there was kept by a line that is gone.
    const bool has_left_azure =
        os == "linux" ? has_field("store_build_artifacts") || has_field("STORE_BUILD_ARTIFACTS")
                      : os == "win" && has_field("build_platform");
    if (os == "osx" || (is_native && list_path(plan.provider, os).empty())) return plan.provider;
    if (has_left_azure && !is_native) return std::string(kGithubActions);
    std::string_view found;
    for (const JobList& list : lists) {
        for (const ListEntry& entry : list.entries) {
            const PlatformPlan* other = plan_of(platform_of_job(entry.name));
            if (other == nullptr || !is_left_to_default(*other) || os_of(list, entry) != os)
                continue;
            // Until the entries had their build platform, only a line put Windows on GitHub.
            if (os == "win" && !is_native && other->platform == plan.platform &&
                entry.find("UPLOAD_PACKAGES") != nullptr && entry.find("os") != nullptr)
                return std::string(kAzure);
            if (other->platform == plan.platform) return std::string(list.provider());
            if (found != kGithubActions) found = list.provider();
        }
    }
    return found.empty() || is_native ? plan.provider : std::string(found);
}

const SourceFile* Workflows::other_naming(std::string_view job) const {
    for (const FilePtr& file : others) {
        const std::string_view text = file->text();
        for (std::size_t at = 0; (at = text.find(job, at)) != text.npos; ++at) {
            const std::string_view after = text.substr(at + job.size());
            if ((at == 0 || !is_word(text[at - 1])) &&
                (after.empty() || !is_name_character(after[0]) || after.starts_with(".yaml")))
                return file.get();
        }
    }
    return nullptr;
}

}  // namespace varsolve
