// Temporary memory, and the advice that makes large buffers fast.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace unboxed {

// No allocation may be larger. WebAssembly's allocator traps, instead of failing, on one of nearly 2 GiB or
// more.
constexpr size_t kMostAllocatedBytes = PTRDIFF_MAX - (1 << 20);

// Asks for huge pages under a buffer not yet touched, which halves the cost of first filling it.
void adviseHugePages(void* data, size_t bytes);

// Returns the bytes of scratch memory that all calls have asked for so far. Tests and benchmarks read it.
uint64_t scratchBytes();

// Says whether most of an allocation will be written. Huge pages would waste memory under a sparse one.
enum class Use { kDense, kSparse };

// Memory that is not initialised. Construction throws std::bad_alloc.
class ScratchMemory {
 public:
  ScratchMemory(size_t count, size_t bytesEach, Use use = Use::kDense);

  void* data() const { return block_.get() + 1; }

 private:
  // Each allocation begins with its size.
  struct alignas(16) Header {
    size_t bytes;
  };
  struct Release {
    void operator()(Header* block) const;
  };
  struct Spare;

  static Spare spare_;
  std::unique_ptr<Header, Release> block_;
};

// An array whose elements are not initialised.
template <class T>
class Scratch {
 public:
  explicit Scratch(size_t size, Use use = Use::kDense) : memory_(size, sizeof(T), use) {}

  T* data() const { return static_cast<T*>(memory_.data()); }
  T& operator[](size_t i) const { return data()[i]; }

 private:
  ScratchMemory memory_;
};

}  // namespace unboxed
