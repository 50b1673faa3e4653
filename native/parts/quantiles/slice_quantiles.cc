#include "parts/quantiles/slice_quantiles.h"

#include "parts/cuts/tuning.h"
#include "parts/quantiles/tuning.h"
#include "quantiles/select_ranks.h"
#include "search/order_statistics.h"
#include "search/tuning.h"

namespace unboxed::parts {

// Each network prefetches the values that lie as far into the next tile.
constexpr Lookahead kNextTile = {kSliceTile * sizeof(int64_t)};

void SliceQuantiles::run(const Values& values, Parts parts, Results out) {
  // Comparators take twice as long on keys as on doubles.
  const size_t longest =
      std::min(kLongestSliceNetwork, kSliceNetworkFactor * context_.simd->kernels64.smallSize) /
      (values.arePlain ? 1 : 2);
  for (size_t i = 0; i < parts.count; i++) {
    const Part part = parts[i];
    const size_t length = part.size();
    if (length > longest) {
      runAlone(planFor(length), values, part, out);
      continue;
    }
    if (length >= queues_.size()) queues_.resize(length + 1);
    Queue& queue = queues_[length];
    if (queue.plan.ranks.empty()) queue.plan.assign(wanted_, double(length));
    queue.parts[queue.count++] = part;
    if (queue.count == kRowLanes) runNetwork(queue, values, out);
  }
  for (Queue& queue : queues_) {
    // A network costs the same however many of its lanes are used.
    if (queue.network && 3 * queue.count >= kRowLanes) runNetwork(queue, values, out);
    while (queue.count > 0) runAlone(queue.plan, values, queue.parts[--queue.count], out);
  }
}

const RankPlan& SliceQuantiles::planFor(size_t length) {
  if (longLength_ != length) longPlan_.assign(wanted_, double(longLength_ = length));
  return longPlan_;
}

void SliceQuantiles::runNetwork(Queue& queue, const Values& values, Results out) {
  const size_t lanes = std::exchange(queue.count, 0), length = queue.parts[0].size();
  if (!queue.network) queue.network = selectionNetwork(length, queue.plan.ranks);
  const Network& network = *queue.network;
  int64_t* const rows = rows_.prepare(network);
  size_t starts[kRowLanes];
  for (size_t lane = 0; lane < kRowLanes; lane++) starts[lane] = queue.parts[std::min(lane, lanes - 1)].begin;
  context_.simd->interleave(values.elements, starts,
                            std::min(paddedRows(length), values.size - starts[kRowLanes - 1]), rows,
                            kNextTile);
  rows_.run(context_, network, length * kRowLanes, values);

  for (size_t i = 0; i < queue.plan.quantiles.size(); i++) {
    const RankPlan::Quantile& quantile = queue.plan.quantiles[i];
    const int64_t *lows = rows + network.outputs[quantile.low],
                  *highs = rows + network.outputs[quantile.high];
    double* const series = out.series(i);
    withBetween(values, quantile.fraction, [&](auto between) {
      for (size_t lane = 0; lane < lanes; lane++)
        series[queue.parts[lane].index] = between(lows[lane], highs[lane]);
    });
  }
}

const int64_t* SliceQuantiles::select(const RankPlan& plan, const Values& values, Part part) {
  int64_t *const keys = keys_.reserve(part.size()), *const found = found_.reserve(plan.ranks.size());
  context_.kernels<int64_t>().encode(values.elements + part.begin, part.size(), values.order(), keys);
  selectRanks(context_, keys, part.size(), plan.ranks.data(), plan.ranks.size(), found);
  return found;
}

const int64_t* SliceQuantiles::keysOfRanks(const Values& values, Part part) {
  return select(planFor(part.size()), values, part);
}

void SliceQuantiles::runAlone(const RankPlan& plan, const Values& values, Part part, Results out) {
  const size_t count = wanted_.ps.size();
  if (part.size() >= kBracketFrom) {
    double* const answers = answers_.reserve(count);
    findQuantiles(context_, values.span(part.begin, part.size()), {}, wanted_, answers);
    for (size_t i = 0; i < count; i++) out.series(i)[part.index] = answers[i];
  } else {
    const int64_t* const found = select(plan, values, part);
    for (size_t i = 0; i < count; i++) out.series(i)[part.index] = plan.interpolate(values.type, i, found);
  }
}

}  // namespace unboxed::parts
