// The samples that the first pass draws, one for each group, within one budget of memory.
#pragma once

#include <algorithm>
#include <cmath>
#include <deque>

#include "search/reservoir.h"
#include "shards/request.h"
#include "shards/tuning.h"

namespace unboxed {

// The sizes of the groups are not known beforehand, so all samples grow freely up to a common quota. Whenever
// they outgrow the budget, the quota falls and the largest are thinned. Small groups therefore stay whole the
// longest.
template <class K>
class GroupSamples {
 public:
  // The samples are those of `shards` shards together. `request` outlives this.
  GroupSamples(const Request& request, uint64_t shards, uint64_t seed)
      : request_(request),
        budget_(size_t(request.sampleBytes / sizeof(K) * shards)),
        quota_(request.groupKeys ? kMostGroupSample : budget_),
        seed_(seed) {}

  Reservoir<K>& of(size_t group) {
    while (reservoirs_.size() <= group) reservoirs_.emplace_back(seed_ << 32 | reservoirs_.size());
    return reservoirs_[group];
  }

  // Takes at most a block of elements, none of which is NaN.
  void add(size_t group, const K* elements, size_t n, Order<K> order) {
    Reservoir<K>& reservoir = of(group);
    const size_t wanted = sizeFor(double(reservoir.seen() + n));
    grow(reservoir, std::min(reservoir.size() + n, wanted),
         [&] { reservoir.add(elements, n, order, wanted); });
  }

  // Takes `n` keys that are a shard's sample of `count`.
  void merge(size_t group, const K* keys, size_t n, uint64_t count) {
    Reservoir<K>& reservoir = of(group);
    const size_t most = std::max<size_t>(quota_, 1);
    grow(reservoir, std::min(reservoir.size() + n, most), [&] { reservoir.merge(keys, n, count, most); });
    while (isOverBudget()) thinNext();
  }

  // While this holds, call `thinNext`. A single group cannot outgrow its quota, and needs no thinning.
  bool isOverBudget() const {
    if (!request_.groupKeys) return false;
    if (nextToThin_ > 0) return true;
    const uint64_t memory = request_.groupKeys->memory();
    const size_t beside = size_t(memory - std::min(request_.groupKeys->bytes(), memory / 8 * 7)) / sizeof(K);
    return quota_ > kLeastGroupSample && held_ > std::min(budget_, beside);
  }

  // Thins one sample to the quota, and returns the work that this took, in keys.
  size_t thinNext() {
    if (nextToThin_ == 0) {
      quota_ = std::max(std::min(quota_, largest_) / 5 * 4, kLeastGroupSample);
      nextToThin_ = reservoirs_.size();
    }
    Reservoir<K>& reservoir = reservoirs_[--nextToThin_];
    const size_t before = reservoir.capacity();
    reservoir.shrink(quota_);
    held_ -= before - reservoir.capacity();
    return before > quota_ ? before + kWorkPerVisit : 1;
  }

 private:
  const Request& request_;
  // These four count keys: those that all the samples may hold, those that one may hold, those that all have
  // room for, and the most that one has had room for.
  const size_t budget_;
  size_t quota_, held_ = 0, largest_ = 0;
  const uint64_t seed_;
  std::deque<Reservoir<K>> reservoirs_;
  // The samples before this one have yet to be thinned to the quota.
  size_t nextToThin_ = 0;

  // Returns the size that the sample of a group should have once this shard has read `n` of its keys. All
  // shards are taken to be alike, and each draws its share.
  size_t sizeFor(double n) const {
    if (request_.groupKeys && quota_ <= kWholeGroupOnShard) return quota_;
    const double shards = double(request_.shards), all = shards * n, root = std::cbrt(all);
    double wanted;
    if (request_.groupKeys) {
      const double whole = kLeastStreamSample / double(request_.groupKeys->size());
      wanted = std::max({kGroupSampleFactor * root * root, whole, kWholeGroup, kWholeGroupOnShard * shards});
    } else {
      const double safest = kStreamSampleRate * all / std::sqrt(shards * double(budget_) + 1);
      wanted = std::max({kStreamSampleFactor * root * root, safest, kLeastStreamSample});
    }
    return size_t(std::min(wanted / shards, double(quota_)));
  }

  // Makes room for `size` keys, calls `fill`, and accounts for the memory. The one sample of an unkeyed
  // search gets all its room at once: it may be too large to move in a step, and pages that are never touched
  // cost nothing.
  template <class Fill>
  void grow(Reservoir<K>& reservoir, size_t size, const Fill& fill) {
    const size_t before = reservoir.capacity();
    if (size > before)
      reservoir.reserve(request_.groupKeys ? std::max(size, std::min(before + before / 2, quota_)) : quota_);
    fill();
    held_ += reservoir.capacity() - before;
    largest_ = std::max(largest_, reservoir.capacity());
  }
};

}  // namespace unboxed
