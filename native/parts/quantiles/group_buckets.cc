#include "parts/quantiles/group_buckets.h"

#include <numeric>

#include "base/numbers.h"
#include "base/scratch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "parts/groups/ids.h"
#include "parts/groups/tuning.h"
#include "parts/quantiles/tuning.h"
#include "quantiles/buckets.h"
#include "quantiles/rank_plan.h"
#include "quantiles/select_ranks.h"
#include "sorting/indexed_loop.h"
#include "sorting/sampled_rank.h"

namespace unboxed::parts {
namespace {

static_assert(kMostBuckets <= BucketScale::kBase);

// Each group has one bucket fewer than two to this power, as `slotOf` expects.
int bucketBitsOf(const Groups& groups) {
  const size_t wanted = groups.ids.size / groups.count / kValuesPerBucket;
  return bitLength(std::clamp(wanted + wanted / 8, kFewestBuckets, kMostBuckets)) - 1;
}

// Returns a scale that very likely covers the quantiles, judged by the keys of `n` finite doubles.
BucketScale scaleOf(const Context& context, int64_t* samples, size_t n, const Quantiles& wanted,
                    size_t buckets) {
  if (n == 0) return {};
  sort(context, samples, n);
  const auto valueAt = [&](size_t rank) {
    return betweenKeys(Type::kFloat64, samples[rank], samples[rank], 0);
  };
  const auto [least, greatest] = std::minmax_element(wanted.ps.begin(), wanted.ps.end());
  const double low = valueAt(sampleRanksAround(n, *least, kScaleSigmas).low);
  const double high = valueAt(sampleRanksAround(n, *greatest, kScaleSigmas).high);
  const double factor = low == high ? 1 : double(buckets - 3) / (high - low);
  const double origin = low - (BucketScale::kBase + 2) / factor;
  return std::isfinite(origin) && std::isfinite(factor) ? BucketScale{origin, factor} : BucketScale{};
}

// The absent elements are a last group.
template <class K>
class GroupBuckets {
 public:
  GroupBuckets(const Source<K>& source, const Groups& groups, const Quantiles& wanted)
      : source_(source),
        context_(source.context),
        groups_(groups),
        wanted_(wanted),
        bucketBits_(bucketBitsOf(groups)),
        buckets_((size_t{1} << bucketBits_) - 1),
        slots_((groups.count + 1) * buckets_),
        threads_(threadsFor(context_, source.size(), std::max(kElementsPerThread, 4 * slots_))),
        scales_(groups.count + 1),
        counters_(threads_ * slots_),
        isKept_(slots_),
        bucketOf_(source.size()),
        begins_(groups.count + 1),
        sizes_(groups.count),
        keptRanks_(groups.count * 2 * wanted.ps.size()) {}

  // Returns false if the buckets that hold the ranks prove too full to be worth collecting.
  bool run(double* out) {
    makeScales();
    forEachBlock([&](const Block<K>& block, uint32_t* ids, uint32_t* counts) { count(block, ids, counts); });
    for (size_t id = 0; id < groups_.count; id++) plan(id);
    if (double(begins_.back()) > kMostCollectedFraction * double(source_.size())) return false;
    std::vector<K> kept = collect();
    std::vector<K> found(2 * wanted_.ps.size());
    for (size_t id = 0; id < groups_.count; id++)
      answer(id, kept.data() + begins_[id], found.data(), out + id);
    return true;
  }

 private:
  const Source<K>& source_;
  const Context& context_;
  const Groups& groups_;
  const Quantiles& wanted_;
  const int bucketBits_;
  const size_t buckets_, slots_, threads_;
  std::vector<BucketScale> scales_;
  // Each thread has a counter for each slot. After planning, it holds the place of the slot's next element
  // among those kept.
  std::vector<uint32_t> counters_;
  std::vector<uint8_t> isKept_;
  const Scratch<uint8_t> bucketOf_;
  // The place where the kept elements of each group begin.
  std::vector<uint32_t> begins_;
  // The size of each group, or 0 if it has no quantiles.
  std::vector<uint32_t> sizes_;
  // The ranks that each group wants, counted among its kept elements.
  std::vector<double> keptRanks_;
  // One plan serves each group in turn.
  RankPlan plan_;

  uint32_t* countersOf(size_t thread, size_t id) { return &counters_[thread * slots_ + id * buckets_]; }

  double* keptRanksOf(size_t id) { return &keptRanks_[id * 2 * wanted_.ps.size()]; }

  void makeScales() {
    const size_t most = buckets_ / 2;
    const Order<int64_t> order = Order<int64_t>::of(Type::kFloat64, false);
    const Scratch<int64_t> samples(groups_.count * most);
    std::vector<uint32_t> counts(groups_.count);
    Random random(source_.size());
    BlockRoom<K> room;
    for (size_t drawn = 0; drawn < groups_.count * most; drawn += kScaleRun) {
      const Block<K> run = source_.read(random.below(source_.size() - kScaleRun + 1), kScaleRun, room);
      uint32_t ids[kScaleRun];
      readIds(context_, groups_, run, ids);
      double converted[kScaleRun];
      const double* const values = source_.doubles(run, converted);
      for (size_t i = 0; i < kScaleRun; i++) {
        if (ids[i] == groups_.count || counts[ids[i]] == most || !std::isfinite(values[i])) continue;
        samples[ids[i] * most + counts[ids[i]]++] = order.key(bitCast<int64_t>(values[i]));
      }
    }
    for (size_t id = 0; id < groups_.count; id++)
      scales_[id] = scaleOf(context_, &samples[id * most], counts[id], wanted_, buckets_);
  }

  void count(const Block<K>& block, uint32_t* ids, uint32_t* counts) const {
    double room[kBlock<K>];
    context_.simd->findBuckets(source_.doubles(block, room), block.count, scales_.data(), bucketBits_,
                               &bucketOf_[block.position], ids);
    forEachIndex(ids, block.count, [=](size_t, size_t slot) { counts[slot]++; });
  }

  // Calls `f(block, ids, counters)`, with the counters of the thread that reads the block.
  template <class F>
  void forEachBlock(const F& f) {
    forEachShare(threads_, source_.size(), [&](size_t thread, size_t begin, size_t end) {
      source_.forEachBlock(begin, end, [&](const Block<K>& block) {
        uint32_t ids[kBlock<K>];
        readIds(context_, groups_, block, ids);
        f(block, ids, countersOf(thread, 0));
      });
    });
  }

  // Gives places to the buckets of a group that hold a wanted rank.
  void plan(size_t id) {
    uint32_t sizes[kMostBuckets];
    std::copy_n(countersOf(0, id), buckets_, sizes);
    for (size_t thread = 1; thread < threads_; thread++)
      std::transform(sizes, sizes + buckets_, countersOf(thread, id), sizes, std::plus<>());
    const uint32_t total = std::accumulate(sizes, sizes + buckets_, uint32_t{0}), nans = sizes[0];
    uint32_t next = begins_[id + 1] = begins_[id];
    if (total == 0 || nans > 0) return;

    plan_.assign(wanted_, sizes_[id] = total);
    std::copy(plan_.ranks.begin(), plan_.ranks.end(), keptRanksOf(id));
    uint8_t* const isKept = &isKept_[id * buckets_];
    keepBucketsOfRanks(sizes, buckets_, keptRanksOf(id), plan_.ranks.size(), isKept);
    for (size_t bucket = 0; bucket < buckets_; bucket++) {
      for (size_t thread = 0; isKept[bucket] && thread < threads_; thread++)
        next += std::exchange(countersOf(thread, id)[bucket], next);
    }
    begins_[id + 1] = next;
  }

  // Returns the keys of the kept buckets. A key that would pass their end goes to a spare place there, which
  // happens only if another thread has changed the input since it was counted.
  std::vector<K> collect() {
    const uint32_t spare = begins_.back();
    std::vector<K> kept(size_t{spare} + 1);
    forEachBlock([&](const Block<K>& block, uint32_t* ids, uint32_t* places) {
      const uint8_t* const buckets = &bucketOf_[block.position];
      uint8_t isKept[kBlock<K>];
      uint64_t keptBits[wordsFor(kBlock<K>)];
      context_.simd->lookUpSlots(ids, buckets, block.count, bucketBits_, isKept_.data(), isKept);
      context_.simd->packMask(isKept, block.count, keptBits);
      int32_t chosen[kBlock<K> + kOutputSlack];
      const Bounds<int32_t> anyId = {0, int32_t(groups_.count)};
      const size_t count = context_.kernels<int32_t>()
                               .locatePresent(reinterpret_cast<int32_t*>(ids), block.count, {}, anyId, chosen,
                                              kCached, keptBits)
                               .kept;
      // The elements are loaded in a loop of their own, so that the cache misses overlap.
      K elements[kBlock<K>];
      for (size_t j = 0; j < count; j++) elements[j] = block.elements[chosen[j]];
      source_.kernels().encode(elements, count, source_.order, elements);
      uint32_t slots[kBlock<K>];
      for (size_t j = 0; j < count; j++) slots[j] = slotOf(ids[chosen[j]], buckets[chosen[j]], bucketBits_);
      forEachIndex(slots, count, [&, keys = kept.data()](size_t j, size_t slot) {
        keys[std::min(places[slot]++, spare)] = elements[j];
      });
    });
    return kept;
  }

  void answer(size_t id, K* keys, K* found, double* out) {
    const bool hasQuantiles = sizes_[id] > 0;
    if (hasQuantiles) {
      plan_.assign(wanted_, sizes_[id]);
      selectRanks(context_, keys, begins_[id + 1] - begins_[id], keptRanksOf(id), plan_.ranks.size(), found);
    }
    for (size_t i = 0; i < wanted_.ps.size(); i++)
      out[i * groups_.count] = hasQuantiles ? plan_.interpolate(source_.column.type(), i, found) : NAN;
  }
};

}  // namespace

bool suitBuckets(const Groups& groups, const Quantiles& wanted) {
  return groups.count > 0 && groups.ids.size / groups.count >= kGroupBucketsFrom &&
         groups.ids.size < UINT32_MAX &&
         wanted.ps.size() * kBucketsPerQuantile <= size_t{1} << bucketBitsOf(groups);
}

bool quantilesByBuckets(const Context& context, const Column& column, const Groups& groups,
                        const Quantiles& wanted, double* out) {
  return withSource(context, column, false,
                    [&](const auto& source) { return GroupBuckets(source, groups, wanted).run(out); });
}

}  // namespace unboxed::parts
