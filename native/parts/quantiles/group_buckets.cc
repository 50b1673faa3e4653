#include "parts/quantiles/group_buckets.h"

#include <numeric>

#include "base/numbers.h"
#include "base/scratch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "parts/groups/ids.h"
#include "parts/groups/tuning.h"
#include "parts/quantiles/tuning.h"
#include "quantiles/interpolation.h"
#include "sorting/sort.h"

namespace unboxed::parts {
namespace {

size_t bucketsOf(const Groups& groups) {
  return std::clamp(groups.ids.size / groups.count / kValuesPerBucket, kFewestBuckets, kMostBuckets);
}

// A value's place never falls as it rises. Bucket i begins at `kBase + i`, so its number is the leading bits
// of the place's fraction.
struct Ruler {
  static constexpr int kBits = 7, kBase = 1 << kBits;
  double origin = -kBase, scale = 1;

  double placeOf(double x) const { return (x - origin) * scale; }
};
static_assert(kMostBuckets <= Ruler::kBase);

// The first bucket is for NaN alone, and the second and the last take all that lie beyond the ruler. Places
// are clamped by their upper 16 bits as floats, which every CPU can do eight at a time.
void findBuckets(const double* places, size_t n, size_t buckets, uint8_t* __restrict found) {
  const auto upperOf = [](float x) { return int16_t(bitCast<int32_t>(x) >> (23 - Ruler::kBits)); };
  const int16_t least = upperOf(Ruler::kBase + 1), greatest = upperOf(float(Ruler::kBase + buckets - 1));
  for (size_t i = 0; i < n; i++) {
    const float place = float(places[i]);
    const int16_t inside = std::min(std::max(upperOf(place), least), greatest);
    found[i] = uint8_t(inside & (Ruler::kBase - 1) & -int{place == place});
  }
}

// A ruler that very likely covers the quantiles, judged by the keys of `n` finite doubles.
Ruler rulerOf(const Context& context, int64_t* samples, size_t n, const Quantiles& wanted, size_t buckets) {
  if (n == 0) return {};
  sort(context, samples, n);
  const auto beside = [&](double p, double side) {
    const double place = p * double(n) + side * (kRulerSigmas * std::sqrt(p * (1 - p) * double(n)) + 1);
    const int64_t key = samples[size_t(std::clamp(place, 0.0, double(n - 1)))];
    return betweenKeys(Type::kFloat64, key, key, 0);
  };
  const auto [least, greatest] = std::minmax_element(wanted.ps.begin(), wanted.ps.end());
  const double low = beside(*least, -1), high = beside(*greatest, +1);
  const double scale = low == high ? 1 : double(buckets - 3) / (high - low);
  const double origin = low - (Ruler::kBase + 2) / scale;
  return std::isfinite(origin) && std::isfinite(scale) ? Ruler{origin, scale} : Ruler{};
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
        buckets_(bucketsOf(groups)),
        slots_((groups.count + 1) * buckets_),
        threads_(threadsFor(context_, source.size(), std::max(kElementsPerThread, 4 * slots_))),
        rulers_(groups.count + 1),
        counters_(threads_ * slots_),
        bucketOf_(source.size()),
        begins_(groups.count + 1, 1) {}

  void run(double* out) {
    makeRulers();
    forEachBlock(
        [&](const Block<K>& block, const uint32_t* ids, uint32_t* counts) { count(block, ids, counts); });
    for (size_t id = 0; id < groups_.count; id++) plan(id);
    for (size_t thread = 0; thread < threads_; thread++)
      std::fill_n(countersOf(thread, groups_.count), buckets_, 0);
    std::vector<K> kept = collect();
    for (size_t id = 0; id < groups_.count; id++) answer(id, kept.data() + begins_[id], out + id);
  }

 private:
  static constexpr uint64_t kNoRank = UINT64_MAX;

  const Source<K>& source_;
  const Context& context_;
  const Groups& groups_;
  const Quantiles& wanted_;
  const size_t buckets_, slots_, threads_;
  std::vector<Ruler> rulers_;
  // For each thread and slot: its elements, and then the place of the next to be kept, or 0 if none is.
  std::vector<uint32_t> counters_;
  const Scratch<uint8_t> bucketOf_;
  // Where the kept elements of each group begin.
  std::vector<uint32_t> begins_;
  // For each group and p, the position among those.
  std::vector<Position> positions_;
  std::vector<size_t> ranks_;

  uint32_t* countersOf(size_t thread, size_t id) { return &counters_[thread * slots_ + id * buckets_]; }

  void readIdsOf(const Block<K>& block, uint32_t* ids) const {
    readIds(context_, groups_, block.position, block.count, ids);
    for (size_t i = 0; block.present != nullptr && i < block.count; i++)
      ids[i] = block.has(i) ? ids[i] : uint32_t(groups_.count);
  }

  void makeRulers() {
    const size_t most = buckets_ / 2;
    const Order<int64_t> order = Order<int64_t>::of(Type::kFloat64, false);
    const Scratch<int64_t> samples(groups_.count * most);
    std::vector<uint32_t> counts(groups_.count);
    Random random(source_.size());
    BlockRoom<K> room;
    for (size_t drawn = 0; drawn < groups_.count * most; drawn += kRulerRun) {
      const Block<K> run = source_.read(random.below(source_.size() - kRulerRun + 1), kRulerRun, room);
      uint32_t ids[kRulerRun];
      readIdsOf(run, ids);
      double converted[kRulerRun];
      const double* const values = source_.doubles(run, converted);
      for (size_t i = 0; i < kRulerRun; i++) {
        if (ids[i] == groups_.count || counts[ids[i]] == most || !std::isfinite(values[i])) continue;
        samples[ids[i] * most + counts[ids[i]]++] = order.key(bitCast<int64_t>(values[i]));
      }
    }
    for (size_t id = 0; id < groups_.count; id++)
      rulers_[id] = rulerOf(context_, &samples[id * most], counts[id], wanted_, buckets_);
  }

  void count(const Block<K>& block, const uint32_t* ids, uint32_t* counts) const {
    double room[kBlock<K>], places[kBlock<K>];
    const double* const values = source_.doubles(block, room);
    const Ruler* const rulers = rulers_.data();
    uint8_t* const found = &bucketOf_[block.position];
    const size_t buckets = buckets_;
    const size_t n = block.count;
    for (size_t i = 0; i < n; i++) places[i] = rulers[ids[i]].placeOf(values[i]);
    findBuckets(places, n, buckets, found);
    for (size_t i = 0; i < n; i++) counts[ids[i] * buckets + found[i]]++;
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
    uint32_t ends[kMostBuckets] = {}, keptEnds[kMostBuckets];
    for (size_t thread = 0; thread < threads_; thread++)
      std::transform(ends, ends + buckets_, countersOf(thread, id), ends, std::plus<>());
    std::partial_sum(ends, ends + buckets_, ends);
    const auto bucketAt = [&](uint64_t rank) { return std::upper_bound(ends, ends + buckets_, rank) - ends; };

    const bool hasAnswers = ends[0] == 0 && ends[buckets_ - 1] > 0;
    const size_t first = positions_.size();
    bool isKept[kMostBuckets] = {};
    for (double p : wanted_.ps) {
      const Position at =
          hasAnswers ? positionOf(wanted_.method, ends[buckets_ - 1], p) : Position{kNoRank, 0};
      positions_.push_back(at);
      if (hasAnswers) isKept[bucketAt(at.rank)] = isKept[bucketAt(at.nextRank())] = true;
    }

    uint32_t next = begins_[id];
    for (size_t bucket = 0; bucket < buckets_; bucket++) {
      for (size_t thread = 0; thread < threads_; thread++) {
        uint32_t& counter = countersOf(thread, id)[bucket];
        isKept[bucket] ? void(next += std::exchange(counter, next)) : void(counter = 0);
      }
      keptEnds[bucket] = next - begins_[id];
    }
    begins_[id + 1] = next;
    for (size_t i = first; hasAnswers && i < positions_.size(); i++) {
      const auto bucket = bucketAt(positions_[i].rank);
      positions_[i].rank -= ends[bucket] - keptEnds[bucket];
    }
  }

  // The keys of those buckets. One that would pass their end, as happens only if another thread has changed
  // the input since it was counted, goes to a spare place there.
  std::vector<K> collect() {
    const uint32_t spare = begins_.back();
    std::vector<K> kept(size_t{spare} + 1);
    forEachBlock([&](const Block<K>& block, const uint32_t* ids, uint32_t* places) {
      const auto placeOf = [=, found = &bucketOf_[block.position], buckets = buckets_](size_t i) {
        return places + (ids[i] * buckets + found[i]);
      };
      int32_t isKept[kBlock<K>], chosen[kBlock<K> + kOutputSlack];
      for (size_t i = 0, n = block.count; i < n; i++) isKept[i] = *placeOf(i) != 0;
      const size_t count =
          context_.kernels<int32_t>().locate(isKept, block.count, {}, {1, 1}, chosen, kCached).kept;
      // Apart, so that the cache misses overlap.
      K elements[kBlock<K>];
      for (size_t j = 0; j < count; j++) elements[j] = block.elements[chosen[j]];
      for (size_t j = 0; j < count; j++)
        kept[std::min((*placeOf(size_t(chosen[j])))++, spare)] = source_.order.key(elements[j]);
    });
    return kept;
  }

  void answer(size_t id, K* keys, double* out) {
    const size_t series = wanted_.ps.size();
    const Position* const positions = &positions_[id * series];
    ranks_.clear();
    for (size_t i = 0; i < series && positions[i].rank != kNoRank; i++)
      ranks_.insert(ranks_.end(), {size_t(positions[i].rank), size_t(positions[i].nextRank())});
    std::sort(ranks_.begin(), ranks_.end());
    ranks_.erase(std::unique(ranks_.begin(), ranks_.end()), ranks_.end());
    selectEach(context_, keys, begins_[id + 1] - begins_[id], ranks_.data(), ranks_.size());
    for (size_t i = 0; i < series; i++) {
      const Position at = positions[i];
      out[i * groups_.count] = ranks_.empty() ? NAN
                                              : betweenKeys(source_.column.type(), keys[at.rank],
                                                            keys[at.nextRank()], at.fraction);
    }
  }
};

}  // namespace

bool suitBuckets(const Groups& groups, const Quantiles& wanted) {
  return groups.count > 0 && groups.ids.size / groups.count >= kGroupBucketsFrom &&
         groups.ids.size < UINT32_MAX && wanted.ps.size() * kBucketsPerQuantile <= bucketsOf(groups);
}

void quantilesByBuckets(const Context& context, const Column& column, const Groups& groups,
                        const Quantiles& wanted, double* out) {
  withSource(context, column, false,
             [&](const auto& source) { GroupBuckets(source, groups, wanted).run(out); });
}

}  // namespace unboxed::parts
