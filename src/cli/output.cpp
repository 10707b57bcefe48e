#include "cli/output.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/disk.hpp"
#include "cli/pinning_age.hpp"
#include "index/url.hpp"
#include "report/findings.hpp"
#include "report/github.hpp"
#include "report/json.hpp"
#include "report/markdown.hpp"
#include "report/sarif.hpp"
#include "report/workflow_commands.hpp"

namespace varsolve {
namespace {

Style style_of(int descriptor) {
    return {::isatty(descriptor) == 1 && !environment_variable("NO_COLOR") &&
            environment_variable("TERM") != "dumb"};
}

/// Says how old the pinning is, since nothing refreshes one by itself.
std::string pinning_remark(const std::string& pinning) {
    const std::string age = pinning_age(pinning);
    const std::string remark = "pinning: " + pinning + (age.empty() ? "" : " (" + age + ")");
    return style_of(STDERR_FILENO).paint(Style::Ink::Dim, remark) + "\n";
}

void remark_findings(const Document& document) {
    write_remark(findings_text(document.findings, style_of(STDERR_FILENO), document.show_fixes));
}

void print_text(const Document& document) {
    const Style style = result_style();
    std::string text = document.text ? document.text(style) : "";
    if (document.findings_are_result && !document.findings.empty()) {
        text.insert(0, findings_text(document.findings, style, document.show_fixes) +
                           (text.empty() ? "" : "\n"));
    }
    write_result(text);
    if (document.findings_are_result) return;
    if (!text.empty() && !document.findings.empty()) write_remark("\n");
    remark_findings(document);
}

/// The whole output in a format that holds findings; none for any other format.
std::optional<std::string> with_findings(const Document& document, std::string_view format) {
    if (format.starts_with("json")) return document_json_text(document, format == "jsonl");
    if (format == "github") return annotations_text(document.findings);
    if (format == "sarif") return sarif_text(document.findings, document.rules);
    if (format == "markdown") return document_markdown(document);
    if (format == "html" && document.html) return document.html();
    return std::nullopt;
}

bool is_recipe_of_feedstock(const Inputs& inputs) {
    std::error_code ignored;
    return inputs.is_bare() && fs::exists(inputs.root + "/../conda-forge.yml", ignored) &&
           fs::equivalent(inputs.root, inputs.root + "/../recipe", ignored);
}

std::optional<Strings> variant_files_of(const Inputs& inputs) {
    if (!inputs.recipe || !inputs.is_bare()) return std::nullopt;
    Strings paths;
    for (const FilePtr& file : inputs.variant_files()) {
        const bool is_as_typed =
            contains(inputs.earlier_configs, file) || contains(inputs.extra_configs, file);
        paths.push_back(
            (fs::path(is_as_typed ? "" : inputs.root) / file->path()).lexically_normal());
    }
    return paths;
}

void remark_variant_files(const Call& call, const Document& document) {
    if (format_of(call).starts_with("json") || !document.variant_files) return;
    const Strings& paths = *document.variant_files;
    if (paths.empty() && !document.pinning.empty()) return;
    const std::string remark = "variant files: " + (paths.empty() ? "none" : join(paths, ", "));
    write_remark(style_of(STDERR_FILENO).paint(Style::Ink::Dim, remark) + "\n");
}

void write_as_it_is(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw bad_call(fmt::format("cannot write the output: {}", std::strerror(errno)));
    }
}

}  // namespace

Flags format_flag(const Strings& more) {
    Strings choices{"text", "json"};
    for (const std::string& format : more) add_once(choices, format);
    return {{"--format", "FORMAT", "How to print the result.", false, choices}};
}

Flags verbose_flag() {
    return {{"--verbose", "", "List each job that changes, below the causes."}};
}

std::string format_of(const Call& call) { return call.value("--format").value_or("text"); }

std::string emulation_named_by(const Call& call) {
    const Profile* named = Profile::find(call.value("--emulate").value_or(""));
    return std::string((named != nullptr ? *named : Profile::newest()).version);
}

void remark_pinning(const Call& call, const std::string& pinning) {
    if (format_of(call).starts_with("json") || pinning.empty()) return;
    write_remark(pinning_remark(pinning));
}

Document document_for(const Inputs& inputs, std::vector<Finding> findings) {
    return {.emulates = std::string(inputs.profile->version),
            .pinning = inputs.pinning ? inputs.pinning->location : "",
            .variant_files = variant_files_of(inputs),
            .findings = std::move(findings)};
}

void note_if_without_feedstock(const Inputs& inputs, std::vector<Finding>& findings) {
    if (!is_recipe_of_feedstock(inputs)) return;
    findings.push_back(
        {.rule = "recipe-without-feedstock",
         .severity = Severity::Note,
         .message = "this recipe is read without its feedstock's platforms and migrators",
         .notes = {"leave out --bare or `--pinning none` to get the feedstock's matrix"},
         .feedstock = inputs.root});
}

Document document_for(const Matrix& matrix, std::vector<Finding> findings) {
    note_if_without_feedstock(matrix.inputs, findings);
    return document_for(matrix.inputs, std::move(findings));
}

void print(const Call& call, Document document) {
    document.emulates = emulation_named_by(call);
    document.pinning_date = pinning_date(document.pinning);
    const std::string format = format_of(call);
    remark_pinning(call, document.pinning);
    remark_variant_files(call, document);
    if (format == "text") return print_text(document);
    if (const auto whole = with_findings(document, format)) return write_result(*whole, format);
    if (document.other_formats.contains(format))
        write_result(document.other_formats[format](), format);
    remark_findings(document);
}

void print_failure(const Call& call, const Error& error) {
    Document document{.emulates = emulation_named_by(call), .findings = {error.finding()}};
    document.findings[0].message = without_secrets(document.findings[0].message);
    const std::string format = format_of(call);
    const std::string whole =
        without_workflow_commands(with_findings(document, format).value_or(""), format);
    std::fwrite(whole.data(), 1, whole.size(), stdout);
    // Formats other than JSON are mostly sent to a file, where nobody would see the cause.
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0 || format != "json") {
        remark_findings(document);
    }
}

void write_result(std::string_view text, std::string_view format) {
    write_as_it_is(without_workflow_commands(text, format));
}

Exit print_only(std::string_view text) {
    write_as_it_is(text);
    return Exit::Fine;
}

void write_remark(std::string_view text) {
    const std::string safe = without_workflow_commands(text, "text");
    std::fwrite(safe.data(), 1, safe.size(), stderr);
}

Style result_style() { return style_of(STDOUT_FILENO); }

Exit exit_for(const std::vector<Finding>& findings, bool strict) {
    const Severity least = strict ? Severity::Warning : Severity::Error;
    const auto fails = [&](const Finding& finding) { return finding.severity >= least; };
    return std::ranges::any_of(findings, fails) ? Exit::Failed : Exit::Fine;
}

}  // namespace varsolve
