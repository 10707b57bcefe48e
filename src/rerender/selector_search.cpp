#include "rerender/selector_search.hpp"

namespace varsolve {
namespace {

/// In brackets if it has an `or` outside of any.
std::string as_factor(const std::string& selector) {
    int depth = 0;
    for (std::size_t at = 0; at < selector.size(); ++at) {
        depth += selector[at] == '(' ? 1 : selector[at] == ')' ? -1 : 0;
        if (depth == 0 && selector.compare(at, 4, " or ") == 0) return "(" + selector + ")";
    }
    return selector;
}

/// The selector, and each part of it that an `and` or an `or` joins to the rest.
void add_parts(std::string_view selector, Strings& parts) {
    if (selector.empty()) return;
    for (const std::string_view joint : {" or ", " and "}) {
        int depth = 0;
        for (std::size_t at = 0; at < selector.size(); ++at) {
            depth += selector[at] == '(' ? 1 : selector[at] == ')' ? -1 : 0;
            if (depth != 0 || !selector.substr(at).starts_with(joint)) continue;
            add_once(parts, std::string(selector));
            add_parts(selector.substr(0, at), parts);
            return add_parts(selector.substr(at + joint.size()), parts);
        }
    }
    const bool is_bracketed = selector.starts_with('(') && selector.ends_with(')');
    if (is_bracketed) return add_parts(selector.substr(1, selector.size() - 2), parts);
    add_once(parts, std::string(selector));
}

std::string conjunction(const std::string& left, const std::string& right) {
    if (left.empty() || right.empty()) return left + right;
    return as_factor(left) + " and " + as_factor(right);
}

std::string negation(const std::string& selector) {
    if (selector.starts_with("not ")) {
        const std::string rest = selector.substr(4);
        if (std::ranges::all_of(rest, is_word)) return rest;
        if (rest.starts_with('(') && rest.find(')') + 1 == rest.size())
            return rest.substr(1, rest.size() - 2);
    }
    return std::ranges::all_of(selector, is_word) ? "not " + selector : "not (" + selector + ")";
}

std::string platform_words(const Platform& platform) {
    return fmt::format("{} and {}", platform.os,
                       platform.arch == "64"   ? "x86_64"
                       : platform.arch == "32" ? "x86 and not x86_64"
                                               : platform.arch);
}

std::string variable_is(const BuildSetting& setting, const char* name) {
    const auto found = setting.environment.find(name);
    return fmt::format(R"(os.environ.get("{}", "") == "{}")", name,
                       found != setting.environment.end() ? found->second : "");
}

}  // namespace

const std::vector<bool>& SelectorSearch::truth_of(const std::string& selector) {
    if (const auto known = truths_.find(selector); known != truths_.end()) return known->second;
    std::vector<bool> truth;
    for (const BuildSetting& setting : settings_) truth.push_back(setting.holds(selector));
    return truths_[selector] = std::move(truth);
}

bool SelectorSearch::fits(const std::string& selector, const LinePresence& wanted) {
    return std::ranges::equal(
        wanted, truth_of(selector),
        [](std::optional<bool> asked, bool holds) { return asked.value_or(holds) == holds; });
}

std::string SelectorSearch::find(const LinePresence& wanted, const std::string& own,
                                 const Strings& others) {
    if (fits(own, wanted)) return own;
    // Only a term that holds wherever the line is wanted can narrow it.
    LinePresence kept = wanted;
    std::ranges::replace(kept, std::optional(false), std::optional<bool>());
    Strings terms;
    Strings parts;
    for (const std::string& other : others) add_parts(other, parts);
    for (const std::string& part : parts) {
        try {
            for (const std::string& term : {part, negation(part)}) {
                if (fits(term, kept)) add_once(terms, term);
            }
        } catch (const Error&) {
            // It is no selector without the rest.
        }
    }
    std::ranges::stable_sort(terms, {}, &std::string::size);
    constexpr std::size_t kMostTerms = 16;
    terms.resize(std::min(terms.size(), kMostTerms));
    for (const std::string& start : {std::string(), own}) {
        for (const std::string& term : terms) {
            if (fits(conjunction(start, term), wanted)) return conjunction(start, term);
        }
    }
    for (std::size_t first = 0; first < terms.size(); ++first) {
        for (std::size_t second = first + 1; second < terms.size(); ++second) {
            std::string both = conjunction(conjunction(own, terms[first]), terms[second]);
            if (fits(both, wanted)) return both;
        }
    }
    return fits("", wanted) ? "" : spelled_out(wanted);
}

/// Each term is as wide as it can be without taking in a setting where the line is not wanted.
std::string SelectorSearch::spelled_out(const LinePresence& wanted) {
    LinePresence unwanted = wanted;
    std::ranges::replace(unwanted, std::optional(true), std::optional<bool>());
    Strings terms;
    for (std::size_t place = 0; place < settings_.size(); ++place) {
        const auto covers = [&](const std::string& term) { return truth_of(term)[place]; };
        if (wanted[place] != true || std::ranges::any_of(terms, covers)) continue;
        const BuildSetting& setting = settings_[place];
        Strings factors{platform_words(setting.platform), setting.platform.os,
                        variable_is(setting, "CF_CUDA_ENABLED"),
                        variable_is(setting, "BUILD_PLATFORM"),
                        variable_is(setting, "DEFAULT_LINUX_VERSION")};
        for (const std::size_t spare : {4, 3, 2, 0, 1}) {
            Strings fewer = factors;
            fewer[spare].clear();
            Strings left = fewer;
            std::erase(left, "");
            if (!left.empty() && fits(join(left, " and "), unwanted)) factors = std::move(fewer);
        }
        std::erase(factors, "");
        terms.push_back(join(factors, " and "));
    }
    for (std::string& term : terms) {
        if (terms.size() > 1 && has_text(term, " ")) term = "(" + term + ")";
    }
    return terms.empty() ? "False" : join(terms, " or ");
}

}  // namespace varsolve
