// Shrinks the copy that many quantiles are selected in. Their brackets would cover nearly all the keys; but
// once a pass has counted the keys by digit, a second need copy only the digits that hold a rank.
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

namespace unboxed {

template <class K>
class DigitFilter {
 public:
  static constexpr size_t kDigits = size_t{1} << kFilterDigitBits;

  // A ruler that spreads the keys over many digits, if a sample finds one.
  static std::optional<Ruler<K>> rulerFor(const Source<K>& source) {
    constexpr size_t kSamples = tuned(1024, 32);
    K keys[kSamples];
    Random random(source.size());
    size_t n = source.sample(random, keys, kSamples);
    sort(source.context, keys, n);
    n = size_t(std::upper_bound(keys, keys + n, source.order.numbers().high) - keys);
    if (n < kSamples / 16) return {};

    // Without the outliers, which would stretch it.
    const K *first = keys + n / 256, *last = keys + n - 1 - n / 256, *gap = first;
    const auto width = [](const K* key) { return Bounds<K>{key[0], key[1]}.span(); };
    for (const K* key = first; key < last; key++) gap = width(key) > width(gap) ? key : gap;
    Ruler<K> ruler = {{*first, gap[0]}, {gap[1], *last}, 0};
    ruler.shift = std::max(bitLength(ruler.lower.span() + ruler.upper.span()) - kFilterDigitBits, 0);

    uint16_t digits[kSamples];
    source.kernels().measure(keys, n, {}, ruler, 0, digits);
    if (size_t(std::unique(digits, digits + n) - digits) < n / 2) return {};
    return ruler;
  }

  // The first pass.
  DigitFilter(const Source<K>& source, const Ruler<K>& ruler)
      : counts(source.threads() * kDigits), source_(source), digits_(source.size()) {
    const Order<K>& order = source.order;
    std::atomic<size_t> absent{0}, others{0};
    forEachShare(source.threads(), source.size(), [&](size_t part, size_t begin, size_t end) {
      BlockBuffer<K> room;
      source.forEachBlock(begin, end, [&](const Block<K>& block) {
        // Absent elements take the last digit, as NaNs do. Among floats they count as NaNs too.
        const K* elements = source.filled(block, order.bits(kGreatest<K>), room);
        uint16_t* digits = &digits_[block.position];
        const size_t nans =
            source.kernels().measure(elements, block.count, order, ruler, order.numbers().high, digits);
        addCounts(digits, block.count, &counts[part * kDigits]);
        absent += block.absent, others += std::max(nans, block.absent);
      });
    });
    for (size_t i = kDigits; i < counts.size(); i++) counts[i % kDigits] += counts[i];
    counts[(ruler.lower.span() + ruler.upper.span()) >> ruler.shift] -= uint32_t(others);
    totals = {Amount::ofKeys(source.size() - others), others - absent};
  }

  // The numbers of each digit.
  std::vector<uint32_t> counts;
  Totals totals;

  // The second pass. Copies up to `room` numbers whose digits are wanted, in any order, and returns how many
  // there were.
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

  // In loops of their own, so that no branch waits for a digit, and no address for an element.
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

  static void addCounts(const uint16_t* digits, size_t n, uint32_t* counts) {
    constexpr size_t kAtOnce = 8;
    size_t i = 0;
    for (; i + kAtOnce <= n; i += kAtOnce) {
      // All loads come before any store, whose address they would otherwise wait for.
      size_t own[kAtOnce];
      for (size_t j = 0; j < kAtOnce; j++) own[j] = digits[i + j];
      for (size_t digit : own) counts[digit]++;
    }
    for (; i < n; i++) counts[digits[i]]++;
  }
};

// Gives nothing if a plain copy would do as well.
template <class K>
std::optional<Found<K>> findThroughDigits(const Source<K>& source, const Question& question, size_t shares) {
  constexpr size_t kDigits = DigitFilter<K>::kDigits;
  if (source.size() < kDigitFilterFrom || shares > kDigits / 16 || !question.isOfQuantiles()) return {};
  const std::optional<Ruler<K>> ruler = DigitFilter<K>::rulerFor(source);
  if (!ruler) return {};
  const DigitFilter<K> filter(source, *ruler);
  const std::vector<uint32_t>& counts = filter.counts;
  Found<K> found(question, filter.totals, kLeast<K>);

  // The ranks again, among only the keys that are kept.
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
