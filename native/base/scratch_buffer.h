#pragma once

#include <algorithm>
#include <optional>

#include "base/scratch.h"

namespace unboxed {

// Scratch memory that a loop uses again and again, and that grows when a turn needs more.
template <class T>
class ScratchBuffer {
 public:
  // Room for `size` elements. What it held before may be lost.
  T* reserve(size_t size) {
    if (size > size_ || !scratch_) {
      const size_t larger = std::max(size, size_ + size_ / 2);
      size_ = 0;
      scratch_.emplace(larger);
      size_ = larger;
    }
    return data();
  }

  T* data() const { return scratch_->data(); }
  T& operator[](size_t i) const { return data()[i]; }

 private:
  std::optional<Scratch<T>> scratch_;
  size_t size_ = 0;
};

}  // namespace unboxed
