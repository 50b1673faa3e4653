// Folds each part, for any statistic whose states for two neighbouring ranges of values can be joined.
//
// Windows are folded as van Herk (1992) and Gil and Werman (1993) find extremes. A run of successive windows
// is folded from a split, once backwards and once forwards, and each window joins a state from either side.
// Nothing is ever taken out of a state, so a value that has left a window leaves no trace.
//
// A fold has a `State`, and these methods:
//   start(first)            prepares for a run whose first window is `first`, and returns the empty state
//   splitOf(first)          returns a position in `first`, before which every window of that run begins
//   takes(first, window)    says whether `window` may belong to that run
//   over(state, begin, end) returns the empty `state` with the values of a range
//   prepend, append         return a state with one more value
//   finish(front, back, n)  returns the result for the n values of both states; the front is not empty
#pragma once

#include <cmath>

#include "base/scratch_buffer.h"
#include "parts/cuts/values.h"
#include "runtime/context.h"

namespace unboxed::parts {

// `store(j, result)` gets the result of `slices[j]`.
template <class Fold, class Store>
void foldSlices(Fold fold, const Parts slices, const Store store) {
  for (size_t j = 0; j < slices.count; j++) {
    const Part slice = slices[j];
    const typename Fold::State empty = fold.start(slice);
    store(j, fold.finish(fold.over(empty, slice.begin, slice.end), empty, slice.size()));
  }
}

// `store(j, result)` gets the result of `windows[j]`.
template <class Fold, class Windows, class Store>
void foldWindows(Fold fold, const Windows windows, ScratchBuffer<char>& room, const Store store) {
  using State = typename Fold::State;
  for (size_t j = 0; j < windows.count;) {
    const Part first = windows[j];
    const size_t split = fold.splitOf(first), reach = split - first.begin;
    State back = fold.start(first), front = fold.over(back, split, first.end);
    State* const fronts = reinterpret_cast<State*>(room.reserve(reach * sizeof(State)));
    for (size_t i = reach; i-- > 0;) fronts[i] = front = fold.prepend(first.begin + i, front);
    for (size_t next = first.end; j < windows.count && fold.takes(first, windows[j]); j++) {
      const Part window = windows[j];
      while (next < window.end) back = fold.append(back, next++);
      store(j, fold.finish(fronts[window.begin - first.begin], back, window.size()));
    }
  }
}

// Folds doubles in windows of one size, with the SIMD kernel. kernels/kernels.h says what it returns.
inline bool foldInLanes(const Context& context, WindowFold::Kind kind, double ddof, const double* values,
                        EvenWindows windows, ScratchBuffer<char>& room, double* out,
                        const double* counts = nullptr) {
  return context.simd->foldEvenWindows({kind, ddof, values, windows.size, windows.count, out,
                                        room.reserve(checkpointBytes(windows.size)), counts});
}

// Sets each of `n` results to NaN if its count, from `Batch::countValues`, is NaN.
inline void clearUncounted(const double* counts, size_t n, double* results) {
  for (size_t i = 0; i < n; i++) results[i] = std::isnan(counts[i]) ? NAN : results[i];
}

// The windows that give each lane of that kernel one whole run.
template <WindowFold::Kind kKind>
uint64_t windowsInLanes(size_t size) {
  return uint64_t{kFoldedRuns} * std::max<size_t>(windowsInRun(kKind, size), 1);
}

// The base of a fold whose run takes every window that overlaps the first.
struct LongestRuns {
  static size_t splitOf(Part first) { return first.end; }
  static bool takes(Part first, Part window) { return window.begin < first.end; }
};

}  // namespace unboxed::parts
