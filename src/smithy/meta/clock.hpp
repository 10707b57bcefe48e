#pragma once

#include "syntax/template/value.hpp"

namespace varsolve {

/// The parts of Python's `datetime` and `time` modules that recipes use to stamp a build. Both tell
/// the time at which the process first asked, in UTC.
Value datetime_module();
Value time_module();

}  // namespace varsolve
