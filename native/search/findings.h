// Step 4: what a pass found. Threads and shards each read part of the data, and their findings add up.
#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/scratch.h"
#include "runtime/parallel.h"
#include "search/plan.h"
#include "search/question.h"

namespace unboxed {

// The items up to four places in a bracket. Sums of weights are never subtracted, since they could cancel.
struct Tally {
  Amount belowLow, throughLow, belowHigh, throughHigh;

  // Items below the whole bracket.
  static Tally below(const Amount& amount) { return {amount, amount, amount, amount}; }

  uint64_t inside() const { return belowHigh.count - throughLow.count; }

  Tally& operator+=(const Tally& other) {
    belowLow += other.belowLow, throughLow += other.throughLow;
    belowHigh += other.belowHigh, throughHigh += other.throughHigh;
    return *this;
  }
};

template <class Item>
class Findings {
 public:
  using K = KeyOfItem<Item>;

  struct Catch {
    Tally tally;
    // The items inside the bracket that were offered. They are in `items`, unless they exceed its capacity.
    uint64_t offered = 0;
    Item* items = nullptr;
    // The items of each digit.
    std::vector<Amount> digits;
  };

  explicit Findings(Plan<K> given, Use use = Use::kDense)
      : plan(std::move(given)), catches(plan.size()), items_(capacityOf(plan), use) {
    Item* next = items_.data();
    for (size_t i = 0; i < plan.size(); next += plan[i++].capacity) {
      catches[i].items = next;
      catches[i].digits.resize(plan[i].digits());
    }
  }

  const Plan<K> plan;
  Census census;
  std::vector<Catch> catches;

  bool keptAll(size_t i) const {
    return catches[i].offered == catches[i].tally.inside() && catches[i].offered <= plan[i].capacity;
  }

  // Any thread may call the rest, at any time.

  // Adds the counts of part of the data: a tally for each bracket.
  void add(const Census& part, const std::vector<Tally>& tallies) {
    const std::lock_guard lock(mutex_);
    census += part;
    for (size_t i = 0; i < plan.size(); i++) catches[i].tally += tallies[i];
  }

  // Takes items that lie strictly inside bracket `i`.
  void offer(size_t i, const Item* items, size_t n) {
    const Bracket<K>& bracket = plan[i];
    Catch& caught = catches[i];
    std::unique_lock lock(mutex_);
    if (bracket.digitBits > 0) {
      const int shift = bracket.shift();
      for (size_t j = 0; j < n; j++)
        caught.digits[size_t(Bounds<K>{bracket.inside().low, keyOf(items[j])}.span() >> shift)] +=
            amountOf(items + j, 1);
      return;
    }
    const uint64_t end = caught.offered += n;
    lock.unlock();
    if (end <= bracket.capacity) std::copy_n(items, n, caught.items + (end - n));
  }

 private:
  Scratch<Item> items_;
  Mutex mutex_;

  static size_t capacityOf(const Plan<K>& plan) {
    size_t total = 0;
    for (const Bracket<K>& bracket : plan) total += bracket.capacity;
    return total;
  }
};

}  // namespace unboxed
