#include "report/fleet_report.hpp"

#include <doctest/doctest.h>

namespace varsolve {

TEST_CASE("a fleet's summary counts each exit code, and a bug is the highest") {
    FleetReport report("text", {});
    for (const Exit exit :
         {Exit::Bug, Exit::Fine, Exit::Unsupported, Exit::BadCall, Exit::Failed}) {
        report.add(report.part_for("feedstock", exit, {}));
    }
    CHECK(report.finish({}) ==
          "5 feedstocks: 1 fine, 1 failed, 1 refused, 1 not supported and "
          "1 stopped by a bug in varsolve\n");
    CHECK(report.exit() == Exit::Bug);
}

}  // namespace varsolve
