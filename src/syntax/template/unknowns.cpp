#include "syntax/template/unknowns.hpp"

#include <utility>

#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

thread_local Unknowns* current_unknowns = nullptr;

/// A mark is this and ten more digits, which still fits a 64-bit integer.
constexpr std::string_view kMarkStart = "79753186";
constexpr std::size_t kMarkLength = 18;

}  // namespace

Unknowns::Unknowns() : outer_(std::exchange(current_unknowns, this)) {}

Unknowns::~Unknowns() { current_unknowns = outer_; }

Unknowns* Unknowns::current() { return current_unknowns; }

bool Unknowns::any() { return current_unknowns != nullptr && !current_unknowns->marks_.empty(); }

void Unknowns::at_line(int line) {
    if (current_unknowns != nullptr) current_unknowns->line_ = line;
}

bool Unknowns::next_case() {
    while (!assumptions_.empty() && !assumptions_.back().holds) assumptions_.pop_back();
    if (assumptions_.empty()) return false;
    assumptions_.back().holds = false;
    turned_ = assumptions_.size() - 1;
    return true;
}

const Unknowns::Source* Unknowns::assumption() const {
    return turned_ < assumptions_.size() ? &assumptions_[turned_].source : nullptr;
}

std::size_t Unknowns::find(std::string_view text, std::size_t from) const {
    if (marks_.empty()) return text.npos;
    std::size_t at = text.find(kMarkStart, from);
    while (at != text.npos && !marks_.contains(text.substr(at, kMarkLength)))
        at = text.find(kMarkStart, at + 1);
    return at;
}

const Unknowns::Source* Unknowns::source_in(std::string_view text) const {
    const std::size_t at = find(text);
    return at != text.npos ? &marks_.find(text.substr(at, kMarkLength))->second.source : nullptr;
}

const Unknowns::Source* Unknowns::source_in(const Value& value, int depth) const {
    check_depth(depth);
    Budget::spend_steps(1);
    if (value.text() != nullptr || value.integer()) return source_in(value.str());
    if (const ListData* list = value.as_list()) {
        for (const Value& item : list->items) {
            if (const Source* source = source_in(item, depth + 1)) return source;
        }
    } else if (const DictData* dict = value.as_dict()) {
        for (const auto& [key, item] : dict->items) {
            for (const Value* part : {&key, &item}) {
                if (const Source* source = source_in(*part, depth + 1)) return source;
            }
        }
    }
    return nullptr;
}

std::string Unknowns::starred(std::string_view text) const {
    std::string result;
    std::size_t from = 0;
    for (std::size_t at = 0; (at = find(text, from)) != text.npos; from = at + kMarkLength)
        result.append(text.substr(from, at - from)) += '*';
    return result.append(text.substr(from));
}

Value Unknowns::add(std::string_view meaning, Mark mark) {
    constexpr std::uint64_t kDigits = 10'000'000'000;
    Budget::spend_steps(8);
    std::string text =
        fmt::format("{}{:010}", kMarkStart, std::hash<std::string_view>{}(meaning) % kDigits);
    marks_.try_emplace(text, std::move(mark));
    return text;
}

Value Unknowns::make(std::string name, bool lacks_file) {
    Unknowns* self = current_unknowns;
    if (self == nullptr) throw not_supported(fmt::format("`{}`", name));
    Source source{std::move(name), self->line_, false, lacks_file};
    if (!contains(self->sources_, source)) self->sources_.push_back(source);
    return self->add(source.name, {source});
}

Value Unknowns::unset(std::string name, std::optional<Value> if_tested) {
    Unknowns* self = current_unknowns;
    if (self == nullptr) return if_tested ? *if_tested : make(std::move(name));
    Source source{std::move(name), self->line_, true};
    if (!if_tested && !contains(self->sources_, source)) self->sources_.push_back(source);
    const std::string meaning =
        fmt::format("${} {}", source.name, if_tested ? if_tested->type_name() : "");
    return self->add(meaning, {std::move(source), std::move(if_tested)});
}

void Unknowns::note_written(std::string_view text) {
    const Source* source = any() ? current_unknowns->source_in(text) : nullptr;
    if (source != nullptr) add_once(current_unknowns->sources_, *source);
}

Value Unknowns::tested(Value value) {
    if (current_unknowns == nullptr || value.text() == nullptr) return value;
    const auto found = current_unknowns->marks_.find(*value.text());
    if (found == current_unknowns->marks_.end()) return value;
    return found->second.if_tested.value_or(std::move(value));
}

bool Unknowns::is_marked(const Value& value) {
    return any() && (value.text() != nullptr || value.integer()) &&
           current_unknowns->source_in(value, 0) != nullptr;
}

std::optional<Value> Unknowns::result_of(std::string_view operation, const Values& operands) {
    Unknowns* self = current_unknowns;
    if (self == nullptr || self->marks_.empty()) return std::nullopt;
    for (const Value& operand : operands) {
        const Source* source = self->source_in(operand, 0);
        if (source == nullptr) continue;
        std::string meaning(operation);
        for (const Value& each : operands) meaning.append(" ").append(each.repr());
        return self->add(meaning, {*source});
    }
    return std::nullopt;
}

bool Unknowns::holds(const Value& value) {
    if (!is_marked(value)) return value.truthy();
    if (const Value known = tested(value); !is_marked(known)) return known.truthy();
    Unknowns& self = *current_unknowns;
    const std::string mark = value.str();
    Budget::spend_steps(self.assumptions_.size());
    const auto known = std::ranges::find(self.assumptions_, mark, &Assumption::mark);
    if (known != self.assumptions_.end()) return known->holds;
    Source source = *self.source_in(value, 0);
    source.line = self.line_;
    return self.assumptions_.emplace_back(Assumption{mark, true, std::move(source)}).holds;
}

void stop_at_unknown(const Unknowns::Source& source, const SourceFile& recipe,
                     std::string_view what) {
    Error error = unsupported(
        Span{&recipe, source.line},
        fmt::format("{} depends on {}, which {}", what, source.name,
                    source.is_variable ? "is not set" : "varsolve cannot know before the build"));
    error.finding().notes = {source.is_variable
                                 ? fmt::format("give its value with --env {}=VALUE", source.name)
                                 : "write the value out in the recipe, or in a variant file"};
    throw error;
}

void require_known(std::string_view text, const Span& line) {
    const Unknowns::Source* source =
        current_unknowns != nullptr ? current_unknowns->source_in(text) : nullptr;
    if (source != nullptr)
        stop_at_unknown({source->name, line.line, source->is_variable}, *line.file);
}

}  // namespace varsolve
