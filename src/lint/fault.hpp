#pragma once

#include <functional>

#include "edit/edit.hpp"
#include "smithy/variants/row.hpp"
#include "spec/platform.hpp"

namespace varsolve {

/// A row that the feedstock asks to have built, on the keys that the recipe would use.
struct WantedBuild {
    Platform platform;
    /// The key that names the row.
    std::string main_key;
    Row row;

    const Cell& cell() const { return *row.at(main_key); }
};
using WantedBuilds = std::vector<WantedBuild>;

/// A finding, with what the repair search needs to know of it.
struct Fault : Finding {
    /// The variant keys that it is about, which a repair may change.
    Strings keys;
    /// The builds that a repair must bring back.
    WantedBuilds wanted;
    /// The edits worth trying, best first, given every platform that has the fault.
    std::function<Edits(const Strings& platforms)> edits;
    /// Whether conda-smithy fails on it, so that no setting can make it less than an error.
    bool is_fatal = false;
    /// Whether it is mere advice, like a vendor's limit, which does not count against a repair.
    bool is_advice = false;
    /// Whether it is shown although --platform names none of its platforms.
    bool is_always_shown = false;
    /// Whether one of its edits undoes a slip, which may be the cause of other faults too.
    bool is_slip = false;

    /// Makes the undoing of this slip its one edit.
    void offer(Slip slip, std::string mangled = {}) {
        is_slip = true;
        edits = [slip = std::move(slip), mangled = std::move(mangled)](const Strings&) {
            Edits undo{slip.edit()};
            undo[0].mangled = mangled;
            return undo;
        };
    }
};

}  // namespace varsolve
