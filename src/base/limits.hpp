#pragma once

#include <cstddef>

/// Bounds on untrusted input, far above real use. docs/limits.md states them to users.
namespace varsolve::limits {

inline constexpr std::size_t kFileBytes = std::size_t{4} << 20;
inline constexpr std::size_t kFeedstockFiles = 10'000;
inline constexpr std::size_t kFeedstockBytes = std::size_t{64} << 20;
inline constexpr int kNesting = 100;
/// Counted with every alias expanded.
inline constexpr std::size_t kYamlNodes = 500'000;
inline constexpr std::size_t kYamlBytes = std::size_t{16} << 20;

/// For one evaluation of a template or selector.
inline constexpr std::size_t kTemplateSteps = 1'000'000;
inline constexpr std::size_t kTemplateBytes = std::size_t{64} << 20;
inline constexpr std::size_t kStringBytes = std::size_t{4} << 20;
inline constexpr std::size_t kRegexSteps = 10'000'000;
inline constexpr std::size_t kTomlDots = 500;
/// For one variant file or migrator.
inline constexpr std::size_t kVariantKeys = 20'000;
inline constexpr std::size_t kZippedKeys = 1'000;
inline constexpr std::size_t kValueBytes = std::size_t{16} << 10;
/// For one render, as WorkMeter counts them.
inline constexpr std::size_t kRenderSteps = 50'000'000;
inline constexpr std::size_t kPlatforms = 100;
inline constexpr std::size_t kOutputs = 1'000;
/// For one platform.
inline constexpr std::size_t kVariants = 100'000;
/// The ways in which a recipe's conditions on unknown values can come out.
inline constexpr std::size_t kUnknownCases = 256;
inline constexpr std::size_t kSearchedFolders = 1'000'000;
/// For the archive of `pinning update`, packed and unpacked.
inline constexpr std::size_t kArchiveBytes = std::size_t{256} << 20;
inline constexpr std::size_t kArchiveEntries = 100'000;

}  // namespace varsolve::limits
