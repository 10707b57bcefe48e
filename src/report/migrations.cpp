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
    if (migration.excludes_feedstock) parts.emplace_back("not meant for this feedstock");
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

std::string migrations_tally(const std::vector<Migration>& migrations) {
    if (migrations.empty())
        return "nothing to list: only migrations that change the jobs are shown";
    const std::size_t applied = std::ranges::count_if(migrations, &Migration::is_applied);
    const std::size_t held = std::ranges::count_if(migrations, [](const Migration& each) {
        return !each.is_applied && (each.is_paused || each.excludes_feedstock);
    });
    return fmt::format("{} to take, {} applied{}",
                       counted(migrations.size() - applied - held, "migration"), applied,
                       held > 0 ? fmt::format(", {} that the bot would not offer", held) : "");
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
        return text + style.paint(Style::Ink::Bold, migrations_tally(migrations)) + "\n";
    };
}

}  // namespace varsolve
