#pragma once

#include "feedstock/inputs.hpp"

namespace varsolve {

/// These read what a caller typed, and throw an Error that says what would be right.
const Profile* profile_option(const std::string& text);
Platform platform_option(const std::string& text);

}  // namespace varsolve
