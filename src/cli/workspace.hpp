#pragma once

#include "cli/command.hpp"
#include "feedstock/inputs.hpp"
#include "feedstock/settings.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The flags that every command takes, as far as it has a use for them: --pinning, --platform,
/// --rules, --channel, --as-of, --offline, --emulate, -m and --env.
Flags common_flags();
Flag rules_flag();

/// A feedstock, ready to render.
struct Feedstock {
    Inputs inputs;
    Settings settings;
};

/// `inputs` with the pinning and the options of `other`.
Inputs with_options_of(const Inputs& other, Inputs inputs);

/// Turns a call's common flags into inputs. It reads each pinning once, and threads may share it.
class Workspace {
public:
    explicit Workspace(const Call& call);

    /// The call's one FEEDSTOCK operand, or ".".
    std::string folder() const;
    Feedstock open(const std::string& folder);
    /// The same for a folder that the caller reads too.
    Feedstock open(const Tree& tree, const std::string& folder);
    /// Inputs with the call's options and pinning, and no feedstock. The settings in
    /// `settings_folder` may name the pinning. Throws Error if none is found.
    Inputs without_feedstock(const std::string& settings_folder);

private:
    std::shared_ptr<const Pinning> pinning_for(const Settings& settings, const std::string& folder);

    const Call& call_;
    Inputs options_;
    std::optional<fs::path> installed_pinning_;
};

/// The built-in rules, changed by the call's --rules files. `--rules none` drops the built-in ones.
RuleSet rules_for(const Call& call);

/// The same, with the rule files of the feedstock's settings applied before the call's.
RuleSet rules_for(const Call& call, const Feedstock& feedstock);

}  // namespace varsolve
