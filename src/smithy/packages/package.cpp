#include "smithy/packages/package.hpp"

#include "smithy/recipe/build.hpp"

namespace varsolve {

JobRequirement JobRequirement::parse(Section section, std::string_view text, Span span) {
    Requirement written = Requirement::parse(Requirement::Section::Run, text, span);
    JobRequirement result{.section = section,
                          .name = std::move(written.name),
                          .span = span,
                          .pin = PinCall::read(written.constraint),
                          .channel = std::move(written.channel)};
    if (!result.pin) result.constraint = std::move(written.constraint);
    return result;
}

std::string JobRequirement::spec() const {
    std::string text = channel.empty() ? name : channel + "::" + name;
    return constraint.empty() ? text : text.append(" ").append(constraint);
}

std::string OutputPackage::file_name() const {
    return fmt::format("{}-{}-{}", name, version, build);
}

std::string OutputPackage::identity() const {
    return is_hashed && !open.empty() ? file_name() + hash_input : file_name();
}

bool OutputPackage::takes_run_exports() const {
    return std::ranges::any_of(requirements, [&](const JobRequirement& each) {
        return each.section == JobRequirement::Section::Host ||
               each.section == JobRequirement::Section::Build;
    });
}

const Cell* OutputPackage::value(std::string_view key) const {
    const auto found = variant.find(key);
    return found != variant.end() ? &found->second : nullptr;
}

const JobRequirement* OutputPackage::find(JobRequirement::Section section,
                                          std::string_view wanted) const {
    const auto found = std::ranges::find_if(requirements, [&](const JobRequirement& each) {
        return each.section == section && each.name == wanted;
    });
    return found != requirements.end() ? &*found : nullptr;
}

std::string_view to_string(JobRequirement::Section section) {
    for (const auto& [each, name] : JobRequirement::kSections) {
        if (each == section) return name;
    }
    return JobRequirement::kRunConstraints;
}

std::string list_of(const JobRequirement& requirement) {
    return contains(JobRequirement::kExportKinds, requirement.list)
               ? fmt::format("run_exports/{}", requirement.list)
               : std::string(to_string(requirement.section));
}

}  // namespace varsolve
