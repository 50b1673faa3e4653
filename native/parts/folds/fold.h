// Folds each part, for any statistic whose states for two neighbouring runs of values can be joined.
//
// Windows are folded as van Herk (1992) and Gil and Werman (1993) find extremes: from a split, once backwards
// and once forwards, and each window joins one state of either side. Nothing is ever taken out of a state, so
// a value that has left a window leaves no trace.
//
// A fold has a `State`, and:
//   start(window)           prepares for a run of windows that begins with this one; returns the empty state
//   takes(first, window)    whether a window may be of that run, as in `AnyRun`
//   prepend, append         a state with one more value
//   finish(front, back, n)  the result for the n values of both states; the front is not empty
#pragma once

#include "base/scratch_buffer.h"
#include "parts/cuts/values.h"
#include "runtime/context.h"

namespace unboxed::parts {

// `store(index, result)` gets each result.
template <class Fold, class Store>
void foldSlices(Fold fold, const Parts slices, const Store store) {
  for (size_t j = 0; j < slices.count; j++) {
    const Part slice = slices[j];
    const typename Fold::State empty = fold.start(slice);
    typename Fold::State state = empty;
    for (size_t i = slice.end; i-- > slice.begin;) state = fold.prepend(i, state);
    store(slice.index, fold.finish(state, empty, slice.size()));
  }
}

template <class Fold, class Windows, class Store>
void foldWindows(Fold fold, const Windows windows, ScratchBuffer<char>& room, const Store store) {
  using State = typename Fold::State;
  for (size_t j = 0; j < windows.count;) {
    const Part first = windows[j];
    State back = fold.start(first), front = back;
    State* const fronts = reinterpret_cast<State*>(room.reserve(first.size() * sizeof(State)));
    for (size_t i = first.size(); i-- > 0;) fronts[i] = front = fold.prepend(first.begin + i, front);
    for (size_t next = first.end; j < windows.count && fold.takes(first, windows[j]); j++) {
      const Part window = windows[j];
      while (next < window.end) back = fold.append(back, next++);
      store(window.index, fold.finish(fronts[window.begin - first.begin], back, window.size()));
    }
  }
}

// The same for doubles in windows of one size, by the kernel. Returns false if a sum or variance is not
// finite.
inline bool foldInLanes(const Context& context, WindowFolding::Kind kind, double ddof, const Values& values,
                        EvenWindows windows, ScratchBuffer<char>& room, double* out) {
  void* const marks = room.reserve((windows.size / kFoldedRows + 1) * 2 * kFoldedRuns * sizeof(double));
  return context.simd->foldEvenWindows(
      {kind, ddof, values.elements, windows.size, windows.count, reinterpret_cast<int64_t*>(out), marks});
}

// The windows that fill those lanes once.
inline uint64_t windowsInLanes(size_t size) {
  return uint64_t{kFoldedRuns} * std::max<size_t>(runOfWindows(size), 1);
}

// What most folds need of a run of windows.
struct AnyRun {
  static bool takes(Part first, Part window) { return window.begin < first.end; }
};

}  // namespace unboxed::parts
