#pragma once

#include "lint/rule.hpp"
#include "syntax/yaml/as_written.hpp"

namespace varsolve {

/// What the rules about a migrator's own fields share.

/// The migrators that are being judged as the pinning's. None in a feedstock.
std::vector<FilePtr> pinning_migrators_judged(const Linter& linter);

/// Those, or in a feedstock its migrators that are no copy of the pinning's.
std::vector<FilePtr> migrators_judged(const Linter& linter);

/// The `__migrator` block, with every line in it.
const YamlNode& migrator_fields(const SourceFile& migrator);

/// The file's name without `.yaml`, by which the bot knows it.
std::string migration_name(const SourceFile& migrator);

}  // namespace varsolve
