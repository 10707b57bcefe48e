#include <numeric>

#include "fuzz.hpp"
#include "syntax/template/template.hpp"

void varsolve::fuzz::run(std::string_view input) {
    const FilePtr file = SourceFile::make("meta.yaml", std::string(input));
    MappedText source{file->text(), std::vector<int>(file->lines().size())};
    std::iota(source.lines.begin(), source.lines.end(), 1);
    for (const Dialect dialect : {Dialect::Jinja, Dialect::MiniJinja}) {
        try {
            const MappedText text = render_template(parse_template(source, dialect), SampleNames());
            require(split_lines(text.text).size() <= text.lines.size(), "each line has a number");
        } catch (const EvalError& error) {
            require(!error.message.empty(), "an error has a message");
        }
    }
}
