#pragma once

#include "base/error.hpp"

namespace varsolve {

/// A library that is loaded on first use, and stays. Linking one that has dozens of dependencies
/// would add more to every start than a whole render takes.
class SharedLibrary {
public:
    /// `file` is its name on Linux. `need` says what the library is wanted for, and `advice` how to
    /// get it. Throws Error.
    SharedLibrary(const char* file, std::string need, std::string advice);

    /// Becomes a pointer to a function of any type.
    struct Symbol {
        void* address;
        template <class Function>
        operator Function*() const {
            return reinterpret_cast<Function*>(address);
        }
    };

    /// Throws Error if the library has no such function.
    Symbol operator[](const char* name) const;

    Error unavailable() const;

private:
    void* handle_;
    std::string need_;
    std::string advice_;
};

}  // namespace varsolve
