#include "syntax/template/regex_search.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.hpp"
#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

using NamedGroups = std::vector<std::pair<Value, Value>>;

/// Python's \Z is PCRE2's \z.
std::string in_pcre_spelling(std::string pattern) {
    for (std::size_t at = 0; at + 1 < pattern.size(); ++at) {
        if (pattern[at] == '\\' && pattern[++at] == 'Z') pattern[at] = 'z';
    }
    return pattern;
}

/// PCRE2's own limit starts anew at each place in the text, so the steps are counted here.
int count_regex_step(pcre2_callout_block* /*step*/, void* steps) {
    return ++*static_cast<std::size_t*>(steps) > limits::kRegexSteps ? PCRE2_ERROR_MATCHLIMIT : 0;
}

NamedGroups named_groups(const pcre2_code* code, const Values& groups) {
    std::uint32_t count = 0;
    std::uint32_t size = 0;
    const unsigned char* table = nullptr;
    pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &size);
    pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, static_cast<void*>(&table));
    NamedGroups named;
    for (; count > 0; --count, table += size)
        named.emplace_back(reinterpret_cast<const char*>(table + 2),
                           groups[table[0] << 8 | table[1]]);
    return named;
}

Value match_object(const Values& groups, const NamedGroups& named) {
    NamedGroups items = named;
    for (std::int64_t i = 0; i < std::ssize(groups); ++i) items.emplace_back(i, groups[i]);
    const auto group = [all = Value::dict(items)](const Arguments& given) {
        Values found;
        for (const Value& name : given.positional.empty() ? Values{0} : given.positional) {
            const auto value = all.as_dict()->get(name);
            if (!value) throw type_error(fmt::format("the pattern has no group {}", name.repr()));
            found.push_back(*value);
        }
        return found.size() == 1 ? found[0] : Value::list(found, true);
    };
    items.emplace_back("group", Value::function(group));
    items.emplace_back("groups", Value::function([groups](const Arguments&) {
                           return Value::list({groups.begin() + 1, groups.end()}, true);
                       }));
    items.emplace_back("groupdict",
                       Value::function([named](const Arguments&) { return Value::dict(named); }));
    return Value::dict(std::move(items));
}

}  // namespace

Value regex_search(const std::string& pattern, const std::string& text) {
    const std::string spelled = in_pcre_spelling(pattern);
    int status = 0;
    PCRE2_SIZE offset = 0;
    const std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code(
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(spelled.data()), spelled.size(),
                      PCRE2_UTF | PCRE2_UCP | PCRE2_AUTO_CALLOUT, &status, &offset, nullptr),
        pcre2_code_free);
    if (!code) throw not_supported(fmt::format("the regular expression `{}`", pattern));
    const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
        pcre2_match_data_create_from_pattern(code.get(), nullptr), pcre2_match_data_free);
    const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context(
        pcre2_match_context_create(nullptr), pcre2_match_context_free);
    if (!match || !context) throw std::bad_alloc();
    std::size_t steps = 0;
    pcre2_set_callout(context.get(), count_regex_step, &steps);
    pcre2_set_heap_limit(context.get(), limits::kTemplateBytes >> 10);
    status = pcre2_match(code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), 0, 0,
                         match.get(), context.get());
    Budget::spend_steps((steps + text.size()) / 16);
    if (status == PCRE2_ERROR_NOMATCH) return {};
    if (status <= PCRE2_ERROR_UTF8_ERR1 && status >= PCRE2_ERROR_UTF8_ERR21)
        throw type_error("the file to search is not UTF-8");
    if (status < 0) {
        throw EvalError(
            EvalError::Kind::Limit,
            fmt::format("the limit of {} steps for a regular expression", limits::kRegexSteps));
    }
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(match.get());
    Values groups(pcre2_get_ovector_count(match.get()));
    for (std::size_t i = 0; i < static_cast<std::size_t>(status); ++i) {
        if (ends[2 * i] == PCRE2_UNSET) continue;
        Budget::spend_bytes(ends[2 * i + 1] - ends[2 * i]);
        groups[i] = text.substr(ends[2 * i], ends[2 * i + 1] - ends[2 * i]);
    }
    return match_object(groups, named_groups(code.get(), groups));
}

}  // namespace varsolve
