#pragma once

#include "cli/command.hpp"
#include "feedstock/locate.hpp"
#include "feedstock/trusted_base.hpp"
#include "solve/rule_set.hpp"

namespace varsolve {

/// The flags that every command takes, as far as it has a use for them: --pinning, --platform,
/// --rules, --channel, --as-of, --offline, --emulate, --bare, -m and --env.
Flags common_flags();
Flag rules_flag();
/// --settings-from, for the commands that judge a pull request.
Flags settings_flag();

/// Whether a feedstock's recipe folder is read by itself: with --bare or `--pinning none`.
bool reads_bare(const Call& call);

/// What an operand stands for in this call.
FeedstockPlace place_named(const Call& call, const std::string& operand);

/// A feedstock, ready to render.
struct Feedstock {
    Inputs inputs;
    Settings settings;
    /// Where the settings are from; null if they are its own.
    std::shared_ptr<TrustedBase> base;

    /// Where to read a pinning or a local channel that is named by `path`.
    fs::path trusted(const fs::path& path) const { return base ? base->copy_of(path) : path; }
};

/// `inputs` with the pinning and the options of `other`.
Inputs with_options_of(const Inputs& other, Inputs inputs);

/// Turns a call's common flags into inputs. It reads each pinning once, and threads may share it.
class Workspace {
public:
    explicit Workspace(const Call& call);

    /// Of the call's one FEEDSTOCK operand, or of ".".
    FeedstockPlace place() const;
    Feedstock open(const FeedstockPlace& place);
    /// The same for a folder that the caller reads too.
    Feedstock open(const Tree& tree, const FeedstockPlace& place);
    /// Inputs with the call's options and pinning, and no feedstock. The settings of the
    /// feedstock at `operand` may name the pinning. Throws Error if none is found.
    Inputs without_feedstock(const std::string& operand);

private:
    std::shared_ptr<const Pinning> pinning_for(const Feedstock& feedstock);

    const Call& call_;
    Inputs options_;
    std::optional<fs::path> installed_pinning_;
};

/// The built-in rules, changed by the call's --rules files. `--rules none` drops the built-in ones.
RuleSet rules_for(const Call& call);

/// The same, with the rule files of the feedstock's settings applied before the call's.
RuleSet rules_for(const Call& call, const Feedstock& feedstock);

}  // namespace varsolve
