#include "syntax/template/filters.hpp"

#include <map>

#include "syntax/template/budget.hpp"

namespace varsolve {
namespace {

/// Stands for the parameters of a filter that takes any.
constexpr std::string_view kAny = "*";

/// Each of Jinja's filters, with its parameters after the subject.
const std::map<std::string_view, std::string_view>& jinja_filters() {
    static const std::map<std::string_view, std::string_view> filters = {
        {"abs", ""},
        {"attr", "name"},
        {"batch", "linecount fill_with"},
        {"capitalize", ""},
        {"center", "width"},
        {"count", ""},
        {"d", "default_value boolean"},
        {"default", "default_value boolean"},
        {"dictsort", "case_sensitive by reverse"},
        {"e", ""},
        {"escape", ""},
        {"filesizeformat", "binary"},
        {"first", ""},
        {"float", "default"},
        {"forceescape", ""},
        {"format", kAny},
        {"groupby", "attribute default case_sensitive"},
        {"indent", "width first blank"},
        {"int", "default base"},
        {"items", ""},
        {"join", "d attribute"},
        {"last", ""},
        {"length", ""},
        {"list", ""},
        {"lower", ""},
        {"map", kAny},
        {"max", "case_sensitive attribute"},
        {"min", "case_sensitive attribute"},
        {"pprint", ""},
        {"random", ""},
        {"reject", kAny},
        {"rejectattr", kAny},
        {"replace", "old new count"},
        {"reverse", ""},
        {"round", "precision method"},
        {"safe", ""},
        {"select", kAny},
        {"selectattr", kAny},
        {"slice", "slices fill_with"},
        {"sort", "reverse case_sensitive attribute"},
        {"string", ""},
        {"striptags", ""},
        {"sum", "attribute start"},
        {"title", ""},
        {"tojson", "indent"},
        {"trim", "chars"},
        {"truncate", "length killwords end leeway"},
        {"unique", "case_sensitive attribute"},
        {"upper", ""},
        {"urlencode", ""},
        {"urlize", "trim_url_limit nofollow target rel extra_schemes"},
        {"wordcount", ""},
        {"wordwrap", "width break_long_words wrapstring break_on_hyphens"},
        {"xmlattr", "autospace"}};
    return filters;
}

}  // namespace

bool is_filter(std::string_view name, Dialect dialect) {
    if (dialect != Dialect::MiniJinja) return jinja_filters().contains(name);
    return is_one_of(name, {"abs",   "bool", "default", "first",   "int",
                            "join",  "last", "length",  "list",    "lower",
                            "max",   "min",  "replace", "reverse", "sort",
                            "split", "trim", "unique",  "upper",   "version_to_buildstring"});
}

void check_filter_call(const FilterCall& call) {
    const auto& [name, subject, arguments, dialect] = call;
    if (!is_filter(name, dialect)) throw syntax_error(fmt::format("there is no filter `{}`", name));
    if (dialect == Dialect::MiniJinja || (arguments.positional.empty() && arguments.named.empty()))
        return;
    const auto parameters = split_words(jinja_filters().at(name));
    if (contains(parameters, kAny)) return;
    if (arguments.positional.size() > parameters.size()) {
        throw type_error(
            fmt::format("`{}` takes at most {}", name, counted(parameters.size(), "argument")));
    }
    for (const auto& named : arguments.named) {
        if (!contains(parameters, named.first))
            throw type_error(fmt::format("`{}` has no argument `{}`", name, named.first));
    }
}

}  // namespace varsolve
