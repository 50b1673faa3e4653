#include "parts/quantiles/ranking.h"

#include "columns/tuning.h"
#include "parts/quantiles/tuning.h"
#include "sorting/argsort.h"

namespace unboxed::parts {

size_t Ranking::samplesOf(size_t count) { return std::max<size_t>(1, size_t(4 * std::sqrt(double(count)))); }

void Ranking::rank(const Values& values, size_t begin, size_t count, double low, double high) {
  int64_t *const keys = keys_.reserve(count), *const sorted = sorted_.reserve(count + kOutputSlack);
  uint32_t *const ranks = ranks_.reserve(count), *const order = order_.reserve(count);
  context_.kernels<int64_t>().encode(values.elements + begin, count, values.order(), keys);
  below_ = 0, sortedCount_ = count;
  const bool sortsAll = low <= 0 && high >= 1;
  if (!sortsAll) setAside(count, bracket(count, low, high));

  if (!sortByPrefixes(sortedCount_)) {
    argsort(Source<int64_t>(context_, spanOfKeys(keys, sortedCount_), {}), sorted, order);
    for (size_t i = 0, n = sortedCount_; i < n; i++) sorted[i] = keys[order[i]];
  }
  const uint32_t* const places = sortsAll ? nullptr : places_.data();
  for (size_t i = 0, n = sortedCount_, below = below_; i < n; i++)
    ranks[sortsAll ? order[i] : places[order[i]]] = uint32_t(below + i);
}

// Fills `sorted_` and `order_` by sorting 32-bit words that hold the leading bits and the position of each
// key. An insertion sort then moves the few keys that those bits leave out of order. Returns false if they
// are many.
bool Ranking::sortByPrefixes(size_t n) {
  if (n > kMostRankedByPrefixes) return false;
  if (prefixPause_ > 0) return prefixPause_--, false;
  const int64_t* const keys = keys_.data();
  int64_t* const sorted = sorted_.data();
  uint32_t* const order = order_.data();
  const Bounds<int64_t> bounds = Source<int64_t>(context_, spanOfKeys(keys_.data(), n), {}).bounds();
  unsigned shift = 0;
  while (bounds.span() >> shift > UINT32_MAX) shift++;
  const uint32_t position = uint32_t(lowBits(size_t(bitLength(n))));
  context_.simd->toPrefixes(keys, n, bounds.low, shift, position, reinterpret_cast<int32_t*>(order));
  sort(context_, reinterpret_cast<int32_t*>(order), n);

  int64_t greatest = kLeast<int64_t>;
  for (size_t i = 0, moves = 0; i < n; i++) {
    const uint32_t from = order[i] & position;
    const int64_t key = keys[from];
    size_t to = i;
    if (key < greatest) {
      for (; to > 0 && key < sorted[to - 1]; to--) sorted[to] = sorted[to - 1], order[to] = order[to - 1];
      if ((moves += i - to) > n / kKeysPerInsertionMove) return prefixPause_ = kPrefixPause, false;
    }
    sorted[to] = key, order[to] = from;
    greatest = std::max(greatest, key);
  }
  return true;
}

// Returns the sampled keys at the fractions `low` and `high`, so at least one key lies inside the bounds.
Bounds<int64_t> Ranking::bracket(size_t count, double low, double high) const {
  const size_t n = std::min(count, samplesOf(count));
  int64_t* const samples = sorted_.data();
  Random random(count);
  drawSamples<1>(keys_.data(), count, random, samples, n);
  const auto keyAt = [&](double fraction) {
    const size_t rank = std::min(size_t(fraction * double(n)), n - 1);
    select(context_, samples, n, rank);
    return samples[rank];
  };
  return {low <= 0 ? kLeast<int64_t> : keyAt(low), high >= 1 ? kGreatest<int64_t> : keyAt(high)};
}

// Moves the keys inside `bounds` to the front, and ranks the others.
void Ranking::setAside(size_t count, Bounds<int64_t> bounds) {
  int64_t *const keys = keys_.data(), *const inside = sorted_.data();
  uint32_t *const ranks = ranks_.data(), *const places = places_.reserve(count);
  // A key inside the bounds gets a wrong rank here, which `rank` overwrites.
  for (size_t i = 0, below = 0, top = count - 1; i < count; i++) {
    const size_t isBelow = keys[i] < bounds.low;
    ranks[i] = uint32_t(top ^ ((top ^ below) & (0 - isBelow)));
    below += isBelow, top -= keys[i] > bounds.high;
  }
  below_ = sortedCount_ = 0;
  for (size_t first = 0; first < count; first += kBlock<int64_t>) {
    const size_t n = std::min(kBlock<int64_t>, count - first);
    const Sieved found = context_.kernels<int64_t>().locate(keys + first, n, {}, bounds, inside, kCached);
    for (size_t i = 0, kept = sortedCount_; i < found.kept; i++, kept++) {
      places[kept] = uint32_t(first + size_t(inside[i]));
      keys[kept] = keys[first + size_t(inside[i])];
    }
    below_ += found.below, sortedCount_ += found.kept;
  }
}

}  // namespace unboxed::parts
