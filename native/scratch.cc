#include "scratch.h"

#include <algorithm>
#include <atomic>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace unboxed {
namespace {

std::atomic<uint64_t> allocatedBytes{0};

}  // namespace

void adviseHugePages([[maybe_unused]] void* data, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  // Only whole huge pages inside the buffer: what lies around it is not ours to advise.
  constexpr uintptr_t kHugePage = 2 << 20;
  const uintptr_t address = reinterpret_cast<uintptr_t>(data);
  const uintptr_t begin = (address + kHugePage - 1) / kHugePage * kHugePage;
  const uintptr_t end = (address + bytes) / kHugePage * kHugePage;
  // It is only advice, so a refusal changes nothing.
  if (begin < end) madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
#endif
}

uint64_t scratchBytes() { return allocatedBytes.load(std::memory_order_relaxed); }

void* allocateScratch(size_t count, size_t bytesEach) {
  const size_t bytes = count * bytesEach;
  void* data = count <= SIZE_MAX / bytesEach ? std::malloc(std::max<size_t>(bytes, 1)) : nullptr;
  if (data == nullptr) throw std::bad_alloc();
  allocatedBytes.fetch_add(bytes, std::memory_order_relaxed);
  adviseHugePages(data, bytes);
  return data;
}

}  // namespace unboxed
