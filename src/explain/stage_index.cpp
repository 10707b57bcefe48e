#include "explain/stage_index.hpp"

namespace varsolve {
namespace {

void add_stage(Stages& stages, const Stage* stage) {
    if (stages.empty() || stages.back() != stage) stages.push_back(stage);
}

void put_in_order(Stages& stages) {
    std::ranges::sort(stages);
    stages.erase(std::ranges::unique(stages).begin(), stages.end());
}

}  // namespace

StageIndex::StageIndex(const PlatformMatrix& platform) : platform_(platform) {
    for (const Stage& stage : platform.stages) {
        for (const auto* entries : {&stage.file->entries, &stage.file->redefined}) {
            for (const EntryPtr& entry : *entries) add_stage(by_key_[entry->key], &stage);
        }
        for (const Decision& decision : stage.decisions) {
            if (decision.entry != nullptr) add_stage(by_key_[decision.entry->key], &stage);
        }
        for (const Decision& decision : stage.file->decisions) {
            if (decision.cause == Decision::Cause::Redefined && decision.position == 0)
                redefined_[{&stage, decision.entry->key}].push_back(&decision);
        }
    }
}

Stages StageIndex::of_keys(const Strings& keys) const {
    if (platform_.stages.empty()) return {};
    Stages stages{platform_.stages.data()};
    for (const std::string& key : keys) {
        if (const auto found = by_key_.find(key); found != by_key_.end())
            append(stages, found->second);
    }
    put_in_order(stages);
    return stages;
}

std::unordered_map<std::string_view, Stages> StageIndex::of_values(const std::string& key) const {
    std::unordered_map<std::string_view, Stages> by_value;
    for (const Stage* stage : of_keys({key})) {
        const Entry* at_start = stage == platform_.stages.data() ? stage->spec.find(key) : nullptr;
        for (const Entry* entry : {at_start, stage->file->find(key).get()}) {
            if (entry == nullptr) continue;
            for (const Cell& cell : entry->values) add_stage(by_value[cell.text], stage);
        }
        for (const Decisions* decisions : {&stage->decisions, &stage->file->decisions}) {
            for (const Decision& decision : *decisions) {
                if (decision.is_about(key)) add_stage(by_value[decision.value().text], stage);
            }
        }
    }
    for (auto& [value, stages] : by_value) {
        for (const Stage& stage : platform_.stages) {
            if (stage.kind == Stage::Kind::Migrator) break;
            stages.push_back(&stage);
        }
        put_in_order(stages);
    }
    return by_value;
}

std::vector<const Decision*> StageIndex::redefinitions(const Stage& stage,
                                                       const Strings& keys) const {
    std::vector<const Decision*> decisions;
    for (const std::string& key : keys) {
        if (const auto found = redefined_.find({&stage, key}); found != redefined_.end())
            append(decisions, found->second);
    }
    std::ranges::sort(decisions);
    return decisions;
}

}  // namespace varsolve
