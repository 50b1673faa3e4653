// Selection in linear time on any input: Blum, Floyd, Pratt, Rivest and Tarjan (1973).
#pragma once

#include <algorithm>

#include "kernels/kernels.h"

namespace unboxed {

// Takes the keys as five rows of `groups`, and moves the median of each column to the middle row.
template <class K>
void gatherMediansOfFive(K* keys, size_t groups) {
  for (size_t column = 0; column < groups; column++) {
    const auto order = [&](size_t lowRow, size_t highRow) {
      K& low = keys[lowRow * groups + column];
      K& high = keys[highRow * groups + column];
      const K a = low, b = high;
      low = std::min(a, b);
      high = std::max(a, b);
    };
    order(0, 1), order(3, 4), order(0, 3), order(1, 4), order(1, 2), order(2, 3), order(1, 2);
  }
}

template <class K>
void selectByMedianOfMedians(const Kernels<K>& kernels, K* keys, size_t n, size_t rank) {
  while (n > kernels.smallSize) {
    const size_t groups = n / 5;
    gatherMediansOfFive(keys, groups);
    K* medians = keys + 2 * groups;
    selectByMedianOfMedians(kernels, medians, groups, groups / 2);
    const K pivot = medians[groups / 2];

    const size_t before = n;
    const size_t lesser = kernels.partition(keys, n, {}, pivot);
    if (rank < lesser) {
      n = lesser;
    } else {
      if (pivot == kGreatest<K>) return;
      const size_t settled = lesser + kernels.partition(keys + lesser, n - lesser, {}, pivot + 1);
      if (rank < settled) return;
      keys += settled;
      n -= settled;
      rank -= settled;
    }
    // In half of the groups, three keys lie on each side of the pivot. Less progress than that means that
    // another thread is rewriting the keys.
    if (before - n < 3 * (groups / 2)) return;
  }
  kernels.sortSmall(keys, n);
}

}  // namespace unboxed
