#include "base/disk.hpp"

#include <stdexcept>

namespace varsolve {
namespace {

const char* embedded_text(std::string_view name) {
#include "embedded.inc"
    throw std::logic_error("no embedded file is named " + std::string(name));
}

}  // namespace

FilePtr embedded_file(std::string_view name) {
    return SourceFile::make(std::string(kBuiltInFolder).append(name), embedded_text(name));
}

}  // namespace varsolve
