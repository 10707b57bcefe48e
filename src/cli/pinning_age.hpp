#pragma once

#include <string>

namespace varsolve {

/// The date of the pinning at a place, as an ISO time; empty if it has none. Threads may call it.
std::string pinning_date(const std::string& place);

/// "of 2026-08-20, 12 days old". Empty for a pinning with no date, unless varsolve chose it.
std::string pinning_age(const std::string& place);

}  // namespace varsolve
