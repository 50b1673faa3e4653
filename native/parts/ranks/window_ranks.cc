#include "parts/ranks/window_ranks.h"

#include "parts/quantiles/sliding.h"
#include "parts/ranks/tuning.h"
#include "parts/tiles/each.h"
#include "sorting/ties.h"

namespace unboxed::parts {
namespace {

// A multiset of values, each given as the number of lesser values in its block. Equal values take successive
// bits from there, so a count of bits is a count of values. For dense ranks they share one bit.
class HeldValues {
 public:
  HeldValues(size_t size, bool isDense, ScratchBuffer<uint32_t>& countRoom, ScratchBuffer<char>& setRoom)
      : set_(size, setRoom), counts_(countRoom.reserve(size)), last_(size - 1), isDense_(isDense) {
    std::fill_n(counts_, size, 0);
  }

  UNBOXED_INLINE void insert(size_t value) {
    const size_t equal = counts_[value]++;
    if (isDense_ && equal > 0) return;
    set_.insert(std::min(value + equal, last_));
    bits_++;
  }
  UNBOXED_INLINE void erase(size_t value) {
    const size_t equal = --counts_[value];
    if (isDense_ && equal > 0) return;
    set_.erase(std::min(value + equal, last_));
    bits_--;
  }

  UNBOXED_INLINE double rankOf(size_t value, const RankRules& rules) const {
    const int64_t below = int64_t(set_.countBelow(value));
    const double rank = 0.5 * double(doubledRank(rules.ties, below, below + counts_[value], below + 1));
    return rules.asFraction ? rank / double(bits_) : rank;
  }

 private:
  RankSet set_;
  uint32_t* const counts_;
  // No bit lies past this one, even if another thread has changed the block while it was ranked.
  const size_t last_;
  const bool isDense_;
  int64_t bits_ = 0;
};

class WindowRanks final : public Statistic {
 public:
  WindowRanks(const Context& context, const RankRules& rules) : context_(context), rules_(rules) {}

  // This statistic is only ever given windows.
  void ofSlices(const Batch&, Parts, Results) override {}

  void ofWindows(const Batch& batch, Parts windows, Results out) override {
    const size_t longestScanned = kScannedWindowFactor * context_.kernels<int64_t>().smallSize;
    const bool scans = rules_.ties != Ties::kDense && windows.haveMeanSizeUpTo(longestScanned);
    scans ? scanEach(batch, windows, out) : slideOverRanks(batch, windows, out);
  }

 private:
  const Context context_;
  const RankRules rules_;
  ScratchBuffer<int64_t> keys_;
  ScratchBuffer<double> ranks_;
  ScratchBuffer<uint32_t> lesser_, countRoom_;
  ScratchBuffer<char> setRoom_;

  // Compares each element with all of its window.
  void scanEach(const Batch& batch, Parts windows, Results out) {
    const Values& values = batch.values();
    const Kernels<int64_t>& kernels = context_.kernels<int64_t>();
    const Order<int64_t> order = Order<int64_t>::of(values.type, rules_.descending);
    int64_t* const keys = keys_.reserve(values.size);
    kernels.encode(values.elements, values.size, order, keys);
    if (!values.arePlain) std::transform(keys, keys + values.size, keys, TiedKeys(order, Zeros::kTied));

    for (size_t j = 0; j < windows.count; j++) {
      const Part window = windows[j];
      const std::optional<size_t> own = batch.ownValueOf(window);
      if (!own) {
        out.data[window.index] = NAN;
        continue;
      }
      const int64_t key = keys[*own];
      const auto countUpTo = [&](int64_t last, size_t begin, size_t end) {
        return int64_t(end - begin - kernels.countAbove(keys + begin, end - begin, last));
      };
      const auto countBelow = [&](size_t begin) {
        return key == kLeast<int64_t> ? 0 : countUpTo(key - 1, begin, window.end);
      };
      const Ties ties = rules_.ties;
      const int64_t first = ties == Ties::kOrdinal ? countUpTo(key, window.begin, *own) + countBelow(*own)
                            : ties == Ties::kMax   ? 0
                                                   : countBelow(window.begin);
      const int64_t end =
          ties == Ties::kAverage || ties == Ties::kMax ? countUpTo(key, window.begin, window.end) : 0;
      const double rank = 0.5 * double(doubledRank<int64_t>(ties, first, end, 0));
      out.data[window.index] = rules_.asFraction ? rank / double(window.size()) : rank;
    }
  }

  // Ranks a block of windows once, and then slides a window over those ranks.
  void slideOverRanks(const Batch& batch, Parts windows, Results out) {
    for (WindowBlock block = {}; block.last < windows.count;) {
      block = blockAt(windows, block.last);
      const uint32_t* const values = countLesser(batch, block);
      const HeldValues empty(block.size, rules_.ties == Ties::kDense, countRoom_, setRoom_);
      slide(windows, block, values, empty, [=, &batch, rules = rules_](Part window, const HeldValues& held) {
        const std::optional<size_t> own = batch.ownValueOf(window);
        out.data[window.index] = own ? held.rankOf(values[*own - block.begin], rules) : NAN;
        return true;
      });
    }
  }

  // Returns, for each value of `block`, how many come before it and do not tie with it.
  const uint32_t* countLesser(const Batch& batch, const WindowBlock& block) {
    const Ties ties = rules_.ties == Ties::kOrdinal ? Ties::kOrdinal : Ties::kMin;
    double* const ranks = ranks_.reserve(block.size);
    rankElements(context_, batch.values().span(block.begin, block.size), {rules_.descending, ties}, ranks);
    uint32_t* const lesser = lesser_.reserve(block.size);
    // A rank is out of range, or NaN, only if another thread has changed the values.
    for (size_t i = 0; i < block.size; i++)
      lesser[i] = ranks[i] >= 1 && ranks[i] <= double(block.size) ? uint32_t(ranks[i]) - 1 : 0;
    return lesser;
  }
};

}  // namespace

void ranksInWindows(const Context& context, const Column& column, const Cut& windows, const RankRules& rules,
                    double* out) {
  StatisticSpec spec = {[&](const Context& own) { return std::make_unique<WindowRanks>(own, rules); }};
  spec.needsOwnElements = true;
  computeEach(context, column.omittingNans(true), windows, spec, out);
}

}  // namespace unboxed::parts
