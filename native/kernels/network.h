// A sorting network for a few registers' worth of keys. Each register is a row, and there is no branch.
#pragma once

#include "kernels/lanes.h"
#include "kernels/network_plan.h"

namespace unboxed {
namespace {

template <class S, unsigned kRows>
class Network {
  using K = KeyOf<S>;
  using Vec = VecOf<S>;
  static constexpr size_t kLanes = S::kLanes;
  static constexpr size_t kHalf = kRows / 2;
  static constexpr NetworkPlan<kRows, kLanes> kPlan{};

  template <size_t kIndex>
  static UNBOXED_INLINE int apply(Vec* rows) {
    constexpr Step step = kPlan.steps[kIndex];
    if constexpr (step.kind == Step::kCompare) {
      const Vec least = S::min(rows[step.a], rows[step.b]);
      // For 32-bit keys, alternating `max` and `other` keeps Intel's ports as busy as `other` alone, and
      // suits AMD's better.
      constexpr bool kByMax = sizeof(K) == 4 && kIndex % 2 == 0;
      rows[step.b] =
          kByMax ? S::max(rows[step.a], rows[step.b]) : S::other(rows[step.a], rows[step.b], least);
      rows[step.a] = least;
    } else if constexpr (step.kind == Step::kExchange) {
      S::template exchange<step.lanes>(rows[step.a], rows[step.b]);
    } else {
      rows[step.a] = S::template flipLanes<step.lanes>(rows[step.a]);
    }
    return 0;
  }

  // The steps expand into an array instead of a fold expression, whose depth compilers limit.
  template <size_t... kIndex>
  static UNBOXED_INLINE void applyAll(Vec* rows, std::index_sequence<kIndex...>) {
    [[maybe_unused]] const int inOrder[] = {apply<kIndex>(rows)...};
  }

  // A register loaded from position `kLanes - i` has the greatest key in its first i lanes, and the least
  // after.
  struct Padding {
    K keys[2 * kLanes] = {};
    constexpr Padding() {
      for (size_t i = 0; i < 2 * kLanes; i++) keys[i] = i < kLanes ? kGreatest<K> : kLeast<K>;
    }
  };
  static constexpr Padding kPadding{};

  // A row that would run past the end is moved back inside. The lanes that it then shares with earlier rows
  // become padding, which sorts last.
  template <size_t kRow>
  static UNBOXED_INLINE Vec loadRow(const K* keys, size_t n) {
    if constexpr (kRow < kHalf) return S::load(keys + kRow * kLanes);
    const size_t start = lesser(kRow * kLanes, n - kLanes);
    const size_t repeated = lesser(kRow * kLanes - start, kLanes);
    return S::max(S::load(keys + start), S::load(kPadding.keys + kLanes - repeated));
  }

  template <size_t kRow>
  static UNBOXED_INLINE void storeRow(Vec row, K* keys, size_t last, K* sorted) {
    S::store(keys + (kRow < kHalf ? kRow * kLanes : lesser(kRow * kLanes, last)), row);
    if constexpr (kRow + 1 >= kHalf) S::store(sorted + kRow * kLanes, row);
  }

  template <size_t... kRow>
  static UNBOXED_INLINE void sortRows(K* keys, size_t n, std::index_sequence<kRow...>) {
    Vec rows[kRows] = {loadRow<kRow>(keys, n)...};
    applyAll(rows, std::make_index_sequence<kPlan.stepCount>());

    // A row past the end lands on the last register's worth of keys, which is then written again.
    K sorted[kRows * kLanes];
    const size_t last = n - kLanes;
    (storeRow<kRow>(rows[kPlan.result[kRow]], keys, last, sorted), ...);
    S::store(keys + last, S::load(sorted + last));
  }

 public:
  // Sorts at least half, and at most all, of `kRows` registers' worth of keys.
  static void sort(K* keys, size_t n) { sortRows(keys, n, std::make_index_sequence<kRows>()); }
};

template <class S, unsigned kRows = S::kRows>
void sortSmall(KeyOf<S>* keys, size_t n) {
  if (n > kRows / 2 * S::kLanes) return Network<S, kRows>::sort(keys, n);
  if constexpr (kRows > 2) {
    sortSmall<S, kRows / 2>(keys, n);
  } else if (n > 1) {
    KeyOf<S> padded[S::kLanes];
    S::store(padded, S::broadcast(kGreatest<KeyOf<S>>));
    std::memcpy(padded, keys, n * sizeof *keys);
    Network<S, 2>::sort(padded, S::kLanes);
    std::memcpy(keys, padded, n * sizeof *keys);
  }
}

// Loads a register from each sixth of the keys, takes the lane-wise medians of two triples, and returns their
// median.
template <class S>
KeyOf<S> guessMedian(const KeyOf<S>* keys, size_t n, uint64_t random) {
  const size_t sixth = n / 6;
  const auto sample = [&](size_t i) {
    const size_t offset = (random >> 10 * i & 1023) * (sixth - S::kLanes + 1) >> 10;
    return S::load(keys + i * sixth + offset);
  };
  KeyOf<S> medians[2 * S::kLanes];
  for (size_t i = 0; i < 2; i++) {
    const VecOf<S> a = sample(i), b = sample(i + 2), c = sample(i + 4);
    S::store(medians + i * S::kLanes, S::max(S::min(a, b), S::min(S::max(a, b), c)));
  }
  Network<S, 2>::sort(medians, 2 * S::kLanes);
  return medians[S::kLanes];
}

}  // namespace
}  // namespace unboxed
