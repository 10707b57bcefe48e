#pragma once

#include <deque>
#include <typeindex>
#include <utility>

#include "feedstock/settings.hpp"
#include "lint/rendered_platform.hpp"
#include "smithy/jobs/committed.hpp"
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
    const CommittedJobs committed{inputs};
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
    /// The faults on which the rerender fails, and that are in this file.
    std::vector<Fault*> failures_in(const SourceFile& file);
    /// The configs and applied migrators that are the feedstock's, or were given with -m.
    std::vector<const SourceFile*> own_configs() const;
    /// Each way in which a platform reads the file, also where the render has failed.
    std::vector<ConfigPtr> readings_of(const SourceFile& file) const;

    /// The one `T(*this)` of this render, made on first use, for what several rules ask.
    template <class T>
    T& shared() const {
        auto& slot = shared_[typeid(T)];
        if (!slot) slot = std::make_shared<T>(*this);
        return *static_cast<T*>(slot.get());
    }

private:
    void report_render_findings(const std::vector<Rule>& rules);
    void run(const Rule& rule);
    void merge_platforms();

    const Rule* running_ = nullptr;
    /// The render's own findings come first in `faults`.
    std::size_t render_findings_ = 0;
    mutable std::map<std::type_index, std::shared_ptr<void>> shared_;
};

}  // namespace varsolve
