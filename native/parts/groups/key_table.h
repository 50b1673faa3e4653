// A hash table with open addressing, which numbers group keys in the order that they first appear.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/prefetch.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {

class KeyTable {
 public:
  // The table will be asked about so many `rows`. The hash is fixed, so keys can be chosen to collide. The
  // table gives up once it has passed over `kProbeBudget` slots for each row, or holds too many keys to be
  // quick.
  explicit KeyTable(size_t rows)
      : budget_(uint64_t{kProbeBudget} * rows),
        sparseSlots_(std::clamp(rows / kRowsPerSparseSlot, kCachedSlots, kMostSparseSlots)),
        slots_(size_t{1} << bits_) {}

  // Returns the keys in the order of their numbers, which count from 1.
  const std::vector<int64_t>& keys() const { return keys_; }
  bool hasGivenUp() const { return budget_ == 0; }

  // Returns the number of `key`, and adds it if it is new. The result means nothing once the table has given
  // up.
  uint32_t numberOf(int64_t key) {
    const Slot& home = slots_[homeOf(key, bits_)];
    return home.key == key && home.number != 0 ? home.number : findOrAdd(key);
  }

  // Does `numberOf(canonical(given[i]))` for each of `n` keys. The table holds only canonical keys, so
  // one that is found there need not be converted.
  template <class K, class Canonical>
  void numberEach(const K* given, size_t n, const Canonical& canonical, uint32_t* numbers) {
    // These copies stay in registers, where the members would be loaded again after each store.
    const Slot* slots = slots_.data();
    int bits = bits_;
    const size_t prefetchEnd = slots_.size() > kCachedSlots && n > kPlacesAhead ? n - kPlacesAhead : 0;
    for (size_t i = 0; i < n; i++) {
      prefetch<1, Cache::kSecond>(given + i);
      if (i < prefetchEnd) prefetch<1>(slots + homeOf(given[i + kPlacesAhead], bits), 0);
      const Slot& home = slots[homeOf(given[i], bits)];
      if (home.key == given[i] && home.number != 0) {
        numbers[i] = home.number;
      } else {
        const K key = given[i];
        Slot& slot = find(key);
        if (slot.number != 0) {
          numbers[i] = slot.number;
        } else {
          numbers[i] = canonical(key) == key ? add(slot, key) : findOrAdd(canonical(key));
        }
        slots = slots_.data(), bits = bits_;
      }
    }
  }

  static uint64_t hashOf(int64_t key) { return (uint64_t(key) ^ uint64_t(key) >> 32) * 0x9E3779B97F4A7C15; }

 private:
  struct Slot {
    int64_t key;
    uint32_t number;
  };

  uint64_t budget_;
  const size_t sparseSlots_;
  int bits_ = tuned(8, 1);
  std::vector<Slot> slots_;
  std::vector<int64_t> keys_;

  static size_t homeOf(int64_t key, int bits) { return size_t(hashOf(key) >> (64 - bits)); }

  // Returns the slot that holds `key`, or else an empty one.
  Slot& find(int64_t key) {
    size_t i = homeOf(key, bits_);
    for (; slots_[i].number != 0 && slots_[i].key != key && budget_ > 0; budget_--)
      i = (i + 1) & (slots_.size() - 1);
    return slots_[i];
  }

  uint32_t findOrAdd(int64_t key) {
    Slot& slot = find(key);
    return slot.number != 0 ? slot.number : add(slot, key);
  }

  uint32_t add(Slot& slot, int64_t key) {
    if (keys_.size() == kMostHashedKeys) budget_ = 0;
    if (hasGivenUp()) return 0;
    keys_.push_back(key);
    slot = {key, uint32_t(keys_.size())};
    if (keys_.size() * (slots_.size() < sparseSlots_ ? tuned(16, 2) : 3) > slots_.size()) grow();
    return uint32_t(keys_.size());
  }

  void grow() {
    slots_.assign(size_t{1} << ++bits_, {});
    for (size_t i = 0; i < keys_.size(); i++) find(keys_[i]) = {keys_[i], uint32_t(i + 1)};
  }
};

}  // namespace unboxed::parts
