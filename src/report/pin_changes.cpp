#include "report/pin_changes.hpp"

#include "report/json.hpp"
#include "report/markdown.hpp"

namespace varsolve {
namespace {

std::string where_it_holds(const PinChange& change, std::size_t platforms) {
    const bool is_everywhere = platforms > 1 && change.platforms.size() == platforms;
    return (is_everywhere ? "all platforms" : join(change.platforms, ", ")) +
           (change.condition.empty() ? "" : "; " + change.condition);
}

}  // namespace

void to_json(Json& json, const PinChange& change) {
    json = {{"key", change.key},
            {"from", change.values.from},
            {"to", change.values.to},
            {"platforms", change.platforms},
            {"condition", text_or_null(change.condition)}};
    json.update(origin_json(change.where));
}

std::string pins_text(const PinChanges& changes, std::size_t platforms, std::string_view indent) {
    std::string text;
    for (const PinChange& change : changes) {
        text +=
            printable(fmt::format("{}{} ({})", indent, describe_change(change.key, change.values),
                                  where_it_holds(change, platforms))) +
            "\n";
    }
    return text;
}

std::string pins_markdown(const PinChanges& changes, std::size_t platforms,
                          std::string_view indent) {
    std::string text;
    for (const PinChange& change : changes) {
        text += fmt::format("{}- {} ({})\n", indent,
                            markdown_code(describe_change(change.key, change.values)),
                            markdown_text(where_it_holds(change, platforms)));
    }
    return text;
}

}  // namespace varsolve
