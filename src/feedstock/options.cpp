#include "feedstock/options.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace varsolve {

const Profile* profile_option(const std::string& text) {
    if (const Profile* profile = Profile::find(text)) return profile;
    throw bad_call(fmt::format("varsolve does not emulate conda-smithy {}", text),
                   "--emulate takes " + Profile::choices());
}

Platform platform_option(const std::string& text) {
    const auto platform = Platform::parse(text);
    if (platform && contains(Platform::known(), *platform)) return *platform;
    throw bad_call(fmt::format("`{}` is not a platform: {}", text,
                               platform ? "conda has no such subdir" : platform.reason()),
                   "name a conda subdir, such as linux-64, osx-arm64 or win-64");
}

}  // namespace varsolve
