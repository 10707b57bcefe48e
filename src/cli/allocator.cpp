// A render makes and frees millions of small blocks, and a quarter of its time went to malloc. The
// program's own operator new keeps them on a list for each size and thread. The library is not
// touched by this, and nor is a build with a sanitizer, which must see every block.

#include <sys/mman.h>

#include <array>
#include <cstdlib>
#include <new>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define VARSOLVE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define VARSOLVE_SANITIZED
#endif
#endif

// Elsewhere a block of the system's own operator new may come to this operator delete.
#if defined(__linux__) && !defined(VARSOLVE_SANITIZED)

namespace varsolve::small_blocks {
namespace {

/// Sizes go in steps of the alignment. The word before a block holds its number of steps, or 0 for
/// a block from malloc.
constexpr std::size_t kStep = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
constexpr std::size_t kWord = sizeof(std::size_t);
constexpr std::size_t kMostSteps = 64;
constexpr std::size_t kChunkBytes = std::size_t{256} << 10;

struct FreeBlock {
    FreeBlock* next;
};

struct ThreadBlocks {
    std::array<FreeBlock*, kMostSteps + 1> free;
    /// What is left of the last chunk.
    char* unused;
    std::size_t left;
};

constinit thread_local ThreadBlocks own{};

std::size_t& steps_of(void* block) { return static_cast<std::size_t*>(block)[-1]; }

void* from_malloc(std::size_t bytes) {
    char* start = bytes + kStep > bytes ? static_cast<char*>(std::malloc(bytes + kStep)) : nullptr;
    if (start == nullptr) throw std::bad_alloc();
    steps_of(start + kStep) = 0;
    return start + kStep;
}

void* from_chunk(std::size_t steps) {
    if (own.left < steps * kStep) {
        // Asking for all its pages at once costs far less than a fault for each.
        void* chunk = ::mmap(nullptr, kChunkBytes, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
        if (chunk == MAP_FAILED) throw std::bad_alloc();
        own.unused = static_cast<char*>(chunk) + kStep;
        own.left = kChunkBytes - kStep;
    }
    void* block = own.unused;
    own.unused += steps * kStep;
    own.left -= steps * kStep;
    steps_of(block) = steps;
    return block;
}

void* take(std::size_t bytes) {
    if (bytes > kMostSteps * kStep - kWord) return from_malloc(bytes);
    const std::size_t steps = (bytes + kWord + kStep - 1) / kStep;
    FreeBlock* block = own.free[steps];
    if (block == nullptr) return from_chunk(steps);
    own.free[steps] = block->next;
    return block;
}

void give_back(void* block) {
    if (block == nullptr) return;
    const std::size_t steps = steps_of(block);
    if (steps == 0) return std::free(static_cast<char*>(block) - kStep);
    own.free[steps] = new (block) FreeBlock{own.free[steps]};
}

}  // namespace
}  // namespace varsolve::small_blocks

// The forms for arrays and without exceptions call these.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    return varsolve::small_blocks::take(bytes);
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    varsolve::small_blocks::give_back(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    varsolve::small_blocks::give_back(block);
}

#endif
