#include <doctest/doctest.h>

#include <numeric>

#include "support/table.hpp"
#include "syntax/template/budget.hpp"
#include "syntax/template/template.hpp"

namespace varsolve::testing {
namespace {

class VersionName : public Names {
public:
    std::optional<Value> find(std::string_view name) const override {
        return name == "v" ? std::optional<Value>("1.22.3") : std::nullopt;
    }
};

MappedText rendered_jinja(const std::string& text) {
    const FilePtr file = SourceFile::make("f", text);
    MappedText source{text, std::vector<int>(file->lines().size())};
    std::iota(source.lines.begin(), source.lines.end(), 1);
    const Budget budget;
    try {
        return render_template(parse_template(source, Dialect::Jinja), VersionName());
    } catch (const EvalError& error) {
        throw located(error, {file.get(), 0}, "jinja", "the template");
    }
}

std::string jinja_text(const std::string& text) {
    return std::string(trim(rendered_jinja(text).text));
}

TEST_CASE("Jinja expressions give what Python gives") {
    check_table(R"(
        1 + 2 * 3 ** 2, 7 / 2, -7 // 2, -7 % 3          => (19, 3.5, -4, 2)
        1.0, 1.10, 4 / 2, true, none                    => (1.0, 1.1, 2.0, True, None)
        'a' ~ 1 ~ 'b' * 2 ~ absent                      => a1bb
        0 or '' or 'x', 1 and [], 'a' if 0 else 'b'     => ('x', [], 'b')
        v[0], v[-1], v[:4], v[::-1], v[9:]              => ('1', '3', '1.22', '3.22.1', '')
        '.'.join(v.split('.')[:2])                      => 1.22
        v.rsplit('.', 1), v.partition('.')[2]           => (['1.22', '3'], '22.3')
        v.replace('.', '', 1), 'vv1'.lstrip('v')        => ('122.3', '1')
        '%s-%02d' % (v, 7), '{1}{0}{x}'.format(1, 2, x=3) => ('1.22.3-07', '213')
        '{:03d}'.format(7), '%d.%d' | format(1, 2)      => ('007', '1.2')
        v.split('.') | map('int') | sum                 => 26
        'x' | int, '1.9' | int, '2' | float, 2.5 | round => (0, 1, 2.0, 2.0)
        absent | default('d'), '' | default('d'), '' | d('d', true) => ('d', '', 'd')
        ['b', 'A', 'b'] | unique | sort | join('+') | lower => a+b
        range(5) | select('odd') | list, v | length     => ([1, 3], 6)
        {'a': 1}.a, {'a': 1}.get('b', 2), 'a' in {'a': 1} => (1, 2, True)
        absent is defined, v is string, 3 is not even   => (False, True, True)
    )",
                [](const std::string& text) { return jinja_text("{{ " + text + " }}"); });
}

TEST_CASE("Jinja statements keep Jinja's scopes and white space") {
    check_table(R"(
        {% set a, b = 1, 2 %}{% if a > b %}x{% elif a %}y{% else %}z{% endif %} => y
        {% set a = 1 %}{% for i in [2] %}{% set a = i %}{% endfor %}{{ a }}     => 1
        {% set n = namespace(a=1) %}{% for i in [2] %}{% set n.a = i %}{% endfor %}{{ n.a }} => 2
        {% for i in 'abc' if i != 'b' %}{{ loop.index }}{{ i }}{{ loop.last }} {% endfor %} => 1aFalse 2cTrue
        {% for k, x in {}.items() %}{{ k }}{% else %}none{% endfor %}           => none
        {% set l = [] %}{% set _ = l.append(1) %}{{ l }}                        => [1]
        {% macro m(a, b=2) %}{{ a }}{{ b }}{% endmacro %}{{ m(1) }}{{ m(b=3, a=4) }} => 1243
        {% set s | upper %}a{% endset %}{% with t = s %}{{ t }}{% endwith %}{{ t }} => A
        a \n {%- if 1 -%} \n b{% endif %}\nc{# d #}                             => ab\nc
        {% raw %}{{ a }}{% endraw %} {{ '}}' }}                                 => {{ a }} }}
    )",
                jinja_text);
}

TEST_CASE("a template's fault has its line, and what is not evaluated is not guessed") {
    check_table(R"(
        a\n{{ 1 + }}                => exit 1 jinja at f:2
        a\n{% endif %}              => exit 1 jinja at f:2
        a\n\n{{ v + 1 }}            => exit 1 jinja at f:3
        a\n{{ 1 // 0 }}             => exit 1 jinja at f:2
        a\n{{ [1, 2] | random }}    => exit 3 unsupported at f:2
    )",
                jinja_text);
}

TEST_CASE("each rendered line knows the line that wrote it") {
    const MappedText result = rendered_jinja(
        "{# two\nlines #}\n{% for i in [1, 2] %}\nx{{ i }}\n{% endfor %}\n{{ 'a\\nb' }}\nend\n");
    Strings lines;
    std::size_t row = 0;
    for (const std::string_view line : split_lines(result.text)) {
        const int number = result.lines.at(row++);
        if (!line.empty()) lines.push_back(std::string(line) + "@" + std::to_string(number));
    }
    CHECK(join(lines, " ") == "x1@4 x2@4 a@6 b@6 end@7");
}

}  // namespace
}  // namespace varsolve::testing
