#pragma once

#include "repair/trial.hpp"

namespace varsolve {

/// Judges attempts at repairing one fault.
class RepairCheck {
public:
    RepairCheck(const Trial& start, const Fault& target);

    /// The fix, if the fault is gone, no new one has come, every wanted row is built and what the
    /// fault is not about has stayed as it was.
    std::optional<Fix> verify(const Attempt& attempt) const;

    /// The faults of a trial that stand between it and a repair, whose edits are worth trying next.
    std::vector<const Fault*> obstacles(const Trial& trial) const;

    /// The keys of the fault, with those that are zipped to them.
    const Strings& keys() const { return keys_; }

private:
    bool is_new(const Trial& trial, const Fault& fault) const;
    bool is_related(const Fault& fault) const;
    /// Migrated values that are no longer built. None if something is lost that must stay.
    std::optional<Strings> given_up(const Attempt& attempt) const;

    const Trial& start_;
    const Fault& target_;
    Strings keys_;
    std::vector<WantedRow> wanted_;
};

/// Adds the keys, and those that are zipped to them on any platform.
void add_zipped(Strings& keys, const Strings& more, const Matrix& matrix);

}  // namespace varsolve
