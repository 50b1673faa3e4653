// A set of small integers that finds its k-th least member.
//
// A search starts from a cursor, where the last one ended, and seldom has to leave that word of bits. Inside
// a word it takes no branch. Counts of ever longer runs of words bound a far move by the logarithm of its
// length.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/architecture.h"
#include "base/scratch_buffer.h"
#include "base/tuning.h"

namespace unboxed::parts {

// It is a view, so that a loop can keep it in registers.
class RankSet {
 public:
  struct Cursor {
    // The first integer of a word, and the members less than that.
    size_t base = 0, below = 0;

    // Each cursor must be told of each change to the set.
    void noteInserted(size_t member) { below += member < base; }
    void noteErased(size_t member) { below -= member < base; }
  };

  // An empty set, whose members will be less than `limit`. It lasts until `room` is used again.
  RankSet(size_t limit, ScratchBuffer<char>& room) : wordCount_(limit / 64 + 1) {
    size_t bytes = wordCount_ * sizeof(Word);
    for (size_t n = wordCount_; n > kFanOut; n = runsOf(n)) bytes += runsOf(n) * sizeof(uint32_t);
    std::fill_n(room.reserve(bytes), bytes, 0);
    words_ = reinterpret_cast<Word*>(room.data());
  }

  UNBOXED_INLINE void insert(size_t absent) { change<+1>(absent); }
  UNBOXED_INLINE void erase(size_t member) { change<-1>(member); }

  // The member that has `k` below it, of which there must be one.
  UNBOXED_INLINE size_t find(Cursor& cursor, size_t k) const {
    if (k - cursor.below >= words_[cursor.base / 64].count()) cursor = moved(*this, cursor, k);
    return cursor.base + words_[cursor.base / 64].find(k - cursor.below);
  }

  // Likewise, but leaves the cursor.
  UNBOXED_INLINE size_t peek(Cursor cursor, size_t k) const { return find(cursor, k); }

 private:
  static constexpr int kFanOutBits = tuned(6, 1);
  static constexpr size_t kFanOut = size_t{1} << kFanOutBits;
  static constexpr uint64_t kEachByte = 0x0101010101010101;

  // Where the k-th set bit of each byte is.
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
    for (size_t n = wordCount_; n > kFanOut; level += n = runsOf(n))
      level[index /= kFanOut] += uint32_t(kSign);
  }

  // The longest run of words that has at most `most` members, and at least one word. It begins at `edge`, or
  // with `back` of 1 ends there.
  struct Run {
    size_t words, members;
  };
  Run runAt(size_t edge, size_t back, size_t most) const {
    Run run = {1, words_[edge - back].count()};
    const uint32_t* level = firstLevel();
    for (size_t n = wordCount_; n > kFanOut && edge % kFanOut == 0; level += n = runsOf(n)) {
      const size_t members = level[(edge /= kFanOut) - back];
      if (members > most) break;
      run = {run.words * kFanOut, members};
    }
    return run;
  }

  // Each step passes the longest run beside the cursor that does not hold the member.
  static Cursor moved(RankSet set, Cursor cursor, size_t k) {
    size_t word = cursor.base / 64, below = cursor.below;
    while (k < below) {
      const Run run = set.runAt(word, 1, below - k - 1);
      word -= run.words, below -= run.members;
    }
    while (k >= below + set.words_[word].count()) {
      const Run run = set.runAt(word, 0, k - below);
      word += run.words, below += run.members;
    }
    return {word * 64, below};
  }
};

}  // namespace unboxed::parts
