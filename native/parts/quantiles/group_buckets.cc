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
#include "sorting/sampled_rank.h"

namespace unboxed::parts {
namespace {

// Each group has one bucket fewer than two to this power. An id is then multiplied by a shift and a
// subtraction, and yet the busiest counters of many groups do not fall into the same few cache sets.
int bucketBitsOf(const Groups& groups) {
  const size_t wanted = groups.ids.size / groups.count / kValuesPerBucket;
  return bitLength(std::clamp(wanted + wanted / 8, kFewestBuckets, kMostBuckets)) - 1;
}

// Turns the id of each element into its slot, given its bucket.
void toSlots(const uint8_t* __restrict found, size_t n, int bucketBits, uint32_t* __restrict ids) {
  for (size_t i = 0; i < n; i++) ids[i] = (ids[i] << bucketBits) - ids[i] + found[i];
}

// A linear map from values to places, which never fall as the values rise. Bucket i begins at the place
// `kBase + i`, so its number is the leading bits of the place's significand.
struct BucketScale {
  static constexpr int kBits = 7, kBase = 1 << kBits;
  double origin = -kBase, factor = 1;

  double placeOf(double x) const { return (x - origin) * factor; }
};
static_assert(kMostBuckets <= BucketScale::kBase);

// The first bucket is for NaN alone, and the second and the last take all values beyond the scale. Places
// are clamped by their upper 16 bits as floats, which every CPU can do eight at a time.
void findBuckets(const double* places, size_t n, size_t buckets, uint8_t* __restrict found) {
  const auto upperOf = [](float x) { return int16_t(bitCast<int32_t>(x) >> (23 - BucketScale::kBits)); };
  const int16_t least = upperOf(BucketScale::kBase + 1),
                greatest = upperOf(float(BucketScale::kBase + buckets - 1));
  for (size_t i = 0; i < n; i++) {
    const float place = float(places[i]);
    const int16_t inside = std::min(std::max(upperOf(place), least), greatest);
    found[i] = uint8_t(inside & (BucketScale::kBase - 1) & -int{place == place});
  }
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

// A slot is one bucket of one group. The absent elements are a last group.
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
        bucketOf_(source.size()),
        begins_(groups.count + 1, 1),
        plans_(groups.count) {}

  void run(double* out) {
    makeScales();
    forEachBlock([&](const Block<K>& block, uint32_t* ids, uint32_t* counts) { count(block, ids, counts); });
    for (size_t id = 0; id < groups_.count; id++) plan(id);
    for (size_t thread = 0; thread < threads_; thread++)
      std::fill_n(countersOf(thread, groups_.count), buckets_, 0);
    std::vector<K> kept = collect();
    std::vector<K> found(2 * wanted_.ps.size());
    for (size_t id = 0; id < groups_.count; id++)
      answer(id, kept.data() + begins_[id], found.data(), out + id);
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
  // among those kept, or 0 if the slot is not kept.
  std::vector<uint32_t> counters_;
  const Scratch<uint8_t> bucketOf_;
  // The place where the kept elements of each group begin.
  std::vector<uint32_t> begins_;
  // The ranks of each group count among its kept elements. A group that has no quantiles has no ranks.
  std::vector<RankPlan> plans_;

  uint32_t* countersOf(size_t thread, size_t id) { return &counters_[thread * slots_ + id * buckets_]; }

  void readIdsOf(const Block<K>& block, uint32_t* ids) const {
    readIds(context_, groups_, block.position, block.count, ids);
    for (size_t i = 0; block.present != nullptr && i < block.count; i++)
      ids[i] = block.has(i) ? ids[i] : uint32_t(groups_.count);
  }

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
      readIdsOf(run, ids);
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
    double room[kBlock<K>], places[kBlock<K>];
    const double* const values = source_.doubles(block, room);
    const BucketScale* const scales = scales_.data();
    uint8_t* const found = &bucketOf_[block.position];
    const size_t buckets = buckets_;
    const size_t n = block.count;
    for (size_t i = 0; i < n; i++) places[i] = scales[ids[i]].placeOf(values[i]);
    findBuckets(places, n, buckets, found);
    toSlots(found, n, bucketBits_, ids);
    // The loop is unrolled, because its own steps would cost as much as the counting.
    size_t i = 0;
    for (; i + 4 <= n; i += 4)
      counts[ids[i]]++, counts[ids[i + 1]]++, counts[ids[i + 2]]++, counts[ids[i + 3]]++;
    for (; i < n; i++) counts[ids[i]]++;
  }

  // Calls `f(block, ids, counters)`, with the counters of the thread that reads the block.
  template <class F>
  void forEachBlock(const F& f) {
    forEachShare(threads_, source_.size(), [&](size_t thread, size_t begin, size_t end) {
      source_.forEachBlock(begin, end, [&](const Block<K>& block) {
        uint32_t ids[kBlock<K>];
        readIdsOf(block, ids);
        f(block, ids, countersOf(thread, 0));
      });
    });
  }

  // Gives places to the buckets of a group that hold a wanted rank.
  void plan(size_t id) {
    uint32_t sizes[kMostBuckets] = {};
    for (size_t thread = 0; thread < threads_; thread++)
      std::transform(sizes, sizes + buckets_, countersOf(thread, id), sizes, std::plus<>());
    const uint32_t total = std::accumulate(sizes, sizes + buckets_, uint32_t{0}), nans = sizes[0];
    RankPlan& own = plans_[id];
    if (total > 0 && nans == 0) own.assign(wanted_, total);
    uint8_t isKept[kMostBuckets];
    keepBucketsOfRanks(sizes, buckets_, own.ranks.data(), own.ranks.size(), isKept);

    uint32_t next = begins_[id];
    for (size_t bucket = 0; bucket < buckets_; bucket++) {
      for (size_t thread = 0; thread < threads_; thread++) {
        uint32_t& counter = countersOf(thread, id)[bucket];
        isKept[bucket] ? void(next += std::exchange(counter, next)) : void(counter = 0);
      }
    }
    begins_[id + 1] = next;
  }

  // Returns the keys of the kept buckets. A key that would pass their end goes to a spare place there, which
  // happens only if another thread has changed the input since it was counted.
  std::vector<K> collect() {
    const uint32_t spare = begins_.back();
    std::vector<K> kept(size_t{spare} + 1);
    forEachBlock([&](const Block<K>& block, uint32_t* ids, uint32_t* places) {
      toSlots(&bucketOf_[block.position], block.count, bucketBits_, ids);
      int32_t own[kBlock<K>], chosen[kBlock<K> + kOutputSlack];
      for (size_t i = 0, n = block.count; i < n; i++) own[i] = int32_t(places[ids[i]]);
      const Order<int32_t> asUnsigned = Order<int32_t>::of(Type::kUint32, false);
      const Bounds<int32_t> notZero = {asUnsigned.key(1), kGreatest<int32_t>};
      const size_t count =
          context_.kernels<int32_t>().locate(own, block.count, asUnsigned, notZero, chosen, kCached).kept;
      // The elements are loaded in a loop of their own, so that the cache misses overlap.
      K elements[kBlock<K>];
      for (size_t j = 0; j < count; j++) elements[j] = block.elements[chosen[j]];
      for (size_t j = 0; j < count; j++)
        kept[std::min(places[ids[chosen[j]]]++, spare)] = source_.order.key(elements[j]);
    });
    return kept;
  }

  void answer(size_t id, K* keys, K* found, double* out) const {
    const RankPlan& own = plans_[id];
    const size_t ranks = own.ranks.size();
    if (ranks > 0) selectRanks(context_, keys, begins_[id + 1] - begins_[id], own.ranks.data(), ranks, found);
    for (size_t i = 0; i < wanted_.ps.size(); i++)
      out[i * groups_.count] = ranks > 0 ? own.interpolate(source_.column.type(), i, found) : NAN;
  }
};

}  // namespace

bool suitBuckets(const Groups& groups, const Quantiles& wanted) {
  return groups.count > 0 && groups.ids.size / groups.count >= kGroupBucketsFrom &&
         groups.ids.size < UINT32_MAX &&
         wanted.ps.size() * kBucketsPerQuantile <= size_t{1} << bucketBitsOf(groups);
}

void quantilesByBuckets(const Context& context, const Column& column, const Groups& groups,
                        const Quantiles& wanted, double* out) {
  withSource(context, column, false,
             [&](const auto& source) { GroupBuckets(source, groups, wanted).run(out); });
}

}  // namespace unboxed::parts
