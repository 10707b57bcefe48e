#include "base/shared_library.hpp"

#include <dlfcn.h>

namespace varsolve {
namespace {

/// macOS calls libcurl.so.4 libcurl.4.dylib, and has its own libarchive under another number.
Strings library_file_names(std::string_view file) {
#ifdef __APPLE__
    const std::size_t ending = file.find(".so");
    const std::string_view stem = file.substr(0, ending);
    const std::string_view version = ending == file.npos ? "" : file.substr(ending + 3);
    return {fmt::format("{}{}.dylib", stem, version), fmt::format("{}.dylib", stem)};
#else
    return {std::string(file)};
#endif
}

void* open_library(const char* file) {
    for (const std::string& name : library_file_names(file)) {
        if (void* handle = ::dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL)) return handle;
    }
    return nullptr;
}

}  // namespace

SharedLibrary::SharedLibrary(const char* file, std::string need, std::string advice)
    : handle_(open_library(file)), need_(std::move(need)), advice_(std::move(advice)) {
    if (handle_ == nullptr) throw unavailable();
}

Error SharedLibrary::unavailable() const {
    const char* cause = ::dlerror();
    return bad_call(cause != nullptr ? need_ + ": " + cause : need_, advice_);
}

SharedLibrary::Symbol SharedLibrary::operator[](const char* name) const {
    void* address = ::dlsym(handle_, name);
    if (address == nullptr) throw unavailable();
    return {address};
}

}  // namespace varsolve
