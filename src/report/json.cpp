#include "report/json.hpp"

namespace varsolve {
namespace {

constexpr std::size_t kMostFields = 16;

Json span_json(const Label& span) {
    Json json = origin_json(span);
    json["label"] = text_or_null(span.remark);
    return json;
}

Json fix_json(const Fix& fix) {
    return {{"description", fix.description},
            {"proof", fix.proof},
            {"diff", fix.diff},
            {"safety", fix.safety},
            {"target", fix.target == Owner::Pinning ? "pinning" : "feedstock"}};
}

}  // namespace

Json origin_json(Span span) {
    return {{"file", span.file != nullptr ? Json(span.file->path()) : Json()},
            {"line", span.line > 0 ? Json(span.line) : Json()}};
}

Json finding_json(const Finding& finding) {
    Json json{{"rule", finding.rule},
              {"severity", to_string(finding.severity)},
              {"message", finding.message},
              {"feedstock", text_or_null(finding.feedstock)},
              {"platforms", finding.platforms}};
    json.update(span_json(finding.where));
    json["culprits"] = Json::array();
    for (const Label& culprit : finding.culprits) {
        if (culprit.file) json["culprits"].push_back(span_json(culprit));
    }
    json["notes"] = finding.notes;
    json["fix"] = finding.fix ? fix_json(*finding.fix) : Json();
    json["suggestions"] = Json::array();
    for (const auto& [description, diff] : finding.suggestions)
        json["suggestions"].push_back({{"description", description}, {"diff", diff}});
    return json;
}

Json document_json(const Document& document) {
    Json json{{"schema", 1},
              {"emulates", document.emulates},
              {"pinning", text_or_null(document.pinning)},
              {"findings", Json::array()}};
    // An object that has to grow copies all that it holds.
    json.get_ref<Json::object_t&>().reserve(kMostFields);
    if (!document.pinning_date.empty()) json["pinning_date"] = document.pinning_date;
    if (document.variant_files) json["variant_files"] = *document.variant_files;
    for (const Finding& finding : document.findings) {
        json["findings"].push_back(finding_json(finding));
    }
    if (document.json) document.json(json);
    return json;
}

std::string json_text(const Json& json, bool one_line) {
    return json.dump(one_line ? -1 : 2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string document_json_text(const Document& document, bool one_line) {
    return json_text(document_json(document), one_line);
}

}  // namespace varsolve
