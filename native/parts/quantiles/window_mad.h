// The median absolute deviation of sliding windows.
//
// The half of a window's values that lie nearest its median are neighbours in sorted order. So the task is to
// find where that nearest half begins, which is seldom far from where it began in the window before.
#pragma once

#include "parts/quantiles/sliding.h"
#include "quantiles/deviation.h"

namespace unboxed::parts {

class WindowMad {
 public:
  explicit WindowMad(const Context& context) : context_(context), ranking_(context) {}

  template <class Windows>
  void run(const Values& values, const Windows& windows, double* out) {
    for (WindowBlock block = {}; block.last < windows.count;) {
      block = blockAt(windows, block.last);
      ranking_.rank(values, block.begin, block.size);
      const int64_t* const keys = ranking_.sorted().keys;
      if (!isFloat(values.type)) {
        runBlock(SortedIntegers{values.type, keys}, windows, block, out);
      } else {
        int64_t* const doubles = doubles_.reserve(block.size);
        context_.kernels<int64_t>().decode(keys, block.size, values.order(), doubles);
        runBlock(SortedDoubles{reinterpret_cast<double*>(doubles)}, windows, block, out);
      }
    }
  }

 private:
  // A cursor stays at the median, and one at each end of the nearest half.
  enum { kLeft, kMiddle, kRight };
  using Held = RankWindow<3>;

  // Each of these two holds a block's values by rank. Its `Median` measures them as `Centre` does.
  struct SortedDoubles {
    const double* values;

    struct Median {
      const double* values;
      double median;

      bool isFinite() const { return std::isfinite(median); }
      double value() const { return median; }
      double deviation(size_t rank) const { return std::abs(values[rank] - median); }
    };
    Median medianOf(size_t low, size_t high) const { return {values, meanOfTwo(values[low], values[high])}; }
  };

  struct SortedIntegers {
    Type type;
    const int64_t* keys;

    struct Median {
      const int64_t* keys;
      Centre<int64_t> centre;
      double rounded;

      bool isFinite() const { return true; }
      double value() const { return rounded; }
      double deviation(size_t rank) const { return centre.deviationOfKey(keys[rank]); }
    };
    Median medianOf(size_t low, size_t high) const {
      return {keys, {type, keys[low], keys[high]}, double(keys[low]) / 2 + double(keys[high]) / 2};
    }
  };

  // The greatest deviation in the nearest half, and the least outside it.
  struct Edge {
    double inside, outside;
  };

  // A median that the windows have had lately, and the start of the nearest half that went with it.
  struct Visit {
    double median;
    size_t start;
  };

  // The starts of the nearest half that are tested at once, around the last one.
  static constexpr size_t kProbes = tuned(4, 2);
  // A start that moves further than this in one step has jumped.
  static constexpr size_t kJump = tuned(16, 1);
  static constexpr size_t kVisits = 4;

  const Context context_;
  Ranking ranking_;
  ScratchBuffer<int64_t> doubles_;
  ScratchBuffer<char> setRoom_;

  // The number of values before the nearest half of the last window.
  size_t start_ = 0;
  // A median that keeps crossing a gap in the values makes the start jump to and fro. So while it jumps, the
  // guess comes from the recent visit whose median was closest.
  Visit visits_[kVisits] = {};
  size_t oldestVisit_ = 0;
  // The steps for which the visits will still be consulted, unless there is another jump.
  size_t unsettled_ = 0;

  static bool isJump(size_t from, size_t to) { return std::max(from, to) - std::min(from, to) > kJump; }

  Visit& closestVisit(double median) {
    return *std::min_element(visits_, visits_ + kVisits, [=](const Visit& a, const Visit& b) {
      return std::abs(a.median - median) < std::abs(b.median - median);
    });
  }

  // The visitor is a struct and not a lambda, because it must be inlined for the cursors to stay in
  // registers.
  template <class Sorted>
  struct Visitor {
    WindowMad& self;
    Sorted sorted;
    double* out;

    UNBOXED_INLINE bool operator()(Part window, Held& held) const {
      const size_t n = window.size(), low = held.find((n - 1) / 2, kMiddle);
      const auto median =
          sorted.medianOf(low, n % 2 == 1 ? low : held.findNext(low, (n - 1) / 2, 1, kMiddle));
      Edge edge = {NAN, NAN};
      if (median.isFinite() && !self.probeNearLast(median, n, held, edge)) {
        Held searched = held;
        edge = self.search(median, n, searched);
        held = searched;
      }
      out[window.index] = n % 2 == 1 ? edge.inside : meanOfTwo(edge.inside, edge.outside);
      return true;
    }
  };

  template <class Sorted, class Windows>
  void runBlock(const Sorted sorted, const Windows& windows, const WindowBlock& block, double* out) {
    slide(windows, block, ranking_.ranks(), Held(block.size, setRoom_), Visitor<Sorted>{*this, sorted, out});
  }

  // Stores the deviations of the `kProbes` values from the `k`-th. Returns false if their ranks lie too far
  // apart to be read from one word of bits.
  template <class Median>
  static UNBOXED_INLINE bool readDeviations(const Median& median, Held& held, size_t k, size_t cursor,
                                            double* deviations) {
    const size_t first = held.find(k, cursor);
    uint64_t members = held.set().bitsFrom(first);
    uint64_t remaining[kProbes];
    for (size_t i = 0; i < kProbes; i++, members &= members - 1) remaining[i] = members;
    if (remaining[kProbes - 1] == 0) return false;
    for (size_t i = 0; i < kProbes; i++)
      deviations[i] = median.deviation(first + UNBOXED_LOWEST_BIT(remaining[i]));
    return true;
  }

  // Tests the starts around the last one without a branch on the values. Returns whether it is among them.
  template <class Median>
  UNBOXED_INLINE bool probeNearLast(const Median& median, size_t n, Held& held, Edge& edge) {
    const size_t half = (n + 1) / 2, first = start_ - kProbes / 2;
    if (unsettled_ > 0 || start_ < kProbes / 2 || first + half + kProbes > n) return false;
    double left[kProbes], right[kProbes];
    if (!readDeviations(median, held, first, kLeft, left) ||
        !readDeviations(median, held, first + half, kRight, right)) {
      return false;
    }
    size_t tooEarly = 0;
    for (size_t i = 0; i < kProbes; i++) tooEarly += left[i] > right[i];
    start_ = first + tooEarly;
    if (tooEarly == 0 || tooEarly == kProbes) return false;
    edge = {std::max(left[tooEarly], right[tooEarly - 1]), std::min(left[tooEarly - 1], right[tooEarly])};
    return true;
  }

  // Finds the start by a galloping search, whose steps double from a guess.
  template <class Median>
  UNBOXED_OUT_OF_LINE Edge search(const Median median, size_t n, Held& held) {
    const auto left = [&](size_t k) { return median.deviation(held.find(k, kLeft)); };
    const auto right = [&](size_t k) { return median.deviation(held.find(k, kRight)); };
    Visit* const visit = unsettled_ > 0 ? &closestVisit(median.value()) : nullptr;

    const size_t half = (n + 1) / 2;
    size_t low = 0, high = n - half;
    for (size_t at = std::min(visit ? visit->start : start_, high - 1), step = 1; low < high; step *= 2) {
      if (left(at) <= right(at + half)) {
        high = at;
        at -= std::min(step, (high - low + 1) / 2);
      } else {
        low = at + 1;
        at += std::min(step, (high - low + 1) / 2);
      }
    }
    if (visit)
      (isJump(visit->start, low) ? visits_[oldestVisit_++ % kVisits] : *visit) = Visit{median.value(), low};
    unsettled_ = isJump(start_, low) ? kVisits : unsettled_ - (unsettled_ > 0);
    start_ = low;

    const double inside = std::max(left(low), right(low + half - 1));
    if (n % 2 == 1) return {inside, inside};
    return {inside,
            std::min(low > 0 ? left(low - 1) : HUGE_VAL, low + half < n ? right(low + half) : HUGE_VAL)};
  }
};

}  // namespace unboxed::parts
