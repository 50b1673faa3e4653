// Reduces a column in an order that its length alone decides, whatever the number of threads.
#pragma once

#include "base/scratch.h"
#include "columns/source.h"
#include "statistics/tuning.h"

namespace unboxed {

// Calls `combine(summarise(begin, end))` for each `kFoldedRange` elements, in order. Only `summarise` runs on
// other threads.
template <class K, class Summarise, class Combine>
void foldInOrder(const Source<K>& source, const Summarise& summarise, const Combine& combine) {
  const size_t n = source.size(), ranges = n / kFoldedRange + (n % kFoldedRange != 0);
  const auto summaryOf = [&](size_t i) {
    return summarise(i * kFoldedRange, i * kFoldedRange + std::min(kFoldedRange, n - i * kFoldedRange));
  };
  const size_t threads = source.threads();
  if (threads == 1) {
    for (size_t i = 0; i < ranges; i++) combine(summaryOf(i));
    return;
  }
  const Scratch<decltype(summaryOf(0))> summaries(ranges);
  forEachShare(threads, ranges, [&](size_t, size_t first, size_t last) {
    for (size_t i = first; i < last; i++) summaries[i] = summaryOf(i);
  });
  for (size_t i = 0; i < ranges; i++) combine(summaries[i]);
}

}  // namespace unboxed
