#include "smithy/jobs/job_file.hpp"

#include "base/error.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve {
namespace {

std::string values_text(const Cells& cells) {
    std::string text = "\n";
    for (const Cell& cell : cells) {
        text += "- ";
        text += cell.type == Cell::Type::Text ? scalar_text(cell.text) : to_lower(cell.text);
        text += '\n';
    }
    return text;
}

std::string zip_keys_text(const std::vector<Strings>& groups) {
    std::string text = "\n";
    for (const Strings& group : groups) {
        for (const std::string& key : group)
            text += fmt::format("{} - {}\n", &key == &group.front() ? "-" : " ", scalar_text(key));
    }
    return text;
}

std::string pins_text(const PinRunAsBuild& packages) {
    std::string text = "\n";
    for (const auto& [package, pins] : packages) {
        text += fmt::format("  {}:\n", scalar_text(package));
        for (auto pin = pins.rbegin(); pin != pins.rend(); ++pin)
            text += fmt::format("    {}: {}\n", scalar_text(pin->first), scalar_text(pin->second));
    }
    return text;
}

Platform platform_in_name(std::string_view name) {
    const auto parts = split(name, '_');
    return {std::string(parts[0]), parts.size() > 1 ? std::string(parts[1]) : ""};
}

}  // namespace

std::string job_file_text(const Job& job) {
    std::map<std::string_view, std::string> sections;
    for (const auto& [key, cells] : job.values) sections[key] = values_text(cells);
    if (!job.zip_keys.empty()) sections["zip_keys"] = zip_keys_text(job.zip_keys);
    if (!job.pin_run_as_build.empty())
        sections["pin_run_as_build"] = pins_text(job.pin_run_as_build);
    std::string text = sections.empty() ? "{}\n" : "";
    for (const auto& [key, section] : sections)
        text.append(scalar_text(key)).append(":") += section;
    return text;
}

Job parse_job_file(const SourceFile& file) {
    const std::string_view name = file.name().substr(0, file.name().rfind('.'));
    Job job{.name = std::string(name), .platform = platform_in_name(name)};
    const YamlPtr root = parse_yaml(file);
    if (!root->is_mapping() && !root->is_null()) {
        throw invalid("invalid-config", root->span, "a job file must be a mapping",
                      "rerender the feedstock to write it afresh");
    }
    for (const auto& [key, value] : root->pairs) {
        if (key->text == "zip_keys") {
            for (const YamlNode* group : value->as_list()) {
                Strings& keys = job.zip_keys.emplace_back();
                for (const YamlNode* member : group->as_list()) keys.push_back(member->text);
            }
        } else if (key->text == "pin_run_as_build") {
            for (const auto& [package, pins] : value->pairs) {
                for (const auto& [pin, pattern] : pins->pairs)
                    job.pin_run_as_build[package->text][pin->text] = pattern->text;
            }
        } else {
            Cells& cells = job.values[key->text] = {};
            for (const YamlNode* item : value->as_list()) cells.push_back({item->text, item->span});
        }
    }
    return job;
}

}  // namespace varsolve
