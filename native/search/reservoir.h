// Step 1 of the search, for data that is seen once, in order, and whose length is not known beforehand.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "search/sample.h"

namespace unboxed {

// A sample in which every key seen so far has the same chance. It is filled by `add` or by `merge`, never
// both.
template <class K>
class Reservoir {
 public:
  explicit Reservoir(uint64_t seed) : random_(seed) {}

  size_t size() const { return keys_.size(); }
  size_t capacity() const { return keys_.capacity(); }
  // The number of keys that the sample stands for.
  uint64_t seen() const { return seen_; }
  Sample<K> sample() { return {keys_.data(), size(), keys_.empty() ? 1 : double(seen_) / double(size())}; }

  void reserve(size_t capacity) { keys_.reserve(capacity); }

  // Takes elements, none of which is NaN, and lets the sample grow towards `wanted` keys. It draws one key
  // from each of a run of ever longer strata. Once the sample is large enough, that key replaces one at
  // random.
  void add(const K* elements, size_t n, Order<K> order, size_t wanted) {
    const size_t target = std::max(wanted, size());
    if (size() == seen_) {
      const size_t count = std::min(n, target - size());
      keys_.insert(keys_.end(), elements, elements + count);
      for (size_t i = size() - count; i < size(); i++) keys_[i] = order.key(keys_[i]);
      seen_ += count, elements += count, n -= count;
      if (n == 0) return;
      if (target > 0) enterStratum(1 / double(target));
    }
    if (target > 0) {
      for (const double perSample = 1 / double(target); next_ < double(n); enterStratum(perSample)) {
        const K key = order.key(elements[size_t(next_)]);
        size() < target ? keys_.push_back(key) : void(keys_[random_.below(size())] = key);
      }
      next_ -= double(n), stratumEnd_ -= double(n);
    }
    seen_ += n;
  }

  // Takes `n` keys that are a sample of `count` others. Both samples are thinned to the rate of the sparser,
  // or to a lower rate if they would exceed about `most` keys.
  void merge(const K* keys, size_t n, uint64_t count, size_t most) {
    seen_ += count;
    if (n == 0) return;
    const double given = double(n) / double(count);
    const double rate = std::min({rate_, given, double(most) / double(seen_)});
    // Rounding at random keeps each key's chance right when samples are short.
    keep(std::min(size(), size_t(double(size()) * (rate / rate_) + uniform())));
    rate_ = rate;
    for (size_t i = 0; i < n; i++) {
      if (rate == given || uniform() * given < rate) keys_.push_back(keys[i]);
    }
  }

  // Thins the sample to at most `most` keys, and frees the memory of the others.
  void shrink(size_t most) {
    if (capacity() <= most) return;
    if (size() > most) rate_ *= double(most) / double(size()), keep(most);
    keys_ = std::vector<K>(keys_);
  }

 private:
  Random random_;
  std::vector<K> keys_;
  uint64_t seen_ = 0;
  // For `add`: the next key to take and the end of its stratum, counted from the first key not yet seen.
  double next_ = 0, stratumEnd_ = 0;
  // For `merge`: the chance that each key has had of being in the sample.
  double rate_ = 1;

  double uniform() { return 0x1p-32 * double(random_.below(UINT32_MAX)); }

  void enterStratum(double perSample) {
    const double length = std::max((double(seen_) + stratumEnd_) * perSample, 1.0);
    next_ = stratumEnd_ + length * uniform();
    stratumEnd_ += length;
  }

  // Keeps `count` keys, chosen at random. It draws those to keep or those to drop, whichever are fewer.
  void keep(size_t count) {
    if (count < size() / 2) {
      for (size_t i = 0; i < count; i++) std::swap(keys_[i], keys_[i + random_.below(size() - i)]);
    } else {
      for (size_t end = size(); end > count; end--) keys_[random_.below(end)] = keys_[end - 1];
    }
    keys_.resize(count);
  }
};

}  // namespace unboxed
