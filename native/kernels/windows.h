// Folds every window of one size. Each lane of a register works on its own range of the series.
//
// The method is that of parts/folds/fold.h: a run of windows is folded backwards and forwards from a value
// that they all hold, and each window joins a front state with a back state. Where the runs begin does not
// depend on the number of lanes, so neither does any result.
#pragma once

#include <cmath>

#include "base/moments.h"
#include "kernels/fixed_point_sums.h"
#include "kernels/sums.h"
#include "kernels/transpose.h"

namespace unboxed {
namespace {

// The next runs are prefetched only for windows up to this size. Longer runs would leave the second-level
// cache before their turn, so each of their blocks prefetches the next.
constexpr size_t kLongestPrefetchedWindow = 4096;

// The state of a minimum or a maximum, with the same operations as the states of base/moments.h.
template <class T, bool kMaximum>
struct Extreme {
  T value = T{} + (kMaximum ? -HUGE_VAL : HUGE_VAL);
};

template <class T, bool kMaximum>
UNBOXED_INLINE Extreme<T, kMaximum> joined(Extreme<T, kMaximum> a, Extreme<T, kMaximum> b) {
  return {(kMaximum ? b.value > a.value : b.value < a.value) ? b.value : a.value};
}

template <class T, bool kMaximum, class At, class Emit>
UNBOXED_INLINE void scan(Extreme<T, kMaximum>& extreme, size_t count, const At& at, const Emit& emit) {
  for (size_t i = 0; i < count; i++) emit(i, extreme = joined(extreme, {at(i)}));
}

template <class S, WindowFold::Kind kKind>
class WindowLanes {
  using T = RegisterOf<double, S::kLanes>;
  static constexpr size_t kLanes = sizeof(T) / sizeof(double);
  static constexpr bool kIsExtreme = kKind <= WindowFold::kMaximum,
                        kHasPivot = kKind == WindowFold::kVariance;
  using State = std::conditional_t<kIsExtreme, Extreme<T, kKind == WindowFold::kMaximum>,
                                   std::conditional_t<kHasPivot, Deviations<T>, Compensated<T>>>;
  // What `scan` emits of a state.
  using Emitted = std::conditional_t<kHasPivot, PlainDeviations<T>, State>;

 public:
  explicit WindowLanes(const WindowFold& fold)
      : fold_(fold), size_(fold.size), run_(windowsInRun(kKind, size_)) {}

  // Returns true only if every result is finite.
  bool foldAll() {
    const bool isShort = size_ <= kFoldedRows;
    const size_t most = isShort ? (2 * kFoldedRows + 1 - size_) / run_ * run_ : run_;
    for (size_t done = 0, perLane; done < fold_.count; done += kFoldedRuns * perLane) {
      perLane = lesser(most, (fold_.count - done - 1) / kFoldedRuns + 1);
      prefetched_ = (done + kFoldedRuns * perLane) * sizeof(double);
      for (size_t first = 0; first < kFoldedRuns; first += kLanes) {
        for (size_t lane = 0; lane < kLanes; lane++) {
          const size_t start = done + (first + lane) * perLane;
          starts_[lane] = lesser(start, fold_.count - perLane);
          repeated_[lane] = start - starts_[lane];
        }
        isShort ? foldShort(perLane) : foldLong(perLane);
      }
    }
    const T zeros = {}, zerosIfFinite = sumOfResults_ - sumOfResults_;
    return std::memcmp(&zerosIfFinite, &zeros, sizeof zeros) == 0;
  }

 private:
  const WindowFold fold_;
  const size_t size_, run_;
  // The first window of each lane. A lane that would pass the end starts earlier, and so begins with
  // `repeated_` windows whose results another lane writes.
  size_t starts_[kLanes], repeated_[kLanes];
  // The offset in bytes of the next line to prefetch. The CPU cannot foresee so many short streams.
  size_t prefetched_ = 0;
  T sumOfResults_ = {};
  // The result of a window takes the place of its first row, which no later window needs.
  T rows_[2 * kFoldedRows];
  Emitted fronts_[kFoldedRows];

  // Row i holds the value at `offset + i` from each lane's start.
  const T* read(size_t offset, size_t count, Lookahead ahead) {
    const auto* values = reinterpret_cast<const int64_t*>(fold_.values);
    interleave<S, kLanes>(values + offset, starts_, count, reinterpret_cast<int64_t*>(rows_), ahead);
    return rows_;
  }

  void write(size_t offset, size_t count, Lookahead ahead) {
    const int64_t* const results = reinterpret_cast<int64_t*>(rows_);
    int64_t* const out = reinterpret_cast<int64_t*>(fold_.out) + offset;
    if (repeated_[kLanes - 1] <= offset) return deinterleave<S, kLanes>(results, starts_, count, out, ahead);
    for (size_t lane = 0; lane < kLanes; lane++) {
      for (size_t i = repeated_[lane] - lesser(repeated_[lane], offset); i < count; i++)
        out[starts_[lane] + i] = results[i * kLanes + lane];
    }
  }

  static UNBOXED_INLINE T termOf(T value, T pivot) { return kHasPivot ? value - pivot : value; }

  static UNBOXED_INLINE T resultOf(Emitted window, double n, double ddof) {
    if constexpr (kIsExtreme) {
      return window.value;
    } else if constexpr (kHasPivot) {
      return varianceFrom(window, n, ddof);
    } else {
      return kKind == WindowFold::kMean ? meanFrom(window, n) : sumFrom(window);
    }
  }

  static UNBOXED_INLINE State withRows(State state, const T* rows, size_t count, T pivot) {
    addEach(state, count, [=](size_t i) { return termOf(rows[i], pivot); });
    return state;
  }

  // Stores the state of each row with all that follow it, down from `state`.
  UNBOXED_INLINE void findFronts(const T* rows, size_t count, State state, T pivot) {
    scan(
        state, count, [=](size_t i) { return termOf(rows[count - 1 - i], pivot); },
        [=](size_t i, Emitted front) { fronts_[count - 1 - i] = front; });
  }

  // Adds each row to `back`, and joins that with the front of the window that ends there.
  UNBOXED_INLINE State finishWindows(const T* rows, size_t count, State back, T pivot, T* results) {
    const double n = double(size_), ddof = fold_.ddof;
    const double *const values = fold_.values + size_, *const out = fold_.out;
    const bool prefetchesRuns = size_ <= kLongestPrefetchedWindow;
    const size_t ahead = prefetched_;
    prefetched_ += count * sizeof(T);
    T sumOfResults = sumOfResults_;
    const auto finish = [&](size_t i, Emitted backSoFar) {
      if (prefetchesRuns) {
        prefetch<1, Cache::kSecond>(values, ptrdiff_t(ahead + i * sizeof(T)));
        prefetch<1, Cache::kSecond>(out, ptrdiff_t(ahead + i * sizeof(T)));
      }
      const T result = results[i] = resultOf(joined(fronts_[i], backSoFar), n, ddof);
      if constexpr (!kIsExtreme) sumOfResults += result;
    };
    scan(
        back, count, [=](size_t i) { return termOf(rows[i], pivot); }, finish);
    sumOfResults_ = sumOfResults;
    return back;
  }

  // Returns a pivot near the mean of `count` values, which may be doubles or rows of them. It keeps `kSums`
  // partial sums, to hide the latency of each addition.
  template <size_t kSums, class Value>
  static UNBOXED_INLINE Value pivotOf(const Value* values, size_t count) {
    const Value last = values[count - 1];
    Value sums[kSums] = {};
    size_t i = 0;
    for (; i + kSums < count; i += kSums) {
      if constexpr (kSums == kSumLanes) prefetch<sizeof sums>(values + i);
      for (size_t j = 0; j < kSums; j++) sums[j] += values[i + j] - last;
    }
    foldLanes<kSums / 2>([&](size_t j, size_t other) { sums[j] += sums[other]; });
    for (; i + 1 < count; i++) sums[0] += values[i] - last;
    return last + stepToMean(sums[0], double(count));
  }

  // Folds several runs in each lane, whose values are read once.
  void foldShort(size_t windows) {
    const size_t last = size_ - 1, run = run_, shared = size_ - run + 1;
    const T* rows = read(0, windows + last, kCached);
    for (size_t first = 0; first < windows; first += run, rows += run) {
      const size_t count = lesser(run, windows - first);
      const T pivot = kHasPivot ? pivotOf<2>(rows + run - 1, shared) : T{};
      findFronts(rows, count, withRows(State{}, rows + count, last - count, pivot), pivot);
      finishWindows(rows + last, count, State{}, pivot, rows_ + first);
    }
    write(0, windows, kCached);
  }

  // Returns the pivot of a long run, and the deviations from it of the values from `begin` to before the last
  // of the first window. No window needs these a value at a time, so each lane's are folded where they lie.
  T startVariance(size_t begin, State& state) const {
    const size_t shared = size_ - run_ + 1;
    DeviationLanes<kLanes> deviations;
    double pivots[kLanes];
    for (size_t lane = 0; lane < kLanes; lane++) {
      const double* const values = fold_.values + starts_[lane];
      const double pivot = pivotOf<kSumLanes>(values + run_ - 1, shared);
      deviations.store(lane, foldDeviations(values + begin, size_ - 1 - begin,
                                            [=](size_t i) { return values[begin + i] - pivot; }));
      pivots[lane] = pivot;
    }
    state = loadAs<State>(&deviations);
    return loadAs<T>(pivots);
  }

  // Folds one run in each lane. All its fronts would not fit the cache, so a first pass keeps only a
  // checkpoint for each block of rows, from which the second pass finds that block's fronts.
  void foldLong(size_t windows) {
    const size_t last = size_ - 1;
    constexpr Lookahead kNextBlock = {kFoldedRows * sizeof(double)}, kBlockBefore = {-kNextBlock.distance};
    char* const checkpoints = static_cast<char*>(fold_.checkpoints);
    State state = {};
    T pivot = {};
    if constexpr (kHasPivot) {
      pivot = startVariance(windows, state);
    } else {
      for (size_t end = last, count; end > windows; end -= count) {
        count = lesser(kFoldedRows, end - windows);
        state = withRows(state, read(end - count, count, kBlockBefore), count, pivot);
      }
    }
    for (size_t block = (windows - 1) / kFoldedRows; block > 0; block--) {
      std::memcpy(checkpoints + block * sizeof state, &state, sizeof state);
      const size_t count = lesser(kFoldedRows, windows - block * kFoldedRows);
      state = withRows(state, read(block * kFoldedRows, count, kBlockBefore), count, pivot);
    }

    State back = {};
    for (size_t first = 0; first < windows; first += kFoldedRows) {
      const size_t count = lesser(kFoldedRows, windows - first);
      if (first > 0) std::memcpy(&state, checkpoints + first / kFoldedRows * sizeof state, sizeof state);
      findFronts(read(first, count, kNextBlock), count, state, pivot);
      back = finishWindows(read(last + first, count, kNextBlock), count, back, pivot, rows_);
      write(first, count, kNextBlock);
    }
  }
};

template <class S>
bool foldEvenWindows(const WindowFold& fold) {
  switch (fold.kind) {
    case WindowFold::kMinimum:
      return WindowLanes<S, WindowFold::kMinimum>(fold).foldAll();
    case WindowFold::kMaximum:
      return WindowLanes<S, WindowFold::kMaximum>(fold).foldAll();
    case WindowFold::kSum:
      return slideInFixedPoint<S, false>(fold) || WindowLanes<S, WindowFold::kSum>(fold).foldAll();
    case WindowFold::kMean:
      return slideInFixedPoint<S, true>(fold) ||
             (fold.counts == nullptr && WindowLanes<S, WindowFold::kMean>(fold).foldAll());
    default:
      return WindowLanes<S, WindowFold::kVariance>(fold).foldAll();
  }
}

}  // namespace
}  // namespace unboxed
