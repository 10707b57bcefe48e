#include "report/fleet_report.hpp"

#include <array>

#include "report/findings.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/sarif.hpp"

namespace varsolve {
namespace {

/// A step's summary may have 1 MiB. This leaves room for the closing part.
constexpr std::size_t kSummaryBytes = 950'000;

void add_pages(RulePages& pages, const RulePages& more, const std::vector<Finding>& findings) {
    for (const RulePage& page : more) {
        if (std::ranges::count(findings, page.name, &Finding::rule) > 0 &&
            std::ranges::count(pages, page.name, &RulePage::name) == 0) {
            pages.push_back(page);
        }
    }
}

std::string inline_json(const Json& json) { return std::string(trim_right(json_text(json, true))); }

void append_items(std::string& list, const std::string& items) {
    if (!list.empty() && !items.empty()) list += ",\n";
    list += items;
}

void append_lists(std::map<std::string, std::string>& lists, const Json& object) {
    for (const auto& [name, value] : object.items()) {
        if (!value.is_array()) continue;
        std::string& list = lists[name];
        for (const Json& item : value) append_items(list, "    " + inline_json(item));
    }
}

/// A feedstock's file keeps its parses alive, and they are many times its size.
std::vector<Finding> without_parses(std::vector<Finding> findings) {
    std::map<FilePtr, FilePtr> copies;
    const auto detach = [&](Label& label) {
        FilePtr& file = label.owned_file;
        if (!file || file->owner() != Owner::Feedstock) return;
        FilePtr& copy = copies[file];
        if (!copy) copy = SourceFile::make(file->path(), file->bytes(), file->owner());
        file = copy;
        label.file = copy.get();
    };
    for (Finding& finding : findings) {
        detach(finding.where);
        for (Label& culprit : finding.culprits) detach(culprit);
        if (finding.fix) finding.fix->changes.clear();
    }
    return findings;
}

std::string_view outcome_name(Exit exit) {
    constexpr std::array kNames{"fine", "failed", "refused", "not supported",
                                "stopped by a bug in varsolve"};
    return kNames.at(static_cast<std::size_t>(exit));
}

}  // namespace

FleetReport::Part FleetReport::part_for(const std::string& folder, Exit exit,
                                        const Document& document) const {
    Part part{exit, document.pinning};
    const Json outcome{{"feedstock", folder}, {"exit", static_cast<int>(exit)}};
    if (format_ == "jsonl") {
        Json fields = document_json(document);
        Json line = outcome;
        line.get_ref<Json::object_t&>().reserve(line.size() + fields.size());
        for (auto& [name, value] : fields.get_ref<Json::object_t&>()) line[name] = std::move(value);
        part.streamed = json_text(line, true);
    } else if (format_ == "json") {
        Json json = document_json(document);
        json["feedstocks"].push_back(outcome);
        if (document.variant_files)
            json["feedstocks"][0]["variant_files"] = *document.variant_files;
        json.erase("variant_files");
        append_lists(part.lists, json);
    } else if (format_ == "sarif") {
        part.findings = without_parses(document.findings);
        add_pages(part.rules, document.rules, document.findings);
    } else if (format_ == "github") {
        for (const Finding& finding : document.findings) part.annotations.emplace_back(finding);
    } else if (exit == Exit::Fine && document.findings.empty() && !document.has_changed_files) {
        return part;
    } else if (format_ == "markdown") {
        part.streamed =
            fmt::format("## {}\n\n{}\n", markdown_code(folder), document_markdown(document));
    } else {
        part.streamed = fmt::format("{}\n{}\n", style_.paint(Style::Ink::Bold, "== " + folder),
                                    whole_text(document));
    }
    return part;
}

std::string FleetReport::add(Part part) {
    ++exits_[part.exit];
    if (kept_.pinning.empty()) kept_.pinning = part.pinning;
    for (const auto& [name, items] : part.lists) append_items(kept_.lists[name], items);
    add_pages(kept_.rules, part.rules, part.findings);
    append(kept_.findings, part.findings);
    for (const Annotation& each : part.annotations) part.streamed += annotations_.add(each);
    if (format_ == "markdown" && !part.streamed.empty() &&
        (written_ += part.streamed.size()) > kSummaryBytes) {
        ++left_out_;
        return "";
    }
    return std::move(part.streamed);
}

std::string FleetReport::finish(Document closing) {
    if (closing.pinning.empty()) closing.pinning = kept_.pinning;
    if (format_ == "jsonl") return closing.json ? document_json_text(closing, true) : "";
    if (format_ == "json") return whole_json(closing);
    if (format_ == "github") {
        std::string text;
        for (const Finding& finding : closing.findings)
            text += annotations_.add(Annotation(finding));
        return text + annotations_.finish();
    }
    if (format_ == "sarif") {
        append(kept_.findings, closing.findings);
        append(kept_.rules, closing.rules);
        return sarif_text(kept_.findings, kept_.rules);
    }
    if (format_ == "markdown") {
        const std::string cut =
            left_out_ == 0
                ? ""
                : fmt::format("{} left out for lack of room; the text format has them all.\n\n",
                              counted(left_out_, "more feedstock"));
        return cut +
               (closing.markdown ? document_markdown(closing) : fmt::format("**{}**\n", tally()));
    }
    return closing.text ? whole_text(closing) : style_.paint(Style::Ink::Bold, tally()) + "\n";
}

std::string FleetReport::whole_text(const Document& document) const {
    const std::string findings = findings_text(document.findings, style_, document.show_fixes);
    const std::string text = document.text ? document.text(style_) : "";
    return findings + (findings.empty() || text.empty() ? "" : "\n") + text;
}

/// The lists stay text: as JSON values a large fleet's would take ten times the memory.
std::string FleetReport::whole_json(const Document& closing) {
    Json json = document_json(closing);
    json["feedstocks"] = Json::array();
    append_lists(kept_.lists, json);
    std::string text;
    const auto start_field = [&](const std::string& name) {
        text += fmt::format("{}\n  {}: ", text.empty() ? '{' : ',', inline_json(name));
    };
    for (const auto& [name, value] : json.items()) {
        if (value.is_array()) continue;
        start_field(name);
        text += inline_json(value);
    }
    for (const auto& [name, items] : kept_.lists) {
        start_field(name);
        text.append(items.empty() ? "[" : "[\n")
            .append(items)
            .append(items.empty() ? "]" : "\n  ]");
    }
    return std::move(text) + "\n}\n";
}

std::string FleetReport::tally() const {
    std::size_t total = 0;
    Strings counts;
    for (const auto& [exit, count] : exits_) {
        total += count;
        counts.push_back(fmt::format("{} {}", count, outcome_name(exit)));
    }
    return counted(total, "feedstock") + (total > 0 ? ": " : "") + join_and(counts);
}

}  // namespace varsolve
