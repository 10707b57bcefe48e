#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

#include "base/text.hpp"

namespace varsolve {

/// Who can change a file. A repair edits only the feedstock's.
enum class Owner { Feedstock, Pinning, Other };

/// Text made from a file, with the file's line number for each of its lines.
struct MappedText {
    std::string text;
    std::vector<int> lines;
};

class SourceFile;
using FilePtr = std::shared_ptr<const SourceFile>;

/// An input file in memory. It never changes: an edit makes a new one.
class SourceFile : public std::enable_shared_from_this<SourceFile> {
public:
    /// `path` is what messages show: for a feedstock's file, its path from the feedstock's root.
    static FilePtr make(std::string path, std::string bytes, Owner owner = Owner::Other);

    const std::string& path() const { return path_; }
    /// The last part of the path.
    std::string_view name() const;
    Owner owner() const { return owner_; }
    /// The content as it is stored.
    const std::string& bytes() const { return bytes_; }
    /// The content with no byte order mark, and with "\n" for every line end.
    const std::string& text() const { return text_; }
    const std::vector<std::string_view>& lines() const { return lines_; }
    /// Lines count from 1. Empty outside the file.
    std::string_view line(int number) const {
        return number < 1 || number > std::ssize(lines_) ? std::string_view() : lines_[number - 1];
    }
    /// All of `text`, with each line standing for itself.
    MappedText mapped_text() const;

    /// The one `T(file)` that lives with this file, made on first use. Parses are kept this way, so
    /// that repeated renders and a fleet share them.
    template <class T>
    T& attached() const {
        const std::lock_guard lock(mutex_);
        // Its address stands for the type, and is quicker to look up than the type's name.
        static char tag;
        auto& slot = attached_[&tag];
        if (!slot) slot = std::make_shared<T>(*this);
        return *static_cast<T*>(slot.get());
    }

private:
    SourceFile() = default;

    std::string path_;
    std::string bytes_;
    std::string text_;
    std::vector<std::string_view> lines_;
    Owner owner_ = Owner::Other;
    mutable std::recursive_mutex mutex_;
    mutable std::unordered_map<const void*, std::shared_ptr<void>> attached_;
};

}  // namespace varsolve
