#include "base/shared_library.hpp"

#include <dlfcn.h>

namespace varsolve {

SharedLibrary::SharedLibrary(const char* file, std::string need, std::string advice)
    : handle_(::dlopen(file, RTLD_LAZY | RTLD_LOCAL)),
      need_(std::move(need)),
      advice_(std::move(advice)) {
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
