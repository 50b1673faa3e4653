// Shrinks the copy in which many quantiles are selected. Their brackets would cover nearly all the keys.
// Instead, a first pass counts the keys by a leading digit, and a second copies only those whose digit holds
// a rank.
#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include "base/scratch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "quantiles/buckets.h"
#include "search/question.h"
#include "search/tuning.h"
#include "sorting/indexed_loop.h"

namespace unboxed {

template <class K>
class DigitFilter {
 public:
  static constexpr size_t kDigits = size_t{1} << kFilterDigitBits;

  // Returns a scale that spreads the keys over many digits, if a sample finds one.
  static std::optional<DigitScale<K>> scaleOfDigits(const Source<K>& source) {
    constexpr size_t kSamples = tuned(1024, 32);
    K keys[kSamples];
    Random random(source.size());
    size_t n = source.sample(random, keys, kSamples);
    sort(source.context, keys, n);
    n = size_t(std::upper_bound(keys, keys + n, source.order.numbers().high) - keys);
    if (n < kSamples / 16) return {};

    // The scale leaves out the outliers, which would stretch it, and the widest gap between the other keys.
    const K *first = keys + n / 256, *last = keys + n - 1 - n / 256, *gap = first;
    const auto width = [](const K* key) { return Bounds<K>{key[0], key[1]}.span(); };
    for (const K* key = first; key < last; key++) gap = width(key) > width(gap) ? key : gap;
    DigitScale<K> scale = {{*first, gap[0]}, {gap[1], *last}, 0};
    scale.shift = std::max(bitLength(scale.lower.span() + scale.upper.span()) - kFilterDigitBits, 0);

    uint16_t digits[kSamples];
    source.kernels().toDigits(keys, n, {}, scale, 0, digits);
    if (size_t(std::unique(digits, digits + n) - digits) < n / 2) return {};
    return scale;
  }

  // The constructor makes the first pass.
  DigitFilter(const Source<K>& source, const DigitScale<K>& scale)
      : counts(source.threads() * kDigits), source_(source), digits_(source.size()) {
    const Order<K>& order = source.order;
    std::atomic<size_t> absent{0}, others{0};
    forEachShare(source.threads(), source.size(), [&](size_t thread, size_t begin, size_t end) {
      BlockBuffer<K> room;
      source.forEachBlock(begin, end, [&](const Block<K>& block) {
        // Absent elements take the last digit, as NaNs do. Among floats they count as NaNs too.
        const K* elements = source.filled(block, order.bits(kGreatest<K>), room);
        uint16_t* digits = &digits_[block.position];
        const size_t nans =
            source.kernels().toDigits(elements, block.count, order, scale, order.numbers().high, digits);
        forEachIndex(digits, block.count,
                     [own = &counts[thread * kDigits]](size_t, size_t digit) { own[digit]++; });
        absent += block.absent, others += std::max(nans, block.absent);
      });
    });
    for (size_t i = kDigits; i < counts.size(); i++) counts[i % kDigits] += counts[i];
    counts[(scale.lower.span() + scale.upper.span()) >> scale.shift] -= uint32_t(others);
    totals = {Amount::ofKeys(source.size() - others), others - absent};
  }

  // How many numbers have each digit.
  std::vector<uint32_t> counts;
  Totals totals;

  // Makes the second pass. Copies up to `room` numbers whose digits are wanted, in any order, and returns how
  // many there were.
  size_t copy(const uint8_t* isWanted, K* keys, size_t room) const {
    std::atomic<size_t> total{0};
    forEachShare(source_.threads(), source_.size(), [&](size_t, size_t begin, size_t end) {
      source_.forEachBlock(begin, end, [&](const Block<K>& block) {
        K kept[kBlock<K>];
        const size_t n = chooseFrom(block, isWanted, kept);
        if (const size_t start = total.fetch_add(n); start + n <= room) std::copy_n(kept, n, keys + start);
      });
    });
    return total;
  }

 private:
  const Source<K>& source_;
  const Scratch<uint16_t> digits_;

  // Each step has a loop of its own, so that no branch waits for a digit, and no address for an element.
  size_t chooseFrom(const Block<K>& block, const uint8_t* isWanted, K* kept) const {
    const uint16_t* digits = &digits_[block.position];
    uint64_t chosen[wordsFor(kBlock<K>)] = {};
    const auto choose = [&](size_t byte, size_t count) {
      unsigned bits = 0;
      while (count-- > 0) bits = 2 * bits + isWanted[digits[8 * byte + count]];
      reinterpret_cast<uint8_t*>(chosen)[byte] = uint8_t(bits);
    };
    const size_t whole = block.count / 8;
    for (size_t byte = 0; byte < whole; byte++) choose(byte, 8);
    if (block.count % 8 != 0) choose(whole, block.count % 8);

    size_t n = 0;
    for (size_t word = 0; word < wordsFor(block.count); word++) {
      uint64_t bits = block.present == nullptr ? chosen[word] : chosen[word] & block.present[word];
      for (; bits != 0; bits &= bits - 1) kept[n++] = K(word * kWordBits + UNBOXED_LOWEST_BIT(bits));
    }
    const Order<K> order = source_.order;
    for (size_t i = 0; i < n; i++) kept[i] = order.key(block.elements[kept[i]]);
    return size_t(std::remove_if(kept, kept + n, [&](K key) { return key > order.numbers().high; }) - kept);
  }
};

// Returns nothing if selecting in a plain copy would be as fast.
template <class K>
std::optional<Found<K>> findThroughDigits(const Source<K>& source, const Question& question,
                                          size_t quantiles) {
  constexpr size_t kDigits = DigitFilter<K>::kDigits;
  if (source.size() < kDigitFilterFrom || quantiles > kDigits / 16 || !question.isOfQuantiles()) return {};
  const std::optional<DigitScale<K>> scale = DigitFilter<K>::scaleOfDigits(source);
  if (!scale) return {};
  const DigitFilter<K> filter(source, *scale);
  const std::vector<uint32_t>& counts = filter.counts;
  Found<K> found(question, filter.totals, kLeast<K>);

  // `keepBucketsOfRanks` turns this copy into ranks among only the keys that are kept.
  std::vector<double> ranks = found.plan.ranks;
  if (ranks.empty()) return found;
  std::vector<uint8_t> isWanted(kDigits);
  const size_t kept = keepBucketsOfRanks(counts.data(), kDigits, ranks.data(), ranks.size(), isWanted.data());

  const Scratch<K> keys(kept);
  // The two passes differ only if another thread is rewriting the elements.
  if (filter.copy(isWanted.data(), keys.data(), kept) != kept) return {};
  selectRanks(source.context, keys.data(), kept, ranks.data(), ranks.size(), found.keys.data());
  return found;
}

}  // namespace unboxed
