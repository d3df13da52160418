#include "lib/base/buffer.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace sentei {

void* reallocate(void* block, std::size_t& bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  constexpr std::size_t kMallocHeader = 64;
  // On huge pages a corpus takes far fewer faults to load, and random reads miss the TLB less.
  const bool huge = bytes >= 3 * kHugePage / 4;
  if (huge) bytes = (bytes + kMallocHeader + kHugePage - 1) / kHugePage * kHugePage - kMallocHeader;
  block = std::realloc(block, bytes);
  if (block == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (huge) {
    const std::size_t into_page =
        reinterpret_cast<std::uintptr_t>(block) % static_cast<std::size_t>(::getpagesize());
    ::madvise(static_cast<char*>(block) - into_page, into_page + bytes, MADV_HUGEPAGE);
  }
#endif
  return block;
}

}  // namespace sentei
