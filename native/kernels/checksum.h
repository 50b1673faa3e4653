// A checksum that does not depend on order, as a plain loop that the compiler vectorises for each instruction
// set.
#pragma once

#include "kernels/lanes.h"

namespace unboxed {
namespace {

// Mixes the bits of `x`. The map is one to one, and takes zero to zero.
UNBOXED_INLINE uint32_t scrambled(uint32_t x) {
  const uint32_t spread = (x ^ x >> 16) * 0x9E3779B1;
  return spread ^ spread >> 15;
}

// The checksum tells when data has changed by accident. A plain sum would miss changes that cancel, such as a
// unit moved from one element to another. All arithmetic is of 32 bits, which every instruction set can
// multiply.
template <class K>
uint64_t checksum(const K* data, size_t n) {
  uint32_t sum = 0;
  for (size_t i = 0; i < n; i++) {
    const uint64_t x = Unsigned<K>(data[i]);
    sum += scrambled(uint32_t(x) + scrambled(uint32_t(x >> 32)));
  }
  // The sum goes at the top of the word, so that a sum of checksums wraps as each of them does.
  return uint64_t{sum} << 32;
}

}  // namespace
}  // namespace unboxed
