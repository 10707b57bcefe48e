#include "report/migrations.hpp"

#include <nlohmann/json.hpp>

#include "report/changes.hpp"
#include "report/findings.hpp"
#include "report/json.hpp"

namespace varsolve {
namespace {

std::string state_of(const Migration& migration) {
    Strings parts{migration.is_applied ? "applied" : "not applied"};
    if (!migration.is_open) parts.emplace_back("the feedstock's own");
    if (migration.is_paused) parts.emplace_back("paused");
    if (migration.excludes_feedstock) parts.emplace_back("excludes this feedstock");
    if (!migration.waits_for.empty()) {
        parts.push_back(
            "waits for " + join_and(migration.waits_for) +
            (migration.blocked_by.empty() ? ", which the feedstock has or does not need" : ""));
    }
    return join(parts, "; ");
}

std::string migration_text(const Migration& migration, const Style& style, bool verbose) {
    std::string text = fmt::format("{}: {}\n", style.paint(Style::Ink::Bold, migration.name),
                                   printable(state_of(migration)));
    const std::string changes = changes_text(migration.changes, style, verbose);
    for (const std::string_view line : split_lines(changes)) text += fmt::format("  {}\n", line);
    for (const Finding& finding : migration.findings) {
        text += "  " +
                printable(fmt::format("brings {}[{}]: {}", to_string(finding.severity),
                                      finding.rule, headline_of(finding))) +
                "\n";
    }
    return text;
}

}  // namespace

void show_migrations(Document& document, std::vector<Migration> migrations, bool verbose) {
    document.json = [migrations](Json& json) {
        json["migrations"] = Json::array();
        for (const Migration& each : migrations) {
            Json findings = Json::array();
            for (const Finding& finding : each.findings) findings.push_back(finding_json(finding));
            json["migrations"].push_back({{"name", each.name},
                                          {"applied", each.is_applied},
                                          {"open", each.is_open},
                                          {"paused", each.is_paused},
                                          {"excluded", each.excludes_feedstock},
                                          {"waits_for", each.waits_for},
                                          {"blocked_by", each.blocked_by},
                                          {"changes", each.changes},
                                          {"findings", std::move(findings)}});
        }
    };
    document.text = [migrations = std::move(migrations), verbose](const Style& style) {
        std::string text;
        for (const Migration& each : migrations)
            text += migration_text(each, style, verbose) + "\n";
        const std::size_t applied = std::ranges::count_if(migrations, &Migration::is_applied);
        return text +
               style.paint(
                   Style::Ink::Bold,
                   migrations.empty()
                       ? "no open migration changes this feedstock"
                       : fmt::format("{} to take, {} applied",
                                     counted(migrations.size() - applied, "migration"), applied)) +
               "\n";
    };
}

}  // namespace varsolve
