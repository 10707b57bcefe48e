#include "index/index_file.hpp"

#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include <cstring>
#include <utility>

#include "base/error.hpp"

namespace varsolve {
namespace {

constexpr long kIndexBytes = 2L << 30;
constexpr std::size_t kUnpackBytes = std::size_t{1} << 17;
constexpr std::string_view kIndexTooLarge = "it is larger than the limit of 2 GiB";

}  // namespace

IndexFile::IndexFile(const fs::path& path, std::string shown) : shown_(std::move(shown)) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) fail(error ? error.message() : "not a regular file");
    file_.reset(std::fopen(path.c_str(), "rb"));
    if (!file_) fail(std::strerror(errno));
    if (path.extension() == ".zst" || path.extension() == ".gz") {
        const OpenFile packed = std::exchange(file_, OpenFile(std::tmpfile()));
        if (!file_) fail(fmt::format("no temporary file: {}", std::strerror(errno)));
        path.extension() == ".zst" ? unpack_zstd(packed.get()) : unpack_gzip(path);
    }
    if (std::fseek(file_.get(), 0, SEEK_END) != 0) fail(std::strerror(errno));
    const long size = std::ftell(file_.get());
    if (size > kIndexBytes) fail(kIndexTooLarge);
    if (size == 0) return;
    const void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, ::fileno(file_.get()), 0);
    if (start == MAP_FAILED) fail(std::strerror(errno));
    bytes_ = {static_cast<const char*>(start), static_cast<std::size_t>(size)};
}

IndexFile::~IndexFile() {
    if (!bytes_.empty()) ::munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

void IndexFile::release() const {
    if (!bytes_.empty()) ::madvise(const_cast<char*>(bytes_.data()), bytes_.size(), MADV_DONTNEED);
}

void IndexFile::read(std::size_t offset, std::size_t size, char* out) const {
    const auto got = ::pread(::fileno(file_.get()), out, size, static_cast<off_t>(offset));
    if (got != static_cast<ssize_t>(size)) fail("it changed while it was being read");
}

void IndexFile::unpack_zstd(std::FILE* packed) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                       &ZSTD_freeDCtx);
    std::string input(kUnpackBytes, '\0');
    std::string output(kUnpackBytes, '\0');
    std::size_t pending = 1;
    while (const std::size_t size = std::fread(input.data(), 1, input.size(), packed)) {
        for (ZSTD_inBuffer in{input.data(), size, 0}; in.pos < in.size;) {
            ZSTD_outBuffer out{output.data(), output.size(), 0};
            pending = ZSTD_decompressStream(context.get(), &out, &in);
            if (ZSTD_isError(pending) != 0) fail(ZSTD_getErrorName(pending));
            append(output.data(), out.pos);
        }
    }
    if (pending != 0) fail("it is cut off");
}

void IndexFile::unpack_gzip(const fs::path& path) {
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> packed(gzopen(path.c_str(), "rb"),
                                                               &gzclose);
    if (!packed) fail(std::strerror(errno));
    std::string output(kUnpackBytes, '\0');
    for (int size = 0; (size = gzread(packed.get(), output.data(), kUnpackBytes)) > 0;) {
        append(output.data(), size);
    }
    int status = Z_OK;
    gzerror(packed.get(), &status);
    if (status != Z_OK) fail("it is damaged or cut off");
}

void IndexFile::append(const char* data, std::size_t size) {
    if (std::fwrite(data, 1, size, file_.get()) != size) fail(std::strerror(errno));
    if (std::ftell(file_.get()) > kIndexBytes) fail(kIndexTooLarge);
}

void IndexFile::fail(std::string_view cause) const {
    throw bad_call(fmt::format("cannot read {}: {}", shown_, cause));
}

}  // namespace varsolve
