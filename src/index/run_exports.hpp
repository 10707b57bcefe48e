#pragma once

#include "base/memo.hpp"
#include "index/download_cache.hpp"
#include "index/package_index.hpp"

namespace varsolve {

/// The specs that a package adds to those built with it, by kind: weak, strong, noarch,
/// weak_constrains and strong_constrains.
using RunExports = std::map<std::string, Strings, std::less<>>;

/// Finds the run exports of a channel's packages: in its run_exports.json (CEP 12), or else in the
/// package itself. Threads may share it.
class RunExportsStore {
public:
    explicit RunExportsStore(DownloadCache& downloads) : downloads_(downloads) {}

    /// Throws Error, with the cause, if they cannot be had.
    const RunExports& of(const Record& record);

private:
    std::optional<RunExports> from_index(const Record& record);
    RunExports from_package(const Record& record, const std::string& place) const;

    DownloadCache& downloads_;
    /// By folder; null where there is none.
    Memo<std::shared_ptr<const PackedTable>> indexes_;
    Memo<RunExports> known_;
};

}  // namespace varsolve
