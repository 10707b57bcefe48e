#pragma once

#include <span>

#include "explain/stage_index.hpp"
#include "smithy/matrix.hpp"
#include "smithy/variants/row.hpp"

namespace varsolve {

/// One row of a zip table after some file.
struct RowChange {
    enum class State { Kept, New, Gone };
    State state = State::Kept;
    /// A key whose list is too short is absent.
    Row row;
    /// The keys whose values differ from those of the row that it is compared with.
    Strings changed;
};

/// A zip table after one file. A row that the file took away stands before the one that replaced
/// it.
struct TraceStep {
    const Stage* stage = nullptr;
    std::vector<RowChange> rows;
    /// What the rows do not show, such as a definition that a later one replaced.
    Strings remarks;
    /// The files that follow, and leave the table as it is.
    std::span<const Stage> idle;
};

/// A zip group, or a lone key, after each file that has something to show. It points into the
/// Matrix.
struct Trace {
    Strings keys;
    std::vector<TraceStep> steps;
};

/// The zip that holds `key`, or the key alone.
Trace trace_key(const Matrix& matrix, const PlatformMatrix& platform, const StageIndex& index,
                const std::string& key);

/// The zips that shape the platform's jobs, then the lone keys that vary or that a later file sets.
std::vector<Trace> trace_platform(const Matrix& matrix, const PlatformMatrix& platform,
                                  const StageIndex& index);

}  // namespace varsolve
