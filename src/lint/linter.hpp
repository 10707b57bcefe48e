#pragma once

#include <deque>
#include <utility>

#include "feedstock/settings.hpp"
#include "lint/rendered_platform.hpp"
#include "solve/channel_check.hpp"

namespace varsolve {

struct Rule;

struct LintOptions {
    RuleSet rules = RuleSet();
    /// Switches rules off and changes severities.
    Settings settings;
    /// The channels to ask; null for none.
    ChannelCheck* channels = nullptr;
    /// Whether to search for repairs, which costs a render for each set of edits tried.
    bool repairs = true;
};

/// Runs every registered rule over one render, and holds the faults, which point into it.
/// In a matrix from render_variants, which has no recipe, every key counts as used.
class Linter {
public:
    /// `named` are the platforms that the call names, if any. The renders of one feedstock share
    /// `probes`.
    Linter(Matrix rendered, const LintOptions& given, std::vector<Platform> named,
           RowProbes& probes);
    Linter(const Linter&) = delete;

    const Matrix matrix;
    const Inputs& inputs = matrix.inputs;
    const LintOptions& options;
    const std::vector<Platform> asked;
    /// Those that did not fail.
    std::deque<RenderedPlatform> platforms;
    /// With the settings applied. Each is here once, with all its platforms.
    std::deque<Fault> faults;

    /// A new fault of the rule that is running, for the caller to add to. It is known again by
    /// `subject` and the name of the file that `where` is in.
    Fault& report(std::string_view subject, const Label& where, std::string message);
    /// The same for a finding that names its own rule.
    Fault& report(Finding finding);

    /// Null if it did not render.
    const RenderedPlatform* find(const Platform& platform) const;
    /// Whether the key is in a job or decides a skip on any platform. Where that is not known,
    /// whether the recipe has the word.
    bool uses(std::string_view key) const;

private:
    void report_render_findings(const std::vector<Rule>& rules);
    void run(const Rule& rule);
    void merge_platforms();

    const Rule* running_ = nullptr;
};

}  // namespace varsolve
