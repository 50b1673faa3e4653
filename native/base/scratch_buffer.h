// Scratch memory that a loop uses again and again.
#pragma once

#include <algorithm>
#include <optional>

#include "base/scratch.h"

namespace unboxed {

// An array that grows on request, and never shrinks. Its elements are not initialised.
template <class T>
class ScratchBuffer {
 public:
  // Returns room for `size` elements. The earlier contents may be lost.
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
