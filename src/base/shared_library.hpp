#pragma once

#include <string>

#include "base/error.hpp"

namespace varsolve {

/// A library that is loaded on first use, and stays. Linking one that has dozens of dependencies
/// would add more to every start than a whole render takes.
class SharedLibrary {
public:
    /// `need` says what the library is wanted for, and `advice` how to get it. Throws Error.
    SharedLibrary(const char* file, std::string need, std::string advice);

    /// Throws Error if the library has no such function.
    template <class Function>
    void bind(const char* name, Function& function) const {
        function = reinterpret_cast<Function>(symbol(name));
    }

    Error unavailable() const;

private:
    void* symbol(const char* name) const;

    void* handle_;
    std::string need_;
    std::string advice_;
};

}  // namespace varsolve
