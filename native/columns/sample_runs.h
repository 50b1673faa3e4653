// Short runs from all over a column, gathered into a block: how a sample is drawn where elements may be
// absent.
#pragma once

#include "columns/block.h"
#include "columns/tuning.h"

namespace unboxed {

// Where the runs of one block begin, in ascending order. Each has `kSampleRun` elements.
template <class K>
struct Runs {
  uint32_t starts[kBlock<K> / kSampleRun];
  size_t count = 0;

  bool isFull() const { return count == std::size(starts); }
  uint32_t positionOf(size_t i) const { return uint32_t(starts[i / kSampleRun] + i % kSampleRun); }
};

// Copies `kLength` elements from `i` in `chunk` to `at` in `room`, and clears the bits of their nulls.
template <class Element, size_t kLength, class K>
void takeRun(const Chunk& chunk, size_t i, BlockRoom<K>& room, size_t at) {
  static_assert(kLength <= 8 && kWordBits % kLength == 0);
  Element run[kLength];
  fetch(run, chunk.values.as<Element>() + i, sizeof run);
  std::copy_n(run, kLength, room.elements + at);
  if (chunk.validity == nullptr) return;
  const size_t bit = chunk.offset + i;
  const uint64_t valid = peek(chunk.validity + bit / 8) | peek(chunk.validity + (bit + kLength - 1) / 8) << 8;
  room.present[at / kWordBits] &= ~((~valid >> bit % 8 & lowBits(kLength)) << at % kWordBits);
}

// There is at least one run. Nothing branches on what it loads, so that many cache misses overlap.
template <class Element, class K>
Block<K> readRuns(const Context& context, const Column& column, const Runs<K>& runs, BlockRoom<K>& room) {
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
      takeRun<Element, kSampleRun>(cursor.chunk(), i, room, at);
      continue;
    }
    for (size_t j = 0; j < kSampleRun; j++) {
      const size_t own = cursor.seek(start + j);
      takeRun<Element, 1>(cursor.chunk(), own, room, at + j);
    }
  }
  return blockOf(context, column, room.elements, count, 0, room.present);
}

}  // namespace unboxed
