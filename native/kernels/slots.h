// These kernels turn integers into indices of a direct-address table, by plain loops that the compiler
// vectorises. Capping each at `last` keeps it inside the table even if another thread rewrites the input.
#pragma once

#include "base/numbers.h"
#include "kernels/lanes.h"

namespace unboxed {
namespace {

template <class K>
void toSlots(const K* data, size_t n, K base, uint32_t last, uint32_t* out) {
  for (size_t i = 0; i < n; i++) {
    const uint32_t slot = uint32_t(data[i]) - uint32_t(base);
    out[i] = slot < last ? slot : last;
  }
}

template <class Id>
void widenIdsOf(const Id* ids, size_t n, uint32_t last, uint32_t* __restrict out) {
  forEachStreamed(ids, n, [&](size_t i) { out[i] = ids[i] < last ? ids[i] : last; });
}

void widenIds(Span ids, uint32_t last, uint32_t* out) {
  if (ids.type == Type::kUint8) return widenIdsOf(static_cast<const uint8_t*>(ids.data), ids.size, last, out);
  if (ids.type == Type::kUint16)
    return widenIdsOf(static_cast<const uint16_t*>(ids.data), ids.size, last, out);
  widenIdsOf(static_cast<const uint32_t*>(ids.data), ids.size, last, out);
}

template <class K, class Offset>
Unsigned<K> toOffsetsOf(const K* data, size_t n, K base, Offset* __restrict out) {
  Unsigned<K> greatest = 0;
  forEachStreamed(data, n, [&](size_t i) {
    const Unsigned<K> offset = Unsigned<K>(data[i]) - Unsigned<K>(base);
    greatest = offset > greatest ? offset : greatest;
    out[i] = Offset(offset);
  });
  return greatest;
}

template <class K>
Unsigned<K> toOffsets(const K* data, size_t n, K base, Span out) {
  if (out.type == Type::kUint8) return toOffsetsOf(data, n, base, static_cast<uint8_t*>(out.data));
  if (out.type == Type::kUint16) return toOffsetsOf(data, n, base, static_cast<uint16_t*>(out.data));
  return toOffsetsOf(data, n, base, static_cast<uint32_t*>(out.data));
}

// A cast would be undefined out of range. Adding 1.5 * 2^52 instead leaves an integer in the low bits.
bool toIntegers(const double* values, size_t n, int32_t* __restrict out) {
  int64_t differences = 0;
  forEachStreamed(values, n, [&](size_t i) {
    const int64_t bits = bitCast<int64_t>(values[i]);
    out[i] = int32_t(bitCast<int64_t>(bitCast<double>(bits) + 0x1.8p52));
    // Bits are compared, since a CPU can be set to take a subnormal for zero. Those of -0 count as +0.
    differences |= (bits == kLeast<int64_t> ? 0 : bits) ^ bitCast<int64_t>(double(out[i]));
  });
  return differences == 0;
}

}  // namespace
}  // namespace unboxed
