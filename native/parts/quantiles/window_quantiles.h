// Quantiles of sliding windows: by networks if they are short and of one size, and otherwise by ranks.
#pragma once

#include <vector>

#include "parts/cuts/cut.h"
#include "parts/quantiles/sliding.h"
#include "parts/quantiles/window_network.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Keeps where one quantile lies, for the sizes of window that were met lately.
class PositionCache {
 public:
  struct Entry {
    uint32_t size, low, high;
    // Whether the quantile is the mean of those two ranks, which may be the same. A median of windows whose
    // size changes is now one value and now the mean of two, and no branch should tell those apart.
    bool isMean;
    Fraction fraction;
  };

  void use(Method method, double p) {
    if (p != p_) std::fill_n(entries_, kSlots, Entry{});
    method_ = method, p_ = p;
  }

  const Entry& at(size_t size) {
    Entry& entry = entries_[size % kSlots];
    if (entry.size != size) {
      const Position position = positionOf(method_, size, p_);
      const bool isMean = position.fraction.upper == 0 || position.fraction.upper == 0.5;
      entry = {uint32_t(size), uint32_t(position.rank), uint32_t(position.nextRank()), isMean,
               position.fraction};
    }
    return entry;
  }

 private:
  static constexpr size_t kSlots = 64;
  Method method_ = {};
  double p_ = -1;
  Entry entries_[kSlots];
};

class WindowQuantiles {
 public:
  // `total` is the number of windows in all the calls to come.
  WindowQuantiles(const Context& context, const Quantiles& wanted, size_t total)
      : context_(context), wanted_(wanted), total_(total), ranking_(context) {}

  void run(const Values& values, Parts windows, Results out);
  void run(const Values& values, EvenWindows windows, Results out);

 private:
  const Context context_;
  const Quantiles& wanted_;
  const size_t total_;

  // There is a network for each probability, or none at all.
  std::vector<WindowNetwork> networks_;
  NetworkRows rows_;

  Ranking ranking_;
  PositionCache positions_;
  ScratchBuffer<char> setRoom_;
  // Values with a trend stray from any bracket, so each miss doubles the number of blocks that are then
  // ranked without one.
  size_t pause_ = 0, nextPause_ = 0;

  bool tryShortMedians(const Values& values, EvenWindows windows, Results out) const;
  bool prepareNetworks(const Values& values, size_t size);

  template <class Windows>
  void runRanked(const Values& values, const Windows& windows, Results out);
  template <class Windows>
  bool tryBracket(const Values& values, const Windows& windows, const WindowBlock& block, Results out);
  template <class Windows>
  bool answer(Type type, const Windows& windows, const WindowBlock& block, Results out);
};

}  // namespace unboxed::parts
