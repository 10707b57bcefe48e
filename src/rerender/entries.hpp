#pragma once

#include "rerender/workflows.hpp"

namespace varsolve {

/// Makes the entries of one list, as conda-smithy's _github_actions_specific_setup and
/// _azure_specific_setup fill them. A sibling gives the fields and their order.
class EntryMaker {
public:
    /// `committed` are the jobs that the list was written for, by name.
    EntryMaker(const Workflows& workflows, const JobList& list, const ForgeConfig& forge,
               const std::map<std::string, const Job*>& committed);

    /// Nothing if no entry of the list runs on the job's build OS.
    std::optional<ListEntry> entry_for(const Job& job) const;

private:
    const ListEntry* sibling_for(const Job& job, bool stores_artifacts) const;
    /// The label of the provider's own machine for a build platform. A sibling's wins.
    std::string hosted_runner(const Platform& host) const;
    Strings runners(const Job& job, const Platform& host) const;

    const Workflows& workflows_;
    const JobList& list_;
    const ForgeConfig& forge_;
    std::map<std::string_view, const ListEntry*> by_name_;
    /// By build OS and whether it stores artifacts, and then by platform too.
    std::map<std::tuple<std::string, bool, std::string>, const ListEntry*> siblings_;
    /// The labels that the list gives to jobs that ask for none.
    Strings hosted_;
};

/// The settings that the entry switches on, and that the workflow needs further steps for.
Strings steps_needed(const ListEntry& entry, std::string_view os);

}  // namespace varsolve
