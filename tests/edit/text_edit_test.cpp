#include "edit/text_edit.hpp"

#include <doctest/doctest.h>

namespace varsolve::testing {
namespace {

TEST_CASE("an edit changes its span and no other byte, however the file is saved") {
    for (const std::string mark : {"", "\xEF\xBB\xBF"}) {
        for (const std::string end : {"\n", "\r\n", "\r"}) {
            const auto saved = [&](std::string_view text) {
                return mark + replace_all(text, "\n", end);
            };
            const FilePtr file = SourceFile::make("f", saved("1.1:  \n  - 1.1  # 1.1\n  - last"));
            const auto edited = [&](TextEdits edits) {
                return apply_edits(*file, std::move(edits)).after->bytes();
            };

            CHECK(edited({{{file.get(), 2, 5, 2, 8}, "2"}}) ==
                  saved("1.1:  \n  - 2  # 1.1\n  - last"));
            CHECK(edited({{{file.get(), 1, 1, 1, 4}, "k"}, {{file.get(), 3, 5, 3, 9}, "z"}}) ==
                  saved("k:  \n  - 1.1  # 1.1\n  - z"));
            CHECK(edited({TextEdit::insert_lines(*file, 4, {"a:", "  - b"})}) ==
                  saved("1.1:  \n  - 1.1  # 1.1\n  - last\na:\n  - b\n"));
            CHECK(edited({TextEdit::replace_line(*file, 2), TextEdit::replace_line(*file, 2),
                          TextEdit::insert_lines(*file, 1, {"# top"})}) ==
                  saved("# top\n1.1:  \n  - last"));
        }
    }
}

TEST_CASE("lines can be added to an empty file") {
    const FilePtr file = SourceFile::make("f", "");
    CHECK(apply_edits(*file, {TextEdit::insert_lines(*file, 1, {"a: 1"})}).after->bytes() ==
          "a: 1\n");
}

}  // namespace
}  // namespace varsolve::testing
