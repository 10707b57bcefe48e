#pragma once

#include "base/text.hpp"

namespace varsolve {

/// Terminal colours, or none.
struct Style {
    enum class Ink { Bold, Dim, Red, Green, Yellow, Blue };

    bool colour = false;

    /// `text` with control characters made visible, in colour if that is on.
    std::string paint(Ink ink, std::string_view text) const;
};

/// `text` with control characters made visible, so that it cannot steer a terminal. A line break is
/// one of them.
std::string printable(std::string_view text);

/// `text`, or as much of it as fits in `bytes` with "..." after it. It cuts no character in two.
std::string shortened(std::string_view text, std::size_t bytes);

/// The number of characters in UTF-8 text.
std::size_t text_width(std::string_view text);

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
