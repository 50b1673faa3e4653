#include "parts/quantiles/slice_quantiles.h"

#include "parts/quantiles/tuning.h"
#include "search/order_statistics.h"
#include "search/tuning.h"
#include "sorting/sort.h"

namespace unboxed::parts {

void SliceQuantiles::run(const Values& values, Parts parts, Results out) {
  // Comparators on keys take twice as long.
  const size_t longest =
      std::min(kLongestSliceNetwork, kSliceNetworkFactor * context_.simd->kernels64.smallSize) /
      (values.arePlain ? 1 : 2);
  for (size_t i = 0; i < parts.count; i++) {
    const Part part = parts[i];
    const size_t length = part.size();
    if (length <= longest && length >= plans_.size()) plans_.resize(length + 1);
    Plan& plan = length <= longest ? plans_[length] : longPlan_;
    if (plan.length != length) prepare(plan, length);
    if (length > longest) {
      runAlone(plan, values, part, out);
    } else {
      plan.waiting[plan.waitingCount++] = part;
      if (plan.waitingCount == kRowLanes) runWaiting(plan, values, out);
    }
  }
  for (Plan& plan : plans_) {
    // A network costs the same however many of its lanes are used.
    if (plan.network && 3 * plan.waitingCount >= kRowLanes) runWaiting(plan, values, out);
    while (plan.waitingCount > 0) runAlone(plan, values, plan.waiting[--plan.waitingCount], out);
  }
}

void SliceQuantiles::prepare(Plan& plan, size_t length) const {
  std::vector<size_t>& ranks = plan.ranks;
  plan.length = length;
  plan.blends.clear();
  ranks.clear();
  for (double p : wanted_.ps) {
    const Position position = positionOf(wanted_.method, length, p);
    plan.blends.push_back({size_t(position.rank), size_t(position.nextRank()), position.fraction});
    ranks.insert(ranks.end(), {plan.blends.back().low, plan.blends.back().high});
  }
  std::sort(ranks.begin(), ranks.end());
  ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
  for (Plan::Blend& blend : plan.blends) {
    const size_t low = size_t(std::lower_bound(ranks.begin(), ranks.end(), blend.low) - ranks.begin());
    blend = {low, low + (blend.high - blend.low), blend.fraction};
  }
}

void SliceQuantiles::runWaiting(Plan& plan, const Values& values, Results out) {
  if (!plan.network) plan.network = selectionNetwork(plan.length, plan.ranks);
  const Network& network = *plan.network;
  const size_t lanes = std::exchange(plan.waitingCount, 0), length = plan.length;
  int64_t* const rows = rows_.prepare(network);
  size_t starts[kRowLanes];
  for (size_t lane = 0; lane < kRowLanes; lane++)
    starts[lane] = plan.waiting[std::min(lane, lanes - 1)].begin;
  context_.simd->interleave(values.elements, starts,
                            std::min(paddedRows(length), values.size - starts[kRowLanes - 1]), rows);
  rows_.run(context_, network, length * kRowLanes, values);

  for (size_t i = 0; i < plan.blends.size(); i++) {
    const Plan::Blend& blend = plan.blends[i];
    const int64_t *lows = rows + network.outputs[blend.low], *highs = rows + network.outputs[blend.high];
    double* const series = out.series(i);
    withBetween(values, blend.fraction, [&](auto between) {
      for (size_t lane = 0; lane < lanes; lane++)
        series[plan.waiting[lane].index] = between(lows[lane], highs[lane]);
    });
  }
}

const int64_t* SliceQuantiles::select(const Plan& plan, const Values& values, Part part) {
  const std::vector<size_t>& ranks = plan.ranks;
  const Kernels<int64_t>& kernels = context_.kernels<int64_t>();
  int64_t* const found = found_.reserve(ranks.size());
  int64_t* const keys = keys_.reserve(plan.length);
  kernels.encode(values.elements + part.begin, plan.length, values.order(), keys);
  if (ranks.size() >= kSortFromRanks) {
    sort(context_, keys, plan.length);
  } else {
    selectEach(context_, keys, plan.length, ranks.data(), ranks.size());
  }
  for (size_t i = 0; i < ranks.size(); i++) found[i] = keys[ranks[i]];
  return found;
}

const int64_t* SliceQuantiles::keysOfRanks(const Values& values, Part part) {
  if (longPlan_.length != part.size()) prepare(longPlan_, part.size());
  return select(longPlan_, values, part);
}

void SliceQuantiles::runAlone(const Plan& plan, const Values& values, Part part, Results out) {
  if (plan.length >= kBracketFrom) {
    double* const answers = answers_.reserve(plan.blends.size());
    findQuantiles(context_, values.span(part.begin, plan.length), {}, wanted_, answers);
    for (size_t i = 0; i < plan.blends.size(); i++) out.series(i)[part.index] = answers[i];
    return;
  }
  const int64_t* const found = select(plan, values, part);
  for (size_t i = 0; i < plan.blends.size(); i++) {
    const Plan::Blend& blend = plan.blends[i];
    out.series(i)[part.index] = betweenKeys(values.type, found[blend.low], found[blend.high], blend.fraction);
  }
}

}  // namespace unboxed::parts
