#include "parts/quantiles/window_quantiles.h"

#include <algorithm>
#include <cmath>

#include "parts/quantiles/tuning.h"
#include "sorting/sampled_rank.h"

namespace unboxed::parts {
namespace {

// Returns the mean of the doubles that two keys stand for.
UNBOXED_INLINE double meanOfKeys(int64_t lowKey, int64_t highKey) {
  const Order<int64_t> order = Order<int64_t>::of(Type::kFloat64, false);
  return meanOfTwo(bitCast<double>(order.bits(lowKey)), bitCast<double>(order.bits(highKey)));
}

}  // namespace

void WindowQuantiles::run(const Values& values, Parts windows, Results out) {
  runRanked(values, windows, out);
}

void WindowQuantiles::run(const Values& values, EvenWindows windows, Results out) {
  if (tryShortMedians(values, windows, out)) return;
  if (!prepareNetworks(values, windows.size)) return runRanked(values, windows, out);
  for (size_t i = 0; i < networks_.size(); i++) networks_[i].run(context_, values, rows_, out.series(i));
}

bool WindowQuantiles::tryShortMedians(const Values& values, EvenWindows windows, Results out) const {
  const Position position = positionOf(wanted_.method, windows.size, wanted_.ps[0]);
  const bool isMedian =
      wanted_.ps.size() == 1 && position.rank == windows.size / 2 && position.fraction.upper == 0;
  return isMedian && values.arePlain &&
         context_.simd->slideShortMedians(values.elements, windows.size, windows.count,
                                          reinterpret_cast<int64_t*>(out.data));
}

// Returns whether networks serve windows of `size`. They are built for the first size only, so that windows
// whose size keeps changing do not build them again and again.
bool WindowQuantiles::prepareNetworks(const Values& values, size_t size) {
  // Comparators take longer on keys than on doubles. Each quantile also needs a network of its own, whereas
  // all of them share a ranking.
  const size_t longest =
      std::min(kLongestWindowNetwork, kWindowNetworkFactor * context_.simd->kernels64.smallSize) /
      (values.arePlain ? 1 : 4) / wanted_.ps.size();
  if (size > longest || total_ < kWindowsPerPlan * size) return false;
  if (!networks_.empty()) return networks_[0].size() == size;
  for (double p : wanted_.ps) networks_.emplace_back(size, positionOf(wanted_.method, size, p));
  return true;
}

template <class Windows>
void WindowQuantiles::runRanked(const Values& values, const Windows& windows, Results out) {
  for (WindowBlock block = {}; block.last < windows.count;) {
    block = blockAt(windows, block.last);
    if (tryBracket(values, windows, block, out)) continue;
    ranking_.rank(values, block.begin, block.size);
    answer(values.type, windows, block, out);
  }
}

template <class Windows>
bool WindowQuantiles::tryBracket(const Values& values, const Windows& windows, const WindowBlock& block,
                                 Results out) {
  constexpr double kWidest = tuned(0.7, 0.95);
  constexpr size_t kLongestPause = 64;
  const size_t size = std::min(windows[block.first].size(), windows[block.last - 1].size());
  if (size < kWindowBracketFrom) return false;
  // Both the sample and each window stray from the block, together as much as one sample of this size.
  const double samples = 1 / (1 / double(size) + 1 / double(Ranking::samplesOf(block.size)));
  const auto margin = [&](double p) {
    return rankMargin(samples, p, kWindowSigmas, kWindowSigmas) / samples;
  };
  const auto [least, greatest] = std::minmax_element(wanted_.ps.begin(), wanted_.ps.end());
  const double low = std::max(*least - margin(*least), 0.0),
               high = std::min(*greatest + margin(*greatest), 1.0);
  if (high - low > kWidest) return false;
  if (pause_ > 0) return pause_--, false;

  ranking_.rank(values, block.begin, block.size, low, high);
  const bool held = answer(values.type, windows, block, out);
  pause_ = held ? 0 : nextPause_;
  nextPause_ = held ? 0 : std::min(2 * nextPause_ + 1, kLongestPause);
  return held;
}

// Stores the quantiles of a block that has been ranked. Returns false if some window needs a rank that was
// not sorted.
template <class Windows>
bool WindowQuantiles::answer(Type type, const Windows& windows, const WindowBlock& block, Results out) {
  constexpr bool kAreEven = std::is_same_v<Windows, EvenWindows>;
  const SortedKeys sorted = ranking_.sorted();
  for (size_t i = 0; i < wanted_.ps.size(); i++) {
    positions_.use(wanted_.method, wanted_.ps[i]);
    const PositionCache::Entry first = positions_.at(windows[block.first].size());
    const bool isOneRank = kAreEven && first.low == first.high;
    double* const series = out.series(i);
    const auto visit = [=](Part window, RankWindow<1>& held) {
      const PositionCache::Entry& position = kAreEven ? first : positions_.at(window.size());
      const size_t low = held.find(position.low),
                   high = isOneRank ? low : held.findNext(low, position.low, position.high - position.low);
      if (!sorted.has(low) || !sorted.has(high)) return false;
      series[window.index] = type == Type::kFloat64 && position.isMean
                                 ? meanOfKeys(sorted[low], sorted[high])
                                 : betweenKeys(type, sorted[low], sorted[high], position.fraction);
      return true;
    };
    if (!slide(windows, block, ranking_.ranks(), RankWindow<1>(block.size, setRoom_), visit)) return false;
  }
  return true;
}

}  // namespace unboxed::parts
