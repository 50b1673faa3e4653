// A bit set of small integers that answers rank and select: how many members lie below an integer, and which
// member is the k-th least.
//
// A select starts from a cursor, where the last one ended, and seldom has to leave that word of bits. Inside
// a word it takes no branch. A far move descends a tree of counts instead, in logarithmic time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "base/architecture.h"
#include "base/scratch_buffer.h"
#include "base/tuning.h"
#include "columns/block.h"

namespace unboxed::parts {

// The set is a view of its memory, so that a loop can keep it in registers.
class RankSet {
 public:
  struct Cursor {
    // The first integer of a word, and the number of members less than that.
    size_t base = 0, below = 0;

    // Each cursor must be told of each change to the set.
    void noteInserted(size_t member) { below += member < base; }
    void noteErased(size_t member) { below -= member < base; }
  };

  // Makes an empty set, whose members will be less than `limit`. It lasts until `room` is used again.
  RankSet(size_t limit, ScratchBuffer<char>& room) : wordCount_(limit / 64 + 2) {
    size_t bytes = wordCount_ * sizeof(Word);
    for (size_t n = wordCount_; n > kWidestTop; n = runsOf(n)) bytes += runsOf(n) * sizeof(uint32_t);
    std::fill_n(room.reserve(bytes), bytes, 0);
    words_ = reinterpret_cast<Word*>(room.data());
  }

  UNBOXED_INLINE void insert(size_t absent) { change<+1>(absent); }
  UNBOXED_INLINE void erase(size_t member) { change<-1>(member); }

  // Returns the member that has `k` below it, of which there must be one.
  UNBOXED_INLINE size_t find(Cursor& cursor, size_t k) const {
    if (k - cursor.below >= words_[cursor.base / 64].count()) cursor = moved(*this, cursor, k);
    return cursor.base + words_[cursor.base / 64].find(k - cursor.below);
  }

  // Does as `find`, but leaves the cursor where it is.
  UNBOXED_INLINE size_t peek(Cursor cursor, size_t k) const { return find(cursor, k); }

  // Returns the bits of the 64 integers from `first`, which is less than the limit.
  UNBOXED_INLINE uint64_t bitsFrom(size_t first) const {
    const Word* const words = words_ + first / 64;
    return words[0].bits >> first % 64 | words[1].bits << 1 << (63 - first % 64);
  }

  UNBOXED_INLINE size_t countBelow(size_t integer) const {
    size_t index = integer / 64, below = countBits(words_[index].bits & ((uint64_t{1} << integer % 64) - 1));
    const auto firstSibling = [&](size_t n) { return n > kWidestTop ? index - index % kFanOut : 0; };
    for (size_t i = firstSibling(wordCount_); i < index; i++) below += words_[i].count();
    const uint32_t* level = firstLevel();
    for (size_t n = wordCount_; n > kWidestTop; level += n) {
      n = runsOf(n), index /= kFanOut;
      below = std::accumulate(level + firstSibling(n), level + index, below);
    }
    return below;
  }

 private:
  // Each count in the tree covers this many of the level below. More make a change cheaper, and a descent
  // slower.
  static constexpr size_t kFanOut = tuned(16, 2);
  // The top level, which may be that of the words, has at most this many entries.
  static constexpr size_t kWidestTop = tuned(64, 2);
  // A cursor walks up to this many words before it descends from the top.
  static constexpr size_t kLongestWalk = tuned(8, 1);
  static constexpr uint64_t kEachByte = 0x0101010101010101;

  // This table has the place of the k-th set bit of each byte.
  struct BitTable {
    uint8_t places[256][8];

    constexpr BitTable() : places() {
      for (unsigned byte = 0; byte < 256; byte++) {
        for (unsigned bit = 0, k = 0; bit < 8; bit++) {
          if (byte >> bit & 1) places[byte][k++] = uint8_t(bit);
        }
      }
    }
  };

  struct Word {
    uint64_t bits;
    // Byte i counts the bits set in bytes 0 to i.
    uint64_t tallies;

    size_t count() const { return size_t(tallies >> 56); }

    size_t find(size_t k) const {
      static constexpr BitTable kTable;
      // The top bit of a byte survives the subtraction if its tally is at most `k`.
      const uint64_t passed = ((k | 128) * kEachByte - tallies) >> 7 & kEachByte;
      const size_t shift = size_t(passed * kEachByte >> 53);
      return shift + kTable.places[bits >> shift & 255][k - (tallies << 8 >> shift & 255)];
    }
  };

  size_t wordCount_;
  Word* words_;

  // After the words come levels of counts. Each counts the members in runs of `kFanOut` of the one before.
  uint32_t* firstLevel() const { return reinterpret_cast<uint32_t*>(words_ + wordCount_); }
  static size_t runsOf(size_t n) { return (n - 1) / kFanOut + 1; }

  template <int kSign>
  UNBOXED_INLINE void change(size_t integer) {
    size_t index = integer / 64;
    words_[index].bits ^= uint64_t{1} << integer % 64;
    words_[index].tallies += uint64_t(kSign) * (kEachByte << (integer & 56));
    uint32_t* level = firstLevel();
    for (size_t n = wordCount_; n > kWidestTop; level += n = runsOf(n))
      level[index /= kFanOut] += uint32_t(kSign);
  }

  // Returns a cursor at the word that holds the member with `k` below it.
  static UNBOXED_OUT_OF_LINE Cursor moved(RankSet set, Cursor cursor, size_t k) {
    size_t word = cursor.base / 64, below = cursor.below;
    const bool isNear = k - below + 64 * kLongestWalk < 128 * kLongestWalk;
    for (size_t step = 0; isNear && step < kLongestWalk; step++) {
      if (k < below) {
        below -= set.words_[--word].count();
      } else {
        below += set.words_[word++].count();
      }
      if (k - below < set.words_[word].count()) return {word * 64, below};
    }
    return set.descend(k);
  }

  Cursor descend(size_t k) const {
    const uint32_t* levels[32];
    size_t depth = 0, index = 0, left = k;
    const uint32_t* level = firstLevel();
    for (size_t n = wordCount_; n > kWidestTop; level += n = runsOf(n)) levels[depth++] = level;
    for (; depth > 0; depth--, index *= kFanOut) {
      while (left >= levels[depth - 1][index]) left -= levels[depth - 1][index++];
    }
    while (left >= words_[index].count()) left -= words_[index++].count();
    return {index * 64, k - left};
  }
};

}  // namespace unboxed::parts
