#include "base/zeroed_memory.h"

#include <sys/mman.h>

#include "absl/strings/str_cat.h"

namespace twinzero {

absl::StatusOr<ZeroedMemory> ZeroedMemory::Allocate(size_t bytes) {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) {
    return absl::ResourceExhaustedError(absl::StrCat("there is no room for ", bytes >> 20, " MB"));
  }
  // Huge pages make reading quicker, but each takes about 100 microseconds to zero, and a search's
  // first few nodes all touch new ones. In a large block that could cost a short move its clock.
  constexpr size_t kMostHugeBytes = size_t{128} << 20;
  if (bytes <= kMostHugeBytes) madvise(block, bytes, MADV_HUGEPAGE);
  return ZeroedMemory(static_cast<std::byte*>(block), bytes);
}

void ZeroedMemory::Release::operator()(std::byte* block) const { munmap(block, bytes); }

}  // namespace twinzero
