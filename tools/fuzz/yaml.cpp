#include "fuzz.hpp"
#include "syntax/yaml/as_written.hpp"
#include "syntax/yaml/conda_yaml.hpp"
#include "syntax/yaml/own_yaml.hpp"

namespace varsolve::fuzz {
namespace {

void check_spans(const YamlNode& root, const SourceFile& file) {
    root.visit([&](const YamlNode& node) {
        require(node.span.text().size() <= file.text().size(), "a span lies inside its file");
    });
}

void check_parser(const SourceFile& file, const std::function<void()>& parse) {
    try {
        parse();
    } catch (const Error& error) {
        require(error.finding().where.file == &file, "an error names its file");
    }
}

}  // namespace

void run(std::string_view input) {
    const FilePtr file = SourceFile::make("meta.yaml", std::string(input));
    check_parser(*file, [&] { check_spans(*parse_yaml(*file), *file); });
    check_parser(*file, [&] { check_spans(*parse_own_yaml(*file), *file); });
    check_parser(*file, [&] { check_spans(AsWritten::of(*file).root(), *file); });
}

}  // namespace varsolve::fuzz
