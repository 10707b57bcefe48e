#include "syntax/template/selectors.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "fuzz.hpp"

void varsolve::fuzz::run(std::string_view input) {
    const FilePtr file = SourceFile::make("conda_build_config.yaml", std::string(input));
    try {
        const auto& selected = file->attached<SelectedText>();
        const SelectedText::Outcome outcome = selected.evaluate(SampleNames());
        require(outcome == selected.evaluate(SampleNames()), "a kept parse gives the same outcome");
        const MappedText text = selected.apply(outcome);
        require(split_lines(text.text).size() == text.lines.size(), "each line has a number");
    } catch (const Error& error) {
        require(error.finding().where.line > 0, "an error has a line");
    }
}
