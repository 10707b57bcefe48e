#include "syntax/template/budget.hpp"

#include "base/limits.hpp"
#include "base/work_meter.hpp"

namespace varsolve {
namespace {

thread_local Budget* current_budget = nullptr;

EvalError over_limit(std::size_t limit, std::string_view unit) {
    return {EvalError::Kind::Limit, fmt::format("the limit of {} {}", limit, unit)};
}

void add_to_render(std::size_t steps) {
    if (!WorkMeter::add(steps))
        throw over_limit(limits::kRenderSteps, "steps for all variants together");
}

}  // namespace

Budget::Budget() {
    if (current_budget == nullptr) current_budget = this;
}

Budget::~Budget() {
    if (current_budget != this) return;
    current_budget = nullptr;
    for (const auto& list : lists_) list->items.clear();
    for (const auto& dict : dicts_) dict->items.clear();
}

void Budget::spend_steps(std::size_t steps) {
    if (current_budget == nullptr) return;
    current_budget->steps_ += std::min(steps, limits::kTemplateSteps + 1);
    if (current_budget->steps_ > limits::kTemplateSteps) {
        throw over_limit(limits::kTemplateSteps, "template steps");
    }
    add_to_render(steps);
}

void Budget::spend_bytes(std::size_t bytes) {
    if (bytes > limits::kStringBytes)
        throw over_limit(limits::kStringBytes >> 20, "MiB in a string");
    if (current_budget != nullptr && (current_budget->bytes_ += bytes) > limits::kTemplateBytes) {
        throw over_limit(limits::kTemplateBytes >> 20, "MiB of text in a template");
    }
    add_to_render(bytes / WorkMeter::kBytesPerStep);
}

void Budget::adopt(const std::shared_ptr<ListData>& list) {
    if (current_budget != nullptr) current_budget->lists_.push_back(list);
}

void Budget::adopt(const std::shared_ptr<DictData>& dict) {
    if (current_budget != nullptr) current_budget->dicts_.push_back(dict);
}

EvalError type_error(std::string message) { return {EvalError::Kind::Type, std::move(message)}; }

EvalError syntax_error(std::string message, int line) {
    return {EvalError::Kind::Syntax, std::move(message), {}, line};
}

EvalError not_supported(std::string_view what, int line) {
    return {EvalError::Kind::Unsupported, std::string(what), {}, line};
}

void check_depth(int depth) {
    if (depth > limits::kNesting) throw over_limit(limits::kNesting, "levels of nesting");
}

Error located(const EvalError& error, Span where, std::string rule, std::string_view subject,
              std::string advice) {
    if (error.line > 0 && error.line != where.line) where = {where.file, error.line};
    if (error.kind == EvalError::Kind::Limit) {
        return past_limit(where, fmt::format("{} passes {}", where.str(), error.message));
    }
    if (error.kind == EvalError::Kind::Unsupported) {
        return unsupported(where, fmt::format("varsolve cannot evaluate {}", error.message));
    }
    return invalid(std::move(rule), where,
                   fmt::format("{} cannot be evaluated: {}", subject, error.message),
                   std::move(advice));
}

}  // namespace varsolve
