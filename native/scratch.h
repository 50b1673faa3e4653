// Temporary memory, and the advice that makes large buffers fast.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace unboxed {

// Asks for huge pages under a buffer not yet touched, which halves the cost of first filling it.
void adviseHugePages(void* data, size_t bytes);

// The bytes of scratch that the process has allocated so far, for tests and benchmarks.
uint64_t scratchBytes();

// Throws std::bad_alloc. The result is for `std::free`.
void* allocateScratch(size_t count, size_t bytesEach);

// An array whose elements are not initialised.
template <class T>
class Scratch {
 public:
  explicit Scratch(size_t size) : data_(static_cast<T*>(allocateScratch(size, sizeof(T)))) {}

  T* data() const { return data_.get(); }
  T& operator[](size_t i) const { return data()[i]; }

 private:
  struct Free {
    void operator()(T* data) const { std::free(data); }
  };
  std::unique_ptr<T, Free> data_;
};

}  // namespace unboxed
