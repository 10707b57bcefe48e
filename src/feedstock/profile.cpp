#include "feedstock/profile.hpp"

#include "base/text.hpp"

namespace varsolve {
namespace {

// clang-format off
constexpr Profile kProfiles[] = {
    // version  Windows           native aarch64    labels booleans variables staging workflow early
    {"3.57",    "azure",          "travis",         false, false,   false,    false,  false,   true},
    {"2026.8",  "github_actions", "github_actions", true,  true,    true,     true,   true,    false},
};
// clang-format on

}  // namespace

const Profile& Profile::newest() { return *std::rbegin(kProfiles); }

const Profile* Profile::find(std::string_view version) {
    for (const Profile& profile : kProfiles) {
        if (version == profile.version || version.starts_with(std::string(profile.version) + "."))
            return &profile;
    }
    return nullptr;
}

std::string Profile::choices() {
    Strings versions;
    for (const Profile& profile : kProfiles) versions.emplace_back(profile.version);
    return join(versions, " or ");
}

}  // namespace varsolve
