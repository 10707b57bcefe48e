#include "base/source_file.hpp"

#include <numeric>

namespace varsolve {

FilePtr SourceFile::make(std::string path, std::string bytes, Owner owner) {
    std::shared_ptr<SourceFile> file(new SourceFile);
    file->path_ = std::move(path);
    file->bytes_ = std::move(bytes);
    file->owner_ = owner;
    std::string_view content = file->bytes_;
    if (content.starts_with("\xEF\xBB\xBF")) content.remove_prefix(3);
    file->text_ = has_text(content, "\r")
                      ? replace_all(replace_all(content, "\r\n", "\n"), "\r", "\n")
                      : std::string(content);
    file->lines_ = split_lines(file->text_);
    return file;
}

std::string_view SourceFile::name() const {
    return std::string_view(path_).substr(path_.rfind('/') + 1);
}

MappedText SourceFile::mapped_text() const {
    MappedText mapped{text_, std::vector<int>(lines_.size())};
    std::iota(mapped.lines.begin(), mapped.lines.end(), 1);
    return mapped;
}

}  // namespace varsolve
