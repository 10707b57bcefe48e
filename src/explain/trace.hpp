#pragma once

#include "smithy/matrix.hpp"

namespace varsolve {

/// One row of a zip table after some file.
struct TraceRow {
    enum class State { Kept, New, Gone };
    struct Value {
        /// Null where the key's list is too short.
        const Cell* cell = nullptr;
        bool changed = false;
    };

    State state = State::Kept;
    std::vector<Value> values;
};

/// A zip table after one file. A row that the file took away stands before the one that replaced
/// it.
struct TraceStep {
    const Stage* stage = nullptr;
    std::vector<TraceRow> rows;
    /// What the rows do not show, such as a definition that a later one replaced.
    Strings remarks;
    /// Whether there is anything to see that the step before did not show.
    bool matters = false;
};

/// A zip group, or a lone key, after each file in turn. It points into the Matrix.
struct Trace {
    Strings keys;
    std::vector<TraceStep> steps;
};

/// The zip that holds `key`, or the key alone.
Trace trace_key(const Matrix& matrix, const PlatformMatrix& platform, const std::string& key);

/// The zips that shape the platform's jobs, then the lone keys that vary or that a later file sets.
std::vector<Trace> trace_platform(const Matrix& matrix, const PlatformMatrix& platform);

}  // namespace varsolve
