// A hash table with open addressing, which numbers group keys in the order that they first appear.
#pragma once

#include <cstdint>
#include <vector>

#include "parts/groups/tuning.h"

namespace unboxed::parts {

class KeyTable {
 public:
  // The hash is fixed, so keys can be chosen to collide. The table gives up once it has passed over `budget`
  // slots in all, or holds too many keys to be quick.
  explicit KeyTable(uint64_t budget) : budget_(budget), slots_(size_t{1} << bits_) {}

  // Returns the keys in the order of their numbers, which count from 1.
  const std::vector<int64_t>& keys() const { return keys_; }
  bool hasGivenUp() const { return budget_ == 0; }

  // Returns the number of `key`, and adds it if it is new. The result means nothing once the table has given
  // up.
  uint32_t numberOf(int64_t key) {
    const Slot& home = slots_[homeOf(key)];
    return home.key == key && home.number != 0 ? home.number : findOrAdd(key);
  }

  static uint64_t hashOf(int64_t key) { return (uint64_t(key) ^ uint64_t(key) >> 32) * 0x9E3779B97F4A7C15; }

 private:
  // A key away from its home costs a mispredicted branch, so a table that fits the cache is kept sparse.
  static constexpr int kSparseBits = 13;

  struct Slot {
    int64_t key;
    uint32_t number;
  };

  uint64_t budget_;
  int bits_ = tuned(8, 1);
  std::vector<Slot> slots_;
  std::vector<int64_t> keys_;

  size_t homeOf(int64_t key) const { return size_t(hashOf(key) >> (64 - bits_)); }

  // Returns the slot that holds `key`, or else an empty one.
  Slot& find(int64_t key) {
    size_t i = homeOf(key);
    for (; slots_[i].number != 0 && slots_[i].key != key && budget_ > 0; budget_--)
      i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  }

  uint32_t findOrAdd(int64_t key) {
    Slot& slot = find(key);
    if (slot.number != 0) return slot.number;
    if (keys_.size() == kMostHashedKeys) budget_ = 0;
    if (hasGivenUp()) return 0;
    keys_.push_back(key);
    slot = {key, uint32_t(keys_.size())};
    if (keys_.size() * (bits_ < kSparseBits ? tuned(16, 2) : 3) > slots_.size()) grow();
    return uint32_t(keys_.size());
  }

  void grow() {
    slots_.assign(size_t{1} << ++bits_, {});
    for (size_t i = 0; i < keys_.size(); i++) find(keys_[i]) = {keys_[i], uint32_t(i + 1)};
  }
};

}  // namespace unboxed::parts
