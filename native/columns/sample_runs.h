// Samples a column in which elements may be absent. Short runs of neighbours from all over the column are
// gathered into a block, from which the usual kernels then drop the absent elements.
#pragma once

#include "columns/block.h"
#include "columns/tuning.h"

namespace unboxed {

// These are the starting positions, in ascending order, of the runs that fill one block. Each run has
// `kSampleRun` elements.
template <class K>
struct SampleRuns {
  uint32_t starts[kBlock<K> / kSampleRun];
  size_t count = 0;

  bool isFull() const { return count == std::size(starts); }
  uint32_t positionOf(size_t i) const { return uint32_t(starts[i / kSampleRun] + i % kSampleRun); }
};

// Copies `kLength` elements from index `i` of `chunk` to index `at` of `room`, and clears the bits of the
// nulls.
template <class Element, size_t kLength, class K>
void copyRun(const Chunk& chunk, size_t i, BlockRoom<K>& room, size_t at) {
  static_assert(kLength <= 8 && kWordBits % kLength == 0);
  Element run[kLength];
  fetch(run, chunk.values.as<Element>() + i, sizeof run);
  std::copy_n(run, kLength, room.elements + at);
  if (chunk.validity == nullptr) return;
  const size_t bit = chunk.offset + i;
  const uint64_t valid = peek(chunk.validity + bit / 8) | peek(chunk.validity + (bit + kLength - 1) / 8) << 8;
  room.present[at / kWordBits] &= ~((~valid >> bit % 8 & lowBits(kLength)) << at % kWordBits);
}

// Gathers one or more runs into a block. No branch depends on a loaded value, so that many cache misses
// overlap.
template <class Element, class K>
Block<K> readRuns(const Context& context, const Column& column, const SampleRuns<K>& runs,
                  BlockRoom<K>& room) {
  const size_t count = runs.count * kSampleRun;
  if (const uint8_t* mask = column.mask()) {
    uint8_t bytes[kBlock<K>];
    for (size_t at = 0; at < count; at += kSampleRun)
      fetch(bytes + at, mask + runs.positionOf(at), kSampleRun);
    context.simd->packMask(bytes, count, room.present);
  } else {
    setBits(room.present, count);
  }

  Column::Cursor cursor(column, runs.starts[0]);
  for (size_t at = 0; at < count; at += kSampleRun) {
    const size_t start = runs.positionOf(at), i = cursor.seek(start);
    if (i + kSampleRun <= cursor.chunk().values.size) {
      copyRun<Element, kSampleRun>(cursor.chunk(), i, room, at);
      continue;
    }
    for (size_t j = 0; j < kSampleRun; j++) {
      const size_t index = cursor.seek(start + j);
      copyRun<Element, 1>(cursor.chunk(), index, room, at + j);
    }
  }
  return blockOf(context, column, room.elements, count, 0, room.present);
}

}  // namespace unboxed
