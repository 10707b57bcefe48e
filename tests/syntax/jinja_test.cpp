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

TEST_CASE("the standard filters give what Jinja 3.1 gives") {
    check_table(R"table(
        '0123456789abcdef' | truncate(8, true, ''), 'one two three four' | truncate(9, leeway=0) => ('01234567', 'one...')
        'short one' | truncate(6), 'héé wörld' | truncate(3, true, '', 0) => ('short one', 'héé')
        'ab' | center(5), 'ab' | center(6), 'it is-a (b_c)' | title, 'a b, c_d' | wordcount => ('  ab ', '  ab  ', 'It Is-A (B_c)', 3)
        'a' | indent(2, true), 'aa bb-cc dddddd' | wordwrap(5, wrapstring='|') => ('  a', 'aa|bb-cc|ddddd|d')
        '..a.' | trim('.'), 'aaa' | replace('a', 'b', count=2), 'aB' | capitalize => ('a', 'bba', 'Ab')
        'hé' | length, 'hé!'[1], 'hé!' | reverse, 'éa'[1:] => (2, 'é', '!éh', 'a')
        '0x1f' | int(base=16), '12' | int(0, 8), 'z' | int(7, 2), -2 | abs, 2.56 | round(1, 'floor') => (31, 10, 7, 2, 2.5)
        1 | filesizeformat, 999 | filesizeformat, 1500000 | filesizeformat, 2048 | filesizeformat(true) => ('1 Byte', '999 Bytes', '1.5 MB', '2.0 KiB')
        [1, 2, 3] | batch(2, 0) | list, [1, 2, 3, 4] | slice(3) | list => ([[1, 2], [3, 0]], [[1, 2], [3], [4]])
        {'b': 1, 'A': 2} | dictsort, {'b': 1, 'A': 2} | dictsort(by='value', reverse=true) => ([('A', 2), ('b', 1)], [('A', 2), ('b', 1)])
        {'b': 1} | items | list, absent | items | list, none | select | list => ([('b', 1)], [], [])
        [{'n': 'b'}, {'n': 'A'}] | sort(attribute='n') | join('+', 'n') => A+b
        [{'v': 2}, {'v': 3}] | sum('v'), [{'v': 2}, {'v': 3}] | max(attribute='v'), [4, 4] | random => (5, {'v': 3}, 4)
        [[1, 'a'], [2, 'b'], [1, 'c']] | groupby(0) | map(attribute='list') | map('length') | list => [2, 1]
        ([[1, 'a']] | groupby('1') | first).grouper, [{}] | map(attribute='a.b', default=0) | list => ('a', [0])
        [{'v': 1}, {'v': 2}] | rejectattr('v', 'eq', 1) | list, ['a', 'A'] | unique(true) | list => ([{'v': 2}], ['a', 'A'])
        namespace(a=1) | attr('a'), {'a': 1} | attr('a') is defined, ('a' | attr('upper'))() => (1, False, 'A')
        '<a> & "b"' | e ~ '<' | e | e ~ '<' | e | forceescape ~ '<' | safe | e => &lt;a&gt; &amp; &#34;b&#34;&lt;&amp;lt;<
        '<p>a <!-- b --> &amp;  c</p>' | striptags ~ {'x': '<', 'y': none} | xmlattr => a & c x="&lt;"
        'a b/c' | urlencode, {'k': 'a b/c', 'n': 1} | urlencode => ('a%20b/c', 'k=a+b%2Fc&n=1')
        {'b': [1, none], 'a': '<'} | tojson ~ {'b': 1, 'a': 2} | pprint => {"a": "\u003c", "b": [1, null]}{'a': 2, 'b': 1}
        '(see www.example.org).' | urlize => (see <a href="https://www.example.org" rel="noopener">www.example.org</a>).
        'a@example.org' | urlize => <a href="mailto:a@example.org">a@example.org</a>
    )table",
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
        {% filter upper | replace('A', 'b') %}a{{ v[0] }}{% endfilter %}        => b1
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
        a\n{{ v | shorten }}        => exit 1 jinja at f:2
        a\n{{ v | lower(1) }}       => exit 1 jinja at f:2
        a\n{{ v | center(size=1) }} => exit 1 jinja at f:2
        a\n{{ v | truncate(2) }}    => exit 1 jinja at f:2
        a\n{{ 'é' | wordcount }}    => exit 3 unsupported at f:2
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
