// The body of a reply: what one pass learnt of one shard. Reading it merges it with those of the others.
#pragma once

#include <algorithm>

#include "search/findings.h"
#include "search/reservoir.h"
#include "shards/message.h"

namespace unboxed {

// What every pass over the same values finds, in whatever order and chunks they come.
struct Signature {
  uint64_t numbers = 0, nans = 0, checksum = 0;

  bool operator==(const Signature& other) const {
    return numbers == other.numbers && nans == other.nans && checksum == other.checksum;
  }

  Totals totals() const { return {Amount::ofKeys(numbers), nans}; }

  void write(MessageWriter& out) const {
    for (uint64_t word : {numbers, nans, checksum}) out.put(word);
  }

  static Signature read(MessageReader& in) { return {in.take(kMostValues), in.take(kMostValues), in.take()}; }
};

template <class K>
const K* takeKeysInside(MessageReader& in, uint64_t n, Bounds<K> bounds) {
  const K* keys = in.takeKeys<K>(n);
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

// The sample may have up to `quota` keys, all in `domain`.
template <class K>
void mergeSample(MessageReader& in, const Signature& signature, size_t quota, Bounds<K> domain,
                 PooledSamples<K>& pool) {
  const size_t size = size_t(in.take(std::min<uint64_t>(quota, signature.numbers)));
  const K* keys = takeKeysInside(in, size, domain);
  if (in.isSound()) std::copy_n(keys, size, pool.extend(size, signature.numbers));
}

// The keys inside a bracket travel only if they all fit.
template <class K>
uint64_t keysSent(const Bracket<K>& bracket, const Tally& tally) {
  return tally.inside() <= bracket.capacity ? tally.inside() : 0;
}

template <class K>
void writeFindings(MessageWriter& out, const Findings<K>& findings) {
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
    for (const Amount& amount : digits) out.put(amount.count);
    out.put(keys, keysOf(i));
  }
}

template <class K>
void mergeFindings(MessageReader& in, const Signature& signature, Findings<K>& findings) {
  std::vector<Tally> tallies;
  uint64_t last = 0;
  const auto takeRising = [&] {
    const uint64_t count = in.take(signature.numbers);
    in.require(count >= last);
    return Amount::ofKeys(last = count);
  };
  for (size_t i = 0; i < findings.plan.size() && in.isSound(); i++) {
    const Bracket<K>& bracket = findings.plan[i];
    const Tally& tally = tallies.emplace_back(Tally{takeRising(), takeRising(), takeRising(), takeRising()});
    in.require(bracket.hasInside() || tally.inside() == 0);

    uint64_t uncounted = bracket.digitBits > 0 ? tally.inside() : 0;
    for (Amount& amount : findings.brackets[i].digits) {
      const uint64_t count = in.take(uncounted);
      amount += Amount::ofKeys(count);
      uncounted -= count;
    }
    in.require(uncounted == 0);

    if (const uint64_t n = keysSent(bracket, tally); n > 0 && in.isSound()) {
      const K* keys = takeKeysInside(in, n, bracket.inside());
      if (in.isSound()) findings.offer(i, keys, size_t(n));
    }
  }
  if (in.isSound()) findings.add(signature.totals(), tallies);
}

}  // namespace unboxed
