// Memory for one vector, with a guard page directly at one end and sentinels at the other. Sentinels alone
// would miss a load that is too wide, and sanitizers a store into a slice's live neighbours.
#pragma once

#include <sys/mman.h>

#include "test/native/support/check.h"
#include "test/native/support/model.h"

namespace unboxed::test {

// The end that touches the guard page. At the back, the length also sets how the front is misaligned.
enum class Guard { kFront, kBack };

class Fence {
 public:
  Fence() : room_(static_cast<char*>(map()) + kPage) {
    CHECK(mprotect(room_, kRoom, PROT_READ | PROT_WRITE) == 0);
  }
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence() { munmap(room_ - kPage, kRoom + 2 * kPage); }

  // Replaces the vector with one of `size` sentinels.
  Span place(Type type, size_t size, Guard guard) {
    const size_t bytes = size * widthOf(type);
    CHECK(bytes + kMargin <= kRoom);
    char* begin = guard == Guard::kFront ? room_ : room_ + kRoom - bytes;
    margin_ = guard == Guard::kFront ? begin + bytes : begin - kMargin;
    std::memset(std::min(begin, margin_), kSentinel, bytes + kMargin);
    return span_ = {type, begin, size};
  }

  Span place(Type type, const Elements& elements, Guard guard) {
    place(type, elements.size(), guard);
    withWord(type,
             [&](auto word) { std::copy(elements.begin(), elements.end(), span_.as<decltype(word)>()); });
    return span_;
  }

  // Checks the sentinels, and returns what the vector now holds.
  Elements elements() const {
    CHECK(size_t(std::count(margin_, margin_ + kMargin, kSentinel)) == kMargin);
    return withWord(span_.type, [&](auto word) {
      const auto* words = span_.as<decltype(word)>();
      return Elements(words, words + span_.size);
    });
  }

 private:
  // A multiple of the page size of every system.
  static constexpr size_t kPage = 1 << 16;
  static constexpr size_t kRoom = 1 << 25, kMargin = 512;
  static constexpr char kSentinel = 0x5A;

  char* const room_;
  char* margin_ = nullptr;
  Span span_ = {};

  static void* map() {
    void* memory = mmap(nullptr, kRoom + 2 * kPage, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(memory != MAP_FAILED);
    return memory;
  }
};

}  // namespace unboxed::test
