// Moving and resizing elements, as plain loops that the compiler vectorises for each instruction set.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class T>
void widenFrom(const void* data, size_t n, int32_t* __restrict out) {
  for (size_t i = 0; i < n; i++) out[i] = static_cast<const T*>(data)[i];
}

void widen(Type type, const void* data, size_t n, int32_t* out) {
  if (type == Type::kInt8) return widenFrom<int8_t>(data, n, out);
  if (type == Type::kUint8) return widenFrom<uint8_t>(data, n, out);
  if (type == Type::kInt16) return widenFrom<int16_t>(data, n, out);
  widenFrom<uint16_t>(data, n, out);
}

// Keys change width through a buffer, since the two forms overlap.
constexpr size_t kResizeBlock = 256;
constexpr uint32_t kSignBit = 1u << 31;

void narrowKeys(int64_t* keys, size_t n, int64_t base) {
  uint32_t block[kResizeBlock];
  for (size_t start = 0; start < n; start += kResizeBlock) {
    const size_t count = lesser(kResizeBlock, n - start);
    for (size_t i = 0; i < count; i++)
      block[i] = uint32_t(uint64_t(keys[start + i]) - uint64_t(base)) ^ kSignBit;
    std::memcpy(reinterpret_cast<uint32_t*>(keys) + start, block, count * sizeof *block);
  }
}

void widenKeys(int64_t* keys, size_t n, int64_t base) {
  uint32_t block[kResizeBlock];
  while (n > 0) {
    const size_t count = lesser(kResizeBlock, n);
    n -= count;
    std::memcpy(block, reinterpret_cast<uint32_t*>(keys) + n, count * sizeof *block);
    for (size_t i = 0; i < count; i++) keys[n + i] = int64_t(uint64_t(base) + (block[i] ^ kSignBit));
  }
}

void toPrefixes(const int64_t* __restrict keys, size_t n, int64_t base, unsigned shift, uint32_t position,
                int32_t* __restrict words) {
  for (uint32_t i = 0; i < uint32_t(n); i++) {
    const uint32_t top = uint32_t((uint64_t(keys[i]) - uint64_t(base)) >> shift);
    words[i] = int32_t(((top & ~position) | i) ^ kSignBit);
  }
}

template <class F>
void withWords(void* data, size_t width, F f) {
  if (width == 1) return f(static_cast<uint8_t*>(data));
  if (width == 2) return f(static_cast<uint16_t*>(data));
  if (width == 4) return f(static_cast<uint32_t*>(data));
  f(static_cast<uint64_t*>(data));
}

void fill(void* data, size_t n, size_t width) {
  if (n == 0) return;
  withWords(data, width, [n](auto* words) {
    const auto word = words[0];
    for (size_t i = 0; i < n; i++) words[i] = word;
  });
}

template <class Word>
void swapMirrored(Word* __restrict front, Word* __restrict back, size_t n) {
  for (size_t i = 0; i < n; i++) {
    const Word held = front[i];
    front[i] = back[n - 1 - i];
    back[n - 1 - i] = held;
  }
}

void reverse(void* data, size_t n, size_t width) {
  withWords(data, width, [n](auto* words) { swapMirrored(words, words + (n - n / 2), n / 2); });
}

}  // namespace
}  // namespace unboxed
