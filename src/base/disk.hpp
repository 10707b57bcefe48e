#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>

#include "base/source_file.hpp"

namespace varsolve {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Whether it is a regular file, or a link to one.
bool is_file_at(const fs::path& path);

/// The file's size and time of change, as text; empty if there is no such file.
std::string file_stamp(const fs::path& path);

/// Reads a regular file of at most limits::kFileBytes. `shown` is its path in messages.
FilePtr read_source(const fs::path& path, std::string shown, Owner owner = Owner::Other);
FilePtr read_source(const fs::path& path);

/// New content for a path, or none to delete it.
struct DiskWrite {
    fs::path path;
    std::optional<std::string> bytes;
};

/// Writes every new content beside its target, and only then renames them all, so that a full disk
/// changes nothing and a kill leaves each file whole. Makes missing folders, and keeps each file's
/// owner and mode. Throws Error before any change if a target or its folder is read-only, even for
/// root.
void write_atomically(const std::vector<DiskWrite>& writes);

/// The value of an environment variable that is set and not empty.
std::optional<std::string> environment_variable(const char* name);

/// The user's cache folder: $XDG_CACHE_HOME, or ~/.cache.
fs::path user_cache_folder();

/// A file of the project's data/ folder, compiled into the program.
FilePtr embedded_file(std::string_view name);
/// What the path of such a file starts with.
inline constexpr std::string_view kBuiltInFolder = "<built-in>/";

/// Path in the archive -> content.
using ArchiveFiles = std::map<std::string, std::string>;

/// Reads the wanted files of a tar or zip archive into memory; nothing is unpacked to disk.
/// Throws Error, calling the archive `shown`, if it is damaged or past a limit, if a wanted entry
/// is no plain file, or if any entry or link leads out of the archive's folder.
ArchiveFiles read_archive(const fs::path& archive, const std::string& shown,
                          const std::function<bool(const fs::path&)>& wanted);

/// The wanted files under `info/` of a .conda or .tar.bz2 package. Throws Error as read_archive
/// does.
ArchiveFiles read_package_info(const fs::path& package, const std::string& shown,
                               const Strings& wanted);

}  // namespace varsolve
