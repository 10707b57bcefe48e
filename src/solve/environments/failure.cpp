#include "solve/environments/failure.hpp"

#include "solve/environments/resolution.hpp"

namespace varsolve {
namespace {

bool is_constraint(const JobRequirement& each) {
    return each.section == JobRequirement::Section::Other;
}

class FailureWording {
public:
    FailureWording(const EnvironmentRequest& request, const Conflict& conflict, PackageIndex& index)
        : request_(request), conflict_(conflict), index_(index) {}

    Finding word(const Machine& machine, const PlatformMatrix& platform) {
        finding_.notes = conflict_.reasons;
        finding_.message = fmt::format("the {} environment of {} does not solve: {}", request_.name,
                                       request_.package.name, cause());
        finding_.subject = finding_.message;
        for (const JobRequirement& each : culprits_) mark(each);
        finding_.where =
            finding_.culprits.empty() ? Label(request_.package.span) : finding_.culprits[0];
        for (const auto& [name, version] : conflict_.core.system) {
            finding_.notes.push_back(machine.describe(name));
            if (version)
                blame(machine.origins.at(name).second, "the job's " + name + " is from here");
        }
        note_hidden_builds();
        note_migration(platform);
        return std::move(finding_);
    }

private:
    const Package* own_package(const std::string& name) const {
        for (const auto& package : conflict_.core.own) {
            if (package->name == name && std::ranges::none_of(package->records, &Record::source))
                return package.get();
        }
        return nullptr;
    }

    std::string cause() {
        Strings specs;
        for (const JobRequirement& each : culprits_)
            specs.push_back((is_constraint(each) ? "the constraint " : "") + each.spec());
        if (specs.size() != 1) return join_and(specs) + " cannot be installed together";
        const MatchSpec& spec = *index_.spec(culprits_[0].spec());
        if (spec.is_virtual()) return "the job's machine does not meet " + specs[0];
        const Package* own = own_package(spec.name());
        const Package& package = own != nullptr ? *own : index_.package(spec.name());
        if (!package.find(spec).empty()) return specs[0] + " cannot be installed";
        finding_.notes.clear();
        if (package.records.empty()) return "no channel has a package named " + spec.name();
        if (own != nullptr) {
            finding_.notes = {fmt::format("the job builds {}, which hides the channels' builds",
                                          own->records[0].str())};
            return "the job's own output does not match " + specs[0];
        }
        finding_.notes = {nearest_versions(spec, package)};
        return "the channels have no build of " + specs[0];
    }

    void blame(Span span, std::string remark) {
        if (span.file != nullptr) finding_.add_culprit({span, std::move(remark)});
    }

    void mark(const JobRequirement& each) {
        if (each.exporter.empty()) {
            blame(each.span, "asks for " + each.spec());
        } else {
            blame(each.span, fmt::format("gets {}, which exports {}", each.exporter, each.spec()));
        }
        if (!each.key.empty()) blame(each.pinned_by, "pins " + each.key);
    }

    void note_hidden_builds() {
        Strings names = conflict_.lacking;
        for (const JobRequirement& each : culprits_) add_once(names, each.name);
        for (const std::string& name : names) {
            const Package& package = index_.package(name);
            if (!package.hidden || own_package(name) != nullptr) continue;
            finding_.notes.push_back(
                fmt::format("{} has {}, so strict priority hides its builds in later channels",
                            index_.channels()[package.records[0].channel].name, name));
        }
    }

    /// A migrator's pin is not at fault where another package has no build for it yet.
    void note_migration(const PlatformMatrix& platform) {
        Strings migrations;
        Strings pinned;
        for (const JobRequirement& each : culprits_) {
            if (each.key.empty() || platform.migrator_of({"", each.pinned_by}) == nullptr) continue;
            const std::string file = each.pinned_by.file_name();
            add_once(migrations, file.substr(0, file.rfind('.')));
            pinned.push_back(each.name);
        }
        if (migrations.empty()) return;
        Strings awaited = conflict_.lacking;
        const auto is_pinned = [&](const std::string& name) { return contains(pinned, name); };
        if (!std::ranges::all_of(awaited, is_pinned)) std::erase_if(awaited, is_pinned);
        if (awaited.empty()) {
            for (const JobRequirement& each : culprits_) {
                if (!is_pinned(each.name)) add_once(awaited, each.name);
            }
        }
        // The recipe's own bound on the pinned package is nothing to wait for.
        if (awaited.empty() || (culprits_.size() > 1 && std::ranges::all_of(awaited, is_pinned) &&
                                pinned.size() < culprits_.size()))
            return;
        std::erase_if(awaited,
                      [&](const std::string& name) { return own_package(name) != nullptr; });
        if (awaited.empty()) return;
        finding_.notes.push_back(
            fmt::format("the migration {} waits for {}: the channels have no build for its pin yet",
                        join_and(migrations), join_and(awaited)));
    }

    const EnvironmentRequest& request_;
    const Conflict& conflict_;
    PackageIndex& index_;
    const JobRequirements culprits_ = culprits_of(request_, conflict_);
    Finding finding_{std::string(kUnsolvable)};
};

}  // namespace

JobRequirements culprits_of(const EnvironmentRequest& request, const Conflict& conflict) {
    Strings specs = conflict.core.specs;
    Strings constraints = conflict.core.constraints;
    JobRequirements culprits;
    for (const JobRequirement& each : request.requirements) {
        if (std::erase(is_constraint(each) ? constraints : specs, each.spec()) > 0)
            culprits.push_back(each);
    }
    return culprits;
}

Finding unsolvable_finding(const EnvironmentRequest& request, const Conflict& conflict,
                           PackageIndex& index, const Machine& machine,
                           const PlatformMatrix& platform) {
    return FailureWording(request, conflict, index).word(machine, platform);
}

}  // namespace varsolve
