#include "report/style.hpp"

namespace varsolve {

Table::Table(const Strings& headings) {
    if (!headings.empty()) add(headings, Style::Ink::Bold);
}

void Table::add(const Strings& row, std::optional<Style::Ink> ink) {
    Fields fields;
    for (const std::string& text : row) fields.emplace_back(text, ink);
    add_fields(std::move(fields));
}

std::string Table::str(const Style& style, std::size_t indent) const {
    const auto width_of = [](const Field& field) { return text_width(printable(field.text)); };
    std::vector<std::size_t> widths;
    for (const Fields& row : rows_) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], width_of(row[i]));
        }
    }
    std::string result;
    for (const Fields& row : rows_) {
        std::string line(indent, ' ');
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += row[i].ink ? style.paint(*row[i].ink, row[i].text) : printable(row[i].text);
            line.append(widths[i] - width_of(row[i]) + 2, ' ');
        }
        result.append(trim_right(line)) += '\n';
    }
    return result;
}

}  // namespace varsolve
