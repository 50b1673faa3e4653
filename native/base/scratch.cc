#include "base/scratch.h"

#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "base/tuning.h"

namespace unboxed {
namespace {

std::atomic<uint64_t> allocatedBytes{0};

[[noreturn]] void failAllocation() {
#ifdef __wasm__
  // WebAssembly has no exceptions, so the host's handler ends the call.
  std::get_new_handler()();
  std::abort();
#else
  throw std::bad_alloc();
#endif
}

}  // namespace

void adviseHugePages([[maybe_unused]] void* data, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  // The advice covers only whole huge pages inside the buffer, since the memory around it belongs to others.
  constexpr uintptr_t kHugePage = 2 << 20;
  const uintptr_t address = reinterpret_cast<uintptr_t>(data);
  const uintptr_t begin = (address + kHugePage - 1) / kHugePage * kHugePage;
  const uintptr_t end = (address + bytes) / kHugePage * kHugePage;
  // The result is ignored, since a refusal costs only speed.
  if (begin < end) madvise(reinterpret_cast<void*>(begin), end - begin, MADV_HUGEPAGE);
#endif
}

uint64_t scratchBytes() { return allocatedBytes.load(std::memory_order_relaxed); }

// The process keeps a block of each of three middling sizes between calls. The allocator would hand them back
// to the system, and faulting them in again adds a third to the time of a few quantiles.
struct ScratchMemory::Spare {
  std::atomic<Header*> blocks[3] = {};

  ~Spare() {
    for (auto& block : blocks) std::free(block.exchange(nullptr));
  }

  // Stores `block` as the spare for the size class of `bytes`, and returns the previous spare. If no size
  // class covers `bytes`, it returns `block`.
  Header* exchange(size_t bytes, Header* block) {
    if (bytes < kLeastSpareBytes || bytes > kMostSpareBytes) return block;
    return blocks[(bytes > kMostSpareBytes / 16) + (bytes > kMostSpareBytes / 4)].exchange(block);
  }
};
ScratchMemory::Spare ScratchMemory::spare_;

ScratchMemory::ScratchMemory(size_t count, size_t bytesEach, Use use) {
  if (count > kMostAllocatedBytes / bytesEach) failAllocation();
  const size_t bytes = count * bytesEach;
  Header* block = spare_.exchange(bytes, nullptr);
  if (block == nullptr || block->bytes < bytes) {
    std::free(block);
    block = static_cast<Header*>(std::malloc(sizeof(Header) + bytes));
    if (block == nullptr) failAllocation();
    block->bytes = bytes;
    if (use == Use::kDense) adviseHugePages(block, bytes);
  }
  block_.reset(block);
  allocatedBytes.fetch_add(bytes, std::memory_order_relaxed);
}

void ScratchMemory::Release::operator()(Header* block) const {
  std::free(spare_.exchange(block->bytes, block));
}

}  // namespace unboxed
