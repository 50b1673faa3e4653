// How a reply holds what one pass learnt of one group: its totals, and its sample or its findings.
#pragma once

#include <algorithm>

#include "search/findings.h"
#include "search/sample.h"
#include "shards/message.h"

namespace unboxed {

inline uint64_t countOf(const Totals& totals) { return totals.numbers.count + totals.nans; }

inline void putTotals(MessageWriter& out, const Totals& totals) {
  out.put(totals.numbers.count), out.put(totals.nans);
}

inline Totals takeTotals(MessageReader& in) {
  return {Amount::ofKeys(in.take(kMostValues)), in.take(kMostValues)};
}

template <class K>
const K* takeKeysInside(MessageReader& in, uint64_t n, Bounds<K> bounds) {
  const K* keys = in.takeArray<K>(n);
  if (in.isSound())
    in.require(std::all_of(keys, keys + n, [=](K key) { return key >= bounds.low && key <= bounds.high; }));
  return keys;
}

template <class K>
void writeSample(MessageWriter& out, const Sample<K>& sample) {
  out.expect(1 + message::wordsFor(sample.size * sizeof(K)));
  out.put(sample.size);
  out.put(sample.items, sample.size);
}

// The keys inside a bracket travel only if they all fit.
template <class K>
uint64_t keysSent(const Bracket<K>& bracket, const Tally& tally) {
  return tally.inside() <= bracket.capacity ? tally.inside() : 0;
}

// A keyed reply has digits for every group, and most of their counts are small. So it packs them as LEB128
// varints: seven bits to a byte, least first, with the top bit set on all but the last byte.
inline void putDigits(MessageWriter& out, const std::vector<Amount>& digits, bool isKeyed) {
  if (!isKeyed) {
    for (const Amount& amount : digits) out.put(amount.count);
  } else if (!digits.empty()) {
    std::vector<uint8_t> bytes;
    for (const Amount& amount : digits) {
      uint64_t rest = amount.count;
      for (; rest >= 0x80; rest >>= 7) bytes.push_back(uint8_t(rest | 0x80));
      bytes.push_back(uint8_t(rest));
    }
    out.put(bytes.size());
    out.put(bytes.data(), bytes.size());
  }
}

// Adds a shard's counts to `digits`, of which there is at least one. The counts must sum to `total`.
inline void mergeDigits(MessageReader& in, uint64_t total, std::vector<Amount>& digits) {
  const uint64_t length = in.header.isKeyed ? in.take() : 0;
  const uint8_t* bytes = in.takeArray<uint8_t>(length);
  size_t next = 0;
  const auto takeVarint = [&] {
    uint64_t count = 0;
    for (int shift = 0; shift < 56 && next < length; shift += 7) {
      count |= uint64_t(bytes[next] & 0x7F) << shift;
      if (bytes[next++] < 0x80) return count;
    }
    return UINT64_MAX;
  };
  for (size_t i = 0; i < digits.size() && in.isSound(); i++) {
    const uint64_t count = in.header.isKeyed ? takeVarint() : in.take();
    in.require(count <= total);
    if (in.isSound()) digits[i] += Amount::ofKeys(count), total -= count;
  }
  in.require(total == 0 && next == length);
}

template <class K>
void writeFindings(MessageWriter& out, const Findings<K>& findings, bool isKeyed) {
  const auto keysOf = [&](size_t i) {
    return size_t(keysSent(findings.plan[i], findings.brackets[i].tally));
  };
  size_t words = 0;
  for (size_t i = 0; i < findings.plan.size(); i++)
    words += 4 + findings.plan[i].digits() + message::wordsFor(keysOf(i) * sizeof(K));
  out.expect(words);

  for (size_t i = 0; i < findings.plan.size(); i++) {
    const auto& [tally, offered, keys, digits] = findings.brackets[i];
    for (const Amount& amount : {tally.belowLow, tally.throughLow, tally.belowHigh, tally.throughHigh})
      out.put(amount.count);
    putDigits(out, digits, isKeyed);
    out.put(keys, keysOf(i));
  }
}

// Checks the findings of one shard as it reads them, and adds them to `findings`.
template <class K>
void mergeFindings(MessageReader& in, const Totals& totals, Findings<K>& findings) {
  std::vector<Tally> tallies;
  uint64_t last = 0;
  const auto takeRising = [&] {
    const uint64_t count = in.take(totals.numbers.count);
    in.require(count >= last);
    return Amount::ofKeys(last = count);
  };
  for (size_t i = 0; i < findings.plan.size() && in.isSound(); i++) {
    const Bracket<K>& bracket = findings.plan[i];
    const Tally& tally = tallies.emplace_back(Tally{takeRising(), takeRising(), takeRising(), takeRising()});
    in.require(bracket.hasInside() || tally.inside() == 0);
    if (bracket.digits() > 0) mergeDigits(in, tally.inside(), findings.brackets[i].digits);

    if (const uint64_t n = keysSent(bracket, tally); n > 0 && in.isSound()) {
      const K* keys = takeKeysInside(in, n, bracket.inside());
      if (in.isSound()) findings.offer(i, keys, size_t(n));
    }
  }
  if (in.isSound()) findings.add(totals, tallies);
}

}  // namespace unboxed
