#include "support/cases.hpp"

#include "feedstock/inputs.hpp"
#include "feedstock/pinning.hpp"
#include "smithy/jobs/job_file.hpp"
#include "support/memory_tree.hpp"
#include "syntax/yaml/parse.hpp"

namespace varsolve::testing {

std::vector<fs::path> case_folders(const fs::path& parent) {
    std::vector<fs::path> folders;
    for (const auto& entry : fs::directory_iterator(parent)) {
        if (entry.is_directory()) folders.push_back(entry.path());
    }
    std::ranges::sort(folders);
    return folders;
}

Inputs load_case(const fs::path& folder, std::string_view smithy) {
    fs::path pinning = folder / "pinning";
    if (!fs::exists(pinning)) {
        const FilePtr description = read_source(folder / "case.json");
        pinning = folder / "../../pinning" / (*parse_yaml(*description))["pinning"].text;
    }
    Inputs inputs = load_feedstock(DiskTree(folder / "feedstock"), folder.filename().string());
    inputs.pinning = load_pinning(pinning);
    inputs.profile = Profile::find(smithy);
    return inputs;
}

Inputs inputs_from(const Files& files) {
    Inputs inputs = load_feedstock(MemoryTree(files), ".");
    Pinning pinning{.location = "pinning"};
    for (const auto& [path, text] : files) {
        if (!path.starts_with("pinning/")) continue;
        FilePtr file = SourceFile::make(path, text, Owner::Pinning);
        if (path.starts_with("pinning/migrations/")) {
            pinning.has_migrations = true;
            pinning.migrators.push_back(std::move(file));
        } else {
            pinning.config = std::move(file);
        }
    }
    if (pinning.config) inputs.pinning = std::make_shared<Pinning>(std::move(pinning));
    return inputs;
}

Files rendered_files(const Matrix& matrix) {
    Files files;
    for (const Job& job : matrix.jobs()) files[job.name + ".yaml"] = job_file_text(job);
    return files;
}

Files stored_job_files(const fs::path& folder) {
    Files files = read_files(folder);
    std::erase_if(files, [](const auto& file) {
        return has_text(file.first, "/") || !file.first.ends_with(".yaml");
    });
    return files;
}

std::string first_difference(const Files& actual, const Files& expected) {
    for (const auto& [name, text] : actual) {
        const auto found = expected.find(name);
        if (found == expected.end()) return "unexpected " + name;
        if (found->second != text) return name + " is\n" + text + "and not\n" + found->second;
    }
    for (const auto& [name, text] : expected) {
        if (!actual.contains(name)) return "missing " + name;
    }
    return "";
}

}  // namespace varsolve::testing
