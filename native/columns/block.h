// Reads a column a block at a time. A block is what a kernel takes at once: contiguous elements, with a
// bitmap of those that are present.
#pragma once

#include <algorithm>
#include <cstring>

#include "base/architecture.h"
#include "base/order.h"
#include "columns/column.h"
#include "columns/tuning.h"
#include "runtime/context.h"

namespace unboxed {

constexpr size_t wordsFor(size_t bits) { return (bits + kWordBits - 1) / kWordBits; }

// Returns the number of set bits in fewer than 1024 words. This code also runs on CPUs that have no popcount,
// so it adds up pairs of bits, then nibbles, then bytes, in a loop that compilers vectorise.
inline size_t countBits(const uint64_t* words, size_t n) {
  uint64_t sums16 = 0;
  for (size_t i = 0; i < n; i++) {
    uint64_t word = words[i] - (words[i] >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    sums16 += (word + (word >> 8)) & 0x00FF00FF00FF00FF;
  }
  return size_t(sums16 * 0x0001000100010001 >> 48);
}

inline size_t countBits(uint64_t word) { return countBits(&word, 1); }

// Sets the first `count` bits of `words`, and clears the rest of the last word. `count` is at least 1.
inline void setBits(uint64_t* words, size_t count) {
  const size_t last = wordsFor(count) - 1;
  std::fill_n(words, last, ~uint64_t{0});
  words[last] = lowBits(count - last * kWordBits);
}

template <class K>
struct Block {
  // 8- and 16-bit elements are widened, so that the 32-bit kernels serve them too.
  const K* elements;
  // The block holds `count` elements of its column, starting at `position`.
  size_t count, position;
  // This bitmap has a set bit for each present element, or is null if all are present. Bits past `count` are
  // clear. It is a private copy, so no other thread can change it.
  const uint64_t* present = nullptr;
  size_t absent = 0;

  bool has(size_t i) const {
    return present == nullptr || (present[i / kWordBits] >> i % kWordBits & 1) != 0;
  }
  bool isEmpty() const { return absent == count; }

  // Returns the index of the first present element. The block must not be empty.
  size_t firstPresent() const {
    size_t i = 0;
    while (!has(i)) i++;
    return i;
  }
};

// A block points into this storage when it cannot point into the column's own memory.
template <class K>
struct BlockRoom {
  K elements[kBlock<K>];
  uint64_t present[wordsFor(kBlock<K>)];
};

// This array can hold all the keys that a kernel keeps of one block.
template <class K>
using BlockBuffer = K[kBlock<K> + kOutputSlack];

// Returns from 1 to 64 bits of `bitmap`, starting at bit `first`. Only the bytes that hold those bits are
// read.
inline uint64_t loadBits(const uint8_t* bitmap, size_t first, size_t count) {
  const uint8_t* bytes = bitmap + first / 8;
  const size_t shift = first % 8, length = (shift + count + 7) / 8;
  uint64_t word = 0;
  if (length < sizeof word) {
    for (size_t i = 0; i < length; i++) word |= uint64_t{bytes[i]} << 8 * i;
    return word >> shift;
  }
  std::memcpy(&word, bytes, sizeof word);
  return length == sizeof word ? word >> shift : word >> shift | uint64_t{bytes[8]} << (kWordBits - shift);
}

// ANDs `n` words with the bitmap that starts at bit `shift` of `bytes`.
inline void andBits(const uint8_t* bytes, size_t shift, size_t n, uint64_t* __restrict words) {
  for (size_t i = 0; i < n; i++) {
    uint64_t low, high;
    std::memcpy(&low, bytes + 8 * i, sizeof low);
    std::memcpy(&high, bytes + 8 * i + 1, sizeof high);
    words[i] &= low >> shift | high << (8 - shift);
  }
}

// Clears in `present` the bit of each null of `piece`, whose first element has bit `piece.begin`.
inline void dropNulls(const Chunk& piece, uint64_t* present) {
  const size_t first = piece.offset % 8;
  uint8_t copy[kBlock<int32_t> / 8 + 1];
  const uint8_t* bitmap = reach(piece.validity + piece.offset / 8, (first + piece.values.size + 7) / 8, copy);
  const size_t n = piece.values.size;
  // A bitmap is read too slowly for the hardware prefetcher to follow, so the next block's bytes are
  // prefetched here. They may lie past the end, since a prefetch cannot fault.
  const uintptr_t next = reinterpret_cast<uintptr_t>(bitmap) + n / 8;
  for (size_t i = 0; i <= n / 8; i += kCacheLine) UNBOXED_PREFETCH(reinterpret_cast<const char*>(next + i));
  const auto dropUpTo = [&](size_t i, size_t end) {
    for (size_t count; i < end; i += count) {
      const size_t bit = piece.begin + i, shift = bit % kWordBits;
      count = std::min(kWordBits - shift, end - i);
      present[bit / kWordBits] &= ~((~loadBits(bitmap, first + i, count) & lowBits(count)) << shift);
    }
  };
  // The middle is done a whole word of `present` at a time. It stops a byte early, since `andBits` reads one
  // byte past each word.
  const size_t head = std::min((0 - piece.begin) % kWordBits, n);
  const size_t words = n - head < 8 ? 0 : (n - head - 8) / kWordBits;
  dropUpTo(0, head);
  andBits(bitmap + (first + head) / 8, (first + head) % 8, words, present + (piece.begin + head) / kWordBits);
  dropUpTo(head + words * kWordBits, n);
}

// Returns `count` contiguous elements from `position`. They are copied to `room` if they are narrow or
// remote, or span several chunks. Blocks, and so results, are therefore the same however a column is cut into
// chunks.
template <class K>
const K* readElements(const Context& context, const Column& column, size_t position, size_t count, K* room) {
  const K* elements = room;
  column.forEachPiece(position, count, [&](const Chunk& piece) {
    const Span values = piece.values;
    if constexpr (sizeof(K) == 4) {
      if (widthOf(values.type) < 4) {
        alignas(int16_t) char narrow[kBlock<K> * sizeof(int16_t)];
        const char* data = reach(values.as<char>(), values.bytes(), narrow);
        return context.simd->widen(values.type, data, values.size, room + piece.begin);
      }
    }
    if (values.size == count) {
      elements = reach(values.as<K>(), count, room);
    } else {
      fetch(room + piece.begin, values.data, values.bytes());
    }
  });
  return elements;
}

// Completes a block. In `present`, the bits of nulls and of masked elements must already be clear.
template <class K>
Block<K> blockOf(const Context& context, const Column& column, const K* elements, size_t count,
                 size_t position, uint64_t* present) {
  if (column.omitsNans()) context.kernels<K>().dropNans(elements, count, present);
  const size_t absent = count - countBits(present, wordsFor(count));
  return {elements, count, position, absent == 0 ? nullptr : present, absent};
}

// `indices` has one for each element of `block`. This sets those of the absent elements to `mark`.
template <class K>
void markAbsent(const Context& context, const Block<K>& block, uint32_t mark, uint32_t* indices) {
  if (block.present == nullptr) return;
  int32_t* const words = reinterpret_cast<int32_t*>(indices);
  context.kernels<int32_t>().fillAbsent(words, block.count, block.present, int32_t(mark), words);
}

// Reads the block of `count` elements from `position`, where `count` is from 1 to `kBlock`.
template <class K>
Block<K> readBlock(const Context& context, const Column& column, size_t position, size_t count,
                   BlockRoom<K>& room) {
  const K* elements = readElements(context, column, position, count, room.elements);
  if (column.isFull()) return {elements, count, position};

  if (column.mask() != nullptr) {
    uint8_t mask[kBlock<K>];
    context.simd->packMask(reach(column.mask() + position, count, mask), count, room.present);
  } else {
    setBits(room.present, count);
  }
  if (column.hasBitmaps()) {
    column.forEachPiece(position, count, [&](const Chunk& piece) {
      if (piece.validity != nullptr) dropNulls(piece, room.present);
    });
  }
  return blockOf(context, column, elements, count, position, room.present);
}

}  // namespace unboxed
