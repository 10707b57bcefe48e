#include "cli/pinning_lint.hpp"

#include "cli/output.hpp"
#include "cli/workspace.hpp"
#include "compare/pinning_lint.hpp"
#include "feedstock/pinning_history.hpp"
#include "report/findings.hpp"
#include "report/rule_pages.hpp"

namespace varsolve {
namespace {

/// Its findings quote its lines, so no link may pass off another file of this machine as one.
void refuse_links_out(const DiskTree& tree) {
    for (const std::string home : {"", "recipe/"}) {
        tree.locate(home + "conda_build_config.yaml");
        for (const char* folder : {"migrations", "share/conda-forge/migrations"}) {
            for (const std::string& name : tree.list(home + folder))
                tree.locate(fmt::format("{}{}/{}", home, folder, name));
        }
    }
}

std::vector<Finding> timestamps_edited_since_head(const Pinning& pinning) {
    std::vector<Finding> findings;
    const auto history = PinningHistory::of(pinning.location);
    if (!history) return findings;
    const auto committed = history->at(history->tip().id, pinning.location + "@HEAD");
    for (const FilePtr& migrator : pinning.migrators) {
        if (auto finding = edited_timestamp(*committed, *migrator)) findings.push_back(*finding);
    }
    return findings;
}

std::vector<Finding> misnamed_migrators(const DiskTree& tree) {
    std::vector<Finding> findings;
    for (const std::string folder : {"migrations", "recipe/migrations"}) {
        for (const std::string& name : tree.list(folder)) {
            const std::string lower = to_lower(name);
            if (name.ends_with(".yaml") || !(lower.ends_with(".yml") || lower.ends_with(".yaml")))
                continue;
            findings.push_back(
                {.rule = "ignored-config",
                 .severity = Severity::Warning,
                 .message = fmt::format("nothing reads {}/{}", folder, name),
                 .notes = {fmt::format("rename it to {}.yaml", name.substr(0, name.rfind('.')))},
                 .subject = name});
        }
    }
    return findings;
}

}  // namespace

std::optional<FeedstockResult> lint_if_pinning(const Call& call, const FeedstockPlace& place) {
    if (!is_pinning_folder(place.root)) return std::nullopt;
    const DiskTree tree(place.root);
    refuse_links_out(tree);
    Call own = call;
    own.flags["--pinning"] = {place.root};
    Feedstock pinning{Workspace(own).without_feedstock(place.root)};
    Inputs& inputs = pinning.inputs;
    if (const auto base = call.value("--settings-from")) {
        pinning.base = std::make_shared<TrustedBase>(*base, place.root);
        pinning.settings = pinning.base->settings_for(tree, inputs);
    } else {
        pinning.settings = load_settings(tree);
    }
    Feedstock rooted = pinning;
    rooted.inputs.root = place.root;
    const RuleSet rules = rules_for(call, rooted);

    std::vector<Finding> findings = timestamps_edited_since_head(*inputs.pinning);
    for (Finding& finding : lint_pinning(inputs, rules, pinning.settings))
        findings.push_back(std::move(finding));
    append(findings, misnamed_migrators(tree));
    Document document = document_for(inputs, findings);
    if (format_of(call) == "sarif") document.rules = rule_pages(rules);
    document.findings_are_result = true;
    document.text =
        [tally = fmt::format("{} in the pinning's config and {}{}", count_findings(findings),
                             counted(inputs.pinning->migrators.size(), "open migrator"),
                             call.has("--fix") ? "; --fix never edits the pinning" : "")](
            const Style& style) { return style.paint(Style::Ink::Bold, tally) + "\n"; };
    return FeedstockResult{exit_for(findings, call.has("--strict")), std::move(document)};
}

}  // namespace varsolve
