// Folds every window of one size, a stretch of the series in each lane.
//
// The method is that of parts/folds/fold.h: each run of windows is folded backwards and forwards from a value
// that they all hold. Where the runs begin does not depend on the number of lanes, so neither does any
// result.
#pragma once

#include <cmath>

#include "base/moments.h"
#include "base/two_sum.h"
#include "kernels/transpose.h"

namespace unboxed {
namespace {

template <class T, bool kMaximum>
struct LaneExtreme {
  static constexpr bool kHasPivot = false;
  using State = T;

  static State empty() { return T{} + (kMaximum ? -HUGE_VAL : HUGE_VAL); }
  static State add(State state, T x, T) { return (kMaximum ? x > state : x < state) ? x : state; }
  static T finish(State front, State back, double, double) { return add(front, back, T{}); }
};

template <class T, bool kMean>
struct LaneSum {
  static constexpr bool kHasPivot = false;
  struct State {
    T sum, error;
  };

  static State empty() { return {T{}, T{}}; }
  static State add(State state, T x, T) { return addCompensated(state.sum, state.error, x), state; }
  static T finish(State front, State back, double n, double) {
    const T sum = joinedSum(front.sum, front.error, back.sum, back.error);
    return kMean ? sum / n : sum;
  }
};

template <class T>
struct LaneVariance {
  static constexpr bool kHasPivot = true;
  struct State {
    T sum, squares;
  };

  static State empty() { return {T{}, T{}}; }
  static State add(State state, T x, T pivot) {
    return {state.sum + (x - pivot), state.squares + (x - pivot) * (x - pivot)};
  }
  static T finish(State front, State back, double n, double ddof) {
    return varianceFrom(front.sum + back.sum, front.squares + back.squares, n, ddof);
  }
};

template <class S, class Fold>
class LaneSlide {
  using T = typename DoublesOf<S::kLanes>::Type;
  using State = typename Fold::State;
  static constexpr size_t kLanes = sizeof(T) / sizeof(double);

 public:
  explicit LaneSlide(const WindowFolding& job)
      : job_(job), size_(job.size), run_(runOfWindows(size_)), pivotValues_(pivotValuesOf(size_)) {}

  // Returns whether every result is finite.
  bool run() {
    const bool isShort = size_ <= kFoldedRows;
    const size_t most = isShort ? kFoldedRows / run_ * run_ : run_;
    for (size_t done = 0, share; done < job_.count; done += kFoldedRuns * share) {
      share = lesser(most, (job_.count - done - 1) / kFoldedRuns + 1);
      ahead_ = (done + kFoldedRuns * share) * sizeof(double);
      for (size_t stretch = 0; stretch < kFoldedRuns; stretch += kLanes) {
        for (size_t lane = 0; lane < kLanes; lane++) {
          const size_t start = done + (stretch + lane) * share;
          starts_[lane] = lesser(start, job_.count - share);
          repeated_[lane] = start - starts_[lane];
        }
        isShort ? slideShort(share) : slideLong(share);
      }
    }
    const T zeros = {};
    return std::memcmp(&residues_, &zeros, sizeof zeros) == 0;
  }

 private:
  const WindowFolding job_;
  const size_t size_, run_, pivotValues_;
  // A stretch that would pass the end moves back, and so begins with windows that are another's to write.
  size_t starts_[kLanes], repeated_[kLanes];
  // The bytes up to the next line to prefetch. The CPU cannot foresee so many short streams.
  size_t ahead_ = 0;
  // +0 until some result is not finite.
  T residues_ = {};
  T rows_[2 * kFoldedRows], results_[kFoldedRows];
  State fronts_[kFoldedRows];

  const T* read(size_t offset, size_t count) {
    interleave<S, kLanes>(job_.elements + offset, starts_, count, reinterpret_cast<int64_t*>(rows_));
    return rows_;
  }

  void write(size_t offset, size_t count) {
    const int64_t* const results = reinterpret_cast<int64_t*>(results_);
    int64_t* const out = job_.out + offset;
    if (repeated_[kLanes - 1] <= offset) return deinterleave<S, kLanes>(results, starts_, count, out);
    for (size_t lane = 0; lane < kLanes; lane++) {
      for (size_t i = repeated_[lane] - lesser(repeated_[lane], offset); i < count; i++)
        out[starts_[lane] + i] = results[i * kLanes + lane];
    }
  }

  static UNBOXED_INLINE State prepend(const T* rows, size_t count, State state, T pivot) {
    for (size_t i = count; i-- > 0;) state = Fold::add(state, rows[i], pivot);
    return state;
  }

  UNBOXED_INLINE void findFronts(const T* rows, size_t count, State state, T pivot) {
    for (size_t i = count; i-- > 0;) fronts_[i] = state = Fold::add(state, rows[i], pivot);
  }

  UNBOXED_INLINE State finish(const T* rows, size_t count, State back, T pivot, T* results, T& residues) {
    const double n = double(size_), ddof = job_.ddof;
    const int64_t *const elements = job_.elements + size_, *const out = job_.out;
    const size_t ahead = ahead_;
    ahead_ += count * sizeof(T);
    for (size_t i = 0; i < count; i++) {
      prefetch<1>(elements, ptrdiff_t(ahead + i * sizeof(T)));
      prefetch<1>(out, ptrdiff_t(ahead + i * sizeof(T)));
      back = Fold::add(back, rows[i], pivot);
      const T result = results[i] = Fold::finish(fronts_[i], back, n, ddof);
      if constexpr (!std::is_same_v<State, T>) residues += result * 0;
    }
    return back;
  }

  static UNBOXED_INLINE T addDistances(const T* rows, size_t count, T from, T sum) {
    for (size_t i = 0; i < count; i++) sum += rows[i] - from;
    return sum;
  }

  // Several runs, whose values are read once.
  void slideShort(size_t windows) {
    const size_t last = size_ - 1, run = run_, shared = pivotValues_;
    const T* rows = read(0, windows + last);
    T residues = residues_;
    for (size_t first = 0; first < windows; first += run, rows += run) {
      const size_t count = lesser(run, windows - first);
      T pivot = rows[last];
      if (Fold::kHasPivot && shared > 1)
        pivot += addDistances(rows + last + 1 - shared, shared, pivot, T{}) / double(shared);
      findFronts(rows, count, prepend(rows + count, last - count, Fold::empty(), pivot), pivot);
      finish(rows + last, count, Fold::empty(), pivot, results_ + first, residues);
    }
    residues_ = residues;
    write(0, windows);
  }

  T pivotOfLong() {
    const T last = *read(size_ - 1, 1);
    T sum = {};
    for (size_t at = size_ - pivotValues_; at < size_; at += kFoldedRows) {
      const size_t count = lesser(kFoldedRows, size_ - at);
      sum = addDistances(read(at, count), count, last, sum);
    }
    return last + sum / double(pivotValues_);
  }

  // One run. All its fronts would not fit the cache, so a first pass marks one for each chunk of rows.
  void slideLong(size_t windows) {
    const size_t last = size_ - 1;
    const T pivot = Fold::kHasPivot ? pivotOfLong() : T{};
    char* const marks = static_cast<char*>(job_.marks);
    State state = Fold::empty();
    for (size_t end = last, count; end > windows; end -= count) {
      count = lesser(kFoldedRows, end - windows);
      state = prepend(read(end - count, count), count, state, pivot);
    }
    for (size_t chunk = (windows - 1) / kFoldedRows; chunk > 0; chunk--) {
      std::memcpy(marks + chunk * sizeof state, &state, sizeof state);
      const size_t count = lesser(kFoldedRows, windows - chunk * kFoldedRows);
      state = prepend(read(chunk * kFoldedRows, count), count, state, pivot);
    }

    State back = Fold::empty();
    T residues = residues_;
    for (size_t first = 0; first < windows; first += kFoldedRows) {
      const size_t count = lesser(kFoldedRows, windows - first);
      if (first > 0) std::memcpy(&state, marks + first / kFoldedRows * sizeof state, sizeof state);
      findFronts(read(first, count), count, state, pivot);
      back = finish(read(last + first, count), count, back, pivot, results_, residues);
      write(first, count);
    }
    residues_ = residues;
  }
};

template <class S>
bool foldEvenWindows(const WindowFolding& job) {
  using T = typename DoublesOf<S::kLanes>::Type;
  switch (job.kind) {
    case WindowFolding::kMinimum:
      return LaneSlide<S, LaneExtreme<T, false>>(job).run();
    case WindowFolding::kMaximum:
      return LaneSlide<S, LaneExtreme<T, true>>(job).run();
    case WindowFolding::kSum:
      return LaneSlide<S, LaneSum<T, false>>(job).run();
    case WindowFolding::kMean:
      return LaneSlide<S, LaneSum<T, true>>(job).run();
    default:
      return LaneSlide<S, LaneVariance<T>>(job).run();
  }
}

}  // namespace
}  // namespace unboxed
