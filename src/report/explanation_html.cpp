#include "report/explanation_page.hpp"

#include <sha2.h>

#include <array>

#include "base/disk.hpp"
#include "report/findings.hpp"

namespace varsolve {
namespace {

/// For a recipe that has not rendered: its first name that no Jinja writes, or else its folder's.
std::string name_as_written(const Inputs& inputs) {
    for (const std::string_view line : inputs.recipe->lines()) {
        const auto words = split_words(line);
        const bool is_set = words.size() > 4 && words[1] == "set" && words[2] == "name";
        if (!is_set && (words.size() < 2 || words[0] != "name:")) continue;
        std::string name(words[is_set ? 4 : 1]);
        std::erase_if(name, [](char c) { return c == '"' || c == '\''; });
        if (!has_text(name, "{")) return name;
    }
    std::error_code ignored;
    return fs::canonical(inputs.root, ignored).filename();
}

/// The recipe's `feedstock-name`, or else its output with the shortest name; and the version.
std::string package_title(const Matrix& matrix) {
    const Build* main = nullptr;
    for (const PlatformMatrix& platform : matrix.platforms) {
        for (const Build& build : platform.recipe.builds) {
            if (main == nullptr || build.output.size() < main->output.size()) main = &build;
        }
    }
    if (main == nullptr || has_text(main->output, "{")) return name_as_written(matrix.inputs);
    const std::string& name = main->feedstock_name == "None" ? main->output : main->feedstock_name;
    return main->version.empty() || has_text(main->version, "*") ? name
                                                                 : name + " " + main->version;
}

std::string inputs_sentence(const Inputs& inputs, const Document& document) {
    const std::string pinning = document.pinning.empty() ? "" : "the pinning " + document.pinning;
    if (!inputs.is_bare()) {
        return fmt::format("As conda-smithy {} renders it, with {}{}.", document.emulates, pinning,
                           document.pinning_date.empty()
                               ? ""
                               : " of " + std::string(split(document.pinning_date, 'T')[0]));
    }
    Strings files = document.variant_files.value_or(Strings{});
    if (!pinning.empty()) files.insert(files.begin(), pinning);
    return fmt::format("A recipe by itself, with {}.",
                       files.empty() ? "no variant file" : join_and(files));
}

/// The page's policy lets only the script with this SHA-256, in base 64, run.
std::string script_hash(const std::string& script) {
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH + 1> digest{};
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(script.data()), script.size());
    SHA256Final(digest.data(), &context);
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < digest.size(); at += 3) {
        const int bits = digest[at] << 16 | digest[at + 1] << 8 | digest[at + 2];
        for (const int shift : {18, 12, 6, 0}) text += kDigits[bits >> shift & 63];
    }
    text.back() = '=';
    return text;
}

}  // namespace

std::string html_text(std::string_view text) {
    Strings lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
    std::string result = replace_all(join(lines, "\n"), "&", "&amp;");
    return replace_all(replace_all(replace_all(result, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

std::string explanation_html(const Explanation& explanation, const PageFacts& facts,
                             const Document& document) {
    const Matrix& matrix = *explanation.matrix;
    PageSources sources;
    const std::string answers = findings_html(explanation.answers, sources);
    const std::string grid = job_grid_html(matrix, facts.packages, sources);
    const std::string findings = findings_html(facts.findings, sources);
    const std::string tables = tables_html(explanation, sources);
    const std::string data = page_data(explanation, facts, sources);
    const std::string script = embedded_file("explain.js")->text();
    const auto worst = std::ranges::max_element(facts.findings, {}, &Finding::severity);
    return fmt::format(
        fmt::runtime(embedded_file("explain.html")->text()),
        fmt::arg("title", html_text(package_title(matrix))),
        fmt::arg("style", embedded_file("explain.css")->text()),
        fmt::arg("inputs", html_text(inputs_sentence(matrix.inputs, document))),
        fmt::arg("jobs", matrix.failed() ? "the render fails" : counted(matrix.job_count(), "job")),
        fmt::arg("severity", worst != facts.findings.end() ? to_string(worst->severity) : "clean"),
        fmt::arg("tally", count_findings(facts.findings)), fmt::arg("answers", answers),
        fmt::arg("grid", grid), fmt::arg("findings", findings), fmt::arg("tables", tables),
        fmt::arg("data", data), fmt::arg("script", script), fmt::arg("hash", script_hash(script)));
}

}  // namespace varsolve
