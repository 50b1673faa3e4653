#include "parts/ranks/ranks.h"

#include "parts/quantiles/sliding.h"
#include "parts/tiles/each.h"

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

class Ranks final : public Statistic {
 public:
  Ranks(const Context& context, const RankRules& rules) : context_(context), rules_(rules) {}

  // The results go to the positions of the elements, not to those of the slices.
  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    for (size_t j = 0; j < slices.count; j++) {
      const Part slice = slices[j];
      const double* const ranks = rank(batch, slice.begin, slice.size(), rules_);
      for (size_t i = 0; i < slice.size(); i++) out.data[batch.positionOf(slice.begin + i)] = ranks[i];
    }
  }

  // A block of windows is ranked once, and a window then slides over those ranks.
  void ofWindows(const Batch& batch, Parts windows, Results out) override {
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

 private:
  const Context context_;
  const RankRules rules_;
  ScratchBuffer<double> ranks_;
  ScratchBuffer<uint32_t> lesser_, countRoom_;
  ScratchBuffer<char> setRoom_;

  const double* rank(const Batch& batch, size_t begin, size_t count, const RankRules& rules) {
    rankElements(context_, batch.values().span(begin, count), rules, ranks_.reserve(count));
    return ranks_.data();
  }

  // Returns, for each value of `block`, how many come before it and do not tie with it.
  const uint32_t* countLesser(const Batch& batch, const WindowBlock& block) {
    const Ties ties = rules_.ties == Ties::kOrdinal ? Ties::kOrdinal : Ties::kMin;
    const double* const ranks = rank(batch, block.begin, block.size, {rules_.descending, ties});
    uint32_t* const lesser = lesser_.reserve(block.size);
    // A rank is out of range, or NaN, only if another thread has changed the values.
    for (size_t i = 0; i < block.size; i++)
      lesser[i] = ranks[i] >= 1 && ranks[i] <= double(block.size) ? uint32_t(ranks[i]) - 1 : 0;
    return lesser;
  }
};

}  // namespace

void ranksOfEach(const Context& context, const Column& column, const Cut& cut, const RankRules& rules,
                 double* out) {
  StatisticSpec spec = {[&](const Context& own) { return std::make_unique<Ranks>(own, rules); }};
  if (slides(cut)) {
    spec.needsOwnElements = true;
    return computeEach(context, column.omittingNans(true), cut, spec, out);
  }
  // Slices have no result of their own, and write only to the elements that they hold.
  spec.nans = Nans::kKept, spec.needsPositions = true, spec.series = 0;
  if (!column.isFull() || std::holds_alternative<Segments>(cut)) std::fill_n(out, column.size(), NAN);
  computeEach(context, column, cut, spec, out);
}

}  // namespace unboxed::parts
