// Step 1 of the search, for data that is seen once, in order, and whose length is not known beforehand.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "search/sample.h"
#include "search/tuning.h"

namespace unboxed {

// A sample that grows with the data, up to a capacity. It takes one key from each of a run of ever longer
// strata. When it is as large as it should be, a new key replaces one at random, as in reservoir sampling. So
// every key seen so far always has the same chance of being in it.
template <class K>
class Reservoir {
 public:
  // The data is taken to be one of `shards` equal shards, which each draw their share of the sample.
  Reservoir(size_t capacity, uint64_t shards, uint64_t seed)
      : capacity_(capacity), shards_(double(shards)), random_(seed), keys_(capacity, Use::kSparse) {}

  // Takes elements, none of which is NaN.
  void add(const K* elements, size_t n, Order<K> order) {
    const size_t target = sizeFor(double(seen_ + n));
    if (size_ == seen_) {
      const size_t count = std::min(n, target - size_);
      for (size_t i = 0; i < count; i++) keys_[size_ + i] = order.key(elements[i]);
      size_ += count, seen_ += count, elements += count, n -= count;
      if (n == 0) return;
      if (target > 0) enterStratum(1 / double(target));
    }
    if (target > 0) {
      for (const double perSample = 1 / double(target); next_ < double(n); enterStratum(perSample))
        keys_[size_ < target ? size_++ : random_.below(size_)] = order.key(elements[size_t(next_)]);
      next_ -= double(n), stratumEnd_ -= double(n);
    }
    seen_ += n;
  }

  Sample<K> sample() const { return {keys_.data(), size_, size_ == 0 ? 1 : double(seen_) / double(size_)}; }

 private:
  const size_t capacity_;
  const double shards_;
  Random random_;
  const Scratch<K> keys_;
  size_t size_ = 0;
  uint64_t seen_ = 0;
  // The next key to take, and the end of its stratum, counted from the first key not yet seen.
  double next_ = 0, stratumEnd_ = 0;

  size_t sizeFor(double n) const {
    const double all = shards_ * n, root = std::cbrt(all);
    const double quickest = kStreamSampleFactor * root * root;
    const double safest = kStreamSampleRate * all / std::sqrt(shards_ * double(capacity_) + 1);
    const double wanted = std::max({quickest, safest, double(kLeastStreamSample)}) / shards_;
    return std::max(size_, size_t(std::min(wanted, double(capacity_))));
  }

  void enterStratum(double perSample) {
    const double length = std::max((double(seen_) + stratumEnd_) * perSample, 1.0);
    next_ = stratumEnd_ + length * 0x1p-32 * double(random_.below(UINT32_MAX));
    stratumEnd_ += length;
  }
};

// The samples of several shards, which merge into one sample of all the data.
template <class K>
class PooledSamples {
 public:
  explicit PooledSamples(size_t capacity) : keys_(capacity) {}

  // Returns room for a sample of `size` keys that stands for `count`. The caller keeps within the capacity.
  K* extend(size_t size, uint64_t count) {
    K* room = &keys_[size_];
    if (size > 0) samples_.push_back({room, size, double(count) / double(size)});
    size_ += size;
    return room;
  }

  // Thins each sample to the rate of the sparsest, so that all keys have had the same chance. Call it once.
  Sample<K> merge(Random& random) {
    Sample<K> all = {keys_.data(), 0, 1};
    for (const Sample<K>& each : samples_) all.stride = std::max(all.stride, each.stride);
    for (const Sample<K>& each : samples_)
      all.size += each.thinned(all.stride, random, all.items + all.size, each.size).size;
    return all;
  }

 private:
  const Scratch<K> keys_;
  size_t size_ = 0;
  std::vector<Sample<K>> samples_;
};

}  // namespace unboxed
