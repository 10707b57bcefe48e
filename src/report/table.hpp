#pragma once

#include "base/text.hpp"
#include "report/style.hpp"

namespace varsolve {

/// Aligned columns for a terminal. It makes its cells printable.
class Table {
public:
    struct Field {
        Field(std::string content, std::optional<Style::Ink> colour = {})
            : text(std::move(content)), ink(colour) {}

        std::string text;
        std::optional<Style::Ink> ink;
    };
    using Fields = std::vector<Field>;

    /// Without headings there is no heading line.
    explicit Table(const Strings& headings = {});

    void add(const Strings& row, std::optional<Style::Ink> ink = {});
    void add_fields(Fields row) { rows_.push_back(std::move(row)); }
    std::string str(const Style& style, std::size_t indent = 2) const;

private:
    std::vector<Fields> rows_;
};

}  // namespace varsolve
