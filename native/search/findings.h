// Step 4 of the search: what a pass found. Threads and shards each read some of the data, and their findings
// add up.
#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "base/scratch.h"
#include "runtime/parallel.h"
#include "search/plan.h"
#include "search/question.h"

namespace unboxed {

// The items below and through each end of a bracket. All four are kept, since subtracting one sum of weights
// from another could cancel.
struct Tally {
  Amount belowLow, throughLow, belowHigh, throughHigh;

  // The tally of items that all lie below the bracket.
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

  struct OfBracket {
    Tally tally;
    // The number of items that were offered. They are in `items`, unless they exceed the capacity of the
    // bracket.
    uint64_t offered = 0;
    Item* items = nullptr;
    // The items that have each digit, if the bracket counts digits.
    std::vector<Amount> digits;
  };

  explicit Findings(Plan<K> given, Use use = Use::kDense)
      : plan(std::move(given)), brackets(plan.size()), items_(capacityOf(plan), use) {
    Item* next = items_.data();
    for (size_t i = 0; i < plan.size(); next += plan[i++].capacity) {
      brackets[i].items = next;
      brackets[i].digits.resize(plan[i].digits());
    }
  }

  const Plan<K> plan;
  Totals totals;
  std::vector<OfBracket> brackets;

  bool keptAll(size_t i) const {
    return brackets[i].offered == brackets[i].tally.inside() && brackets[i].offered <= plan[i].capacity;
  }

  // Any thread may call the following methods, at any time.

  // Adds the counts of some of the data, with a tally for each bracket.
  void add(const Totals& more, const std::vector<Tally>& tallies) {
    const std::lock_guard lock(mutex_);
    totals += more;
    for (size_t i = 0; i < plan.size(); i++) brackets[i].tally += tallies[i];
  }

  // Takes items that lie strictly inside bracket `i`.
  void offer(size_t i, const Item* items, size_t n) {
    const Bracket<K>& bracket = plan[i];
    OfBracket& own = brackets[i];
    std::unique_lock lock(mutex_);
    if (bracket.digitBits > 0) {
      const int shift = bracket.shift();
      for (size_t j = 0; j < n; j++)
        own.digits[size_t(Bounds<K>{bracket.inside().low, keyOf(items[j])}.span() >> shift)] +=
            amountOf(items[j]);
      return;
    }
    const uint64_t end = own.offered += n;
    lock.unlock();
    if (end <= bracket.capacity) std::copy_n(items, n, own.items + (end - n));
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
