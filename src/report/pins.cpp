#include "report/gpu.hpp"

#include "report/json.hpp"
#include "report/style.hpp"

namespace varsolve {
namespace {

Table::Field availability_field(const Pin& pin) {
    if (pin.last_available) return {*pin.last_available};
    if (pin.status == Pin::Status::Unknown) return {"unknown", Style::Ink::Dim};
    return {"none", pin.status == Pin::Status::Source ? Style::Ink::Yellow : Style::Ink::Red};
}

/// A JSON string is a YAML one too.
std::string quoted_for_yaml(const std::string& text) { return std::string(trim(json_text(text))); }

std::string limit_line(const Pin& pin, const std::string& version) {
    // Without the package's revision and CUDA label.
    return fmt::format("      \"{}\": {}\n", pin.cuda,
                       quoted_for_yaml(version.substr(0, version.find_first_of("-+"))));
}

}  // namespace

std::string pins_text(const std::vector<Pin>& pins, const Style& style) {
    if (pins.empty()) return "";
    Table table({"CUDA", "last supported", "last available", ""});
    for (const Pin& pin : pins) {
        table.add_fields({pin.cuda.str(),
                          pin.last_supported ? Table::Field(pin.last_supported->str())
                                             : Table::Field("unknown", Style::Ink::Dim),
                          availability_field(pin),
                          pin.install.empty() ? pin.reason : "apt-get install " + pin.install});
    }
    const std::string title = fmt::format("{} ({})", pins.front().package, pins.front().provider);
    return style.paint(Style::Ink::Bold, title) + "\n" + table.str(style);
}

void to_json(Json& json, const Pin& pin) {
    json = {{"package", pin.package},
            {"cuda", pin.cuda.str()},
            {"last_supported", pin.last_supported ? Json(pin.last_supported->str()) : Json()},
            {"last_available", pin.last_available ? Json(*pin.last_available) : Json()},
            {"provider", pin.provider},
            {"status", to_string(pin.status)},
            {"install", text_or_null(pin.install)},
            {"reason", pin.reason}};
}

std::string pins_rules(const std::vector<Pin>& pins, const std::string& source) {
    std::string available;
    std::string supported;
    for (const Pin& pin : pins) {
        if (pin.last_available) {
            available += limit_line(pin, *pin.last_available);
        } else if (pin.last_supported) {
            supported += limit_line(pin, pin.last_supported->str());
        }
    }
    const auto rule = [&](const char* name, const char* state, const std::string& limits) {
        if (limits.empty()) return std::string();
        return fmt::format(
            "  {0}-{1}:\n"
            "    reason: no later {0} is {2} for this CUDA\n"
            "    source: {3}\n"
            "    provider: {4}\n"
            "    package: {0}\n"
            "    last_supported:\n{5}",
            pins.front().package, name, state, quoted_for_yaml(source),
            pins.front().provider == kAptProvider ? kAptProvider : kCondaProvider, limits);
    };
    const std::string rules = rule("past-last-available", "available", available) +
                              rule("past-vendor-limit", "supported", supported);
    return "version: 1\nrules:" + (rules.empty() ? " {}\n" : "\n" + rules);
}

}  // namespace varsolve
