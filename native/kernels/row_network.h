// Runs a comparator network on many inputs at once, one in each lane of its rows.
//
// The network is data, not code, so this one loop serves every length and rank.
#pragma once

#include "kernels/lanes.h"
#include "kernels/network_plan.h"

namespace unboxed {
namespace {

template <class S, bool kDoubles>
UNBOXED_INLINE int putInOrder(VecOf<S>& a, VecOf<S>& b) {
  const VecOf<S> least = kDoubles ? S::minOfDoubles(a, b) : S::min(a, b);
  b = kDoubles ? S::maxOfDoubles(a, b) : S::max(a, b);
  a = least;
  return 0;
}

template <class S, bool kDoubles, Comparator::Kind kKind>
UNBOXED_INLINE void applyComparator(Comparator comparator, int64_t* rows) {
  for (size_t lane = 0; lane < kRowLanes; lane += S::kLanes) {
    VecOf<S> a = S::load(rows + comparator.a + lane), b = S::load(rows + comparator.b + lane);
    putInOrder<S, kDoubles>(a, b);
    if constexpr (kKind != Comparator::kMax) S::store(rows + comparator.least + lane, a);
    if constexpr (kKind != Comparator::kMin) S::store(rows + comparator.greatest + lane, b);
  }
}

template <class S, bool kDoubles, unsigned kCount>
class RowSort {
  static constexpr NetworkPlan<kCount, 1> kPlan{};

  template <size_t... kRow, size_t... kStep>
  static UNBOXED_INLINE void sortLanes(int64_t* rows, std::index_sequence<kRow...>,
                                       std::index_sequence<kStep...>) {
    VecOf<S> v[] = {S::load(rows + kRow * kRowLanes)...};
    [[maybe_unused]] const int inOrder[] = {
        putInOrder<S, kDoubles>(v[kPlan.steps[kStep].a], v[kPlan.steps[kStep].b])...};
    (S::store(rows + kRow * kRowLanes, v[kPlan.result[kRow]]), ...);
  }

 public:
  static void sort(int64_t* rows) {
    for (const int64_t* end = rows + kRowLanes; rows < end; rows += S::kLanes)
      sortLanes(rows, std::make_index_sequence<kCount>(), std::make_index_sequence<kPlan.stepCount>());
  }
};

template <class S, bool kDoubles>
void runComparators(const Comparator* comparators, size_t count, int64_t* rows) {
  for (const Comparator* comparator = comparators; comparator < comparators + count; comparator++) {
    if (comparator->kind == Comparator::kBoth) {
      applyComparator<S, kDoubles, Comparator::kBoth>(*comparator, rows);
    } else if (comparator->kind == Comparator::kMin) {
      applyComparator<S, kDoubles, Comparator::kMin>(*comparator, rows);
    } else if (comparator->kind == Comparator::kMax) {
      applyComparator<S, kDoubles, Comparator::kMax>(*comparator, rows);
    } else if (comparator->kind == Comparator::kSort8) {
      RowSort<S, kDoubles, 8>::sort(rows + comparator->a);
    } else {
      RowSort<S, kDoubles, 16>::sort(rows + comparator->a);
    }
  }
}

// The compiler can vectorise this plain loop, because the sign bit of a difference stands for each
// comparison.
SpecialDoubles findSpecialDoubles(const int64_t* doubles, size_t n) {
  constexpr uint64_t kSign = uint64_t{1} << 63, kInfinity = 0x7FF0000000000000;
  uint64_t nans = 0, negativeZeros = 0;
  for (size_t i = 0; i < n; i++) {
    const uint64_t bits = uint64_t(doubles[i]);
    nans |= kInfinity - (bits & ~kSign);
    negativeZeros |= bits & ~(bits - 1);
  }
  return {nans >= kSign, negativeZeros >= kSign};
}

}  // namespace
}  // namespace unboxed
