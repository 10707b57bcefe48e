#include "cli/rules_flag.hpp"

namespace varsolve {
namespace {

RuleSet with_call_rules(const Call& call, std::vector<FilePtr> files) {
    bool builtin = true;
    for (const std::string& path : call.values("--rules")) {
        if (path == "none") {
            builtin = false;
        } else {
            files.push_back(read_source(path));
        }
    }
    return builtin ? RuleSet(files) : RuleSet::without_builtin(files);
}

}  // namespace

RuleSet rules_for(const Call& call) { return with_call_rules(call, {}); }

RuleSet rules_for(const Call& call, const Feedstock& feedstock) {
    std::vector<FilePtr> files;
    for (const std::string& path : feedstock.settings.rule_files) {
        // The settings may come from a pull request, so they cannot name a file outside it.
        files.push_back(DiskTree(feedstock.inputs.root).read(path));
        if (files.back()) continue;
        throw bad_call(fmt::format("the rules file {} does not exist", path),
                       "its path starts at the feedstock's root",
                       Span{feedstock.settings.file.get(), 0});
    }
    return with_call_rules(call, std::move(files));
}

}  // namespace varsolve
