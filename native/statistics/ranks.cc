// Ranks come from the stable argsort, or from a table of frequencies if the values are few.
#include "statistics/ranks.h"

#include <cmath>
#include <optional>

#include "base/architecture.h"
#include "base/scratch.h"
#include "columns/tuning.h"
#include "sorting/argsort.h"
#include "sorting/frequency_table.h"
#include "statistics/tuning.h"

namespace unboxed {

namespace {

// Up to this many elements, comparing every pair ranks them faster than a sort.
constexpr size_t kMostRankedByPairs = tuned(16, 4);

// The values that have a rank.
struct Ranked {
  size_t numbers, distinct;
};

// Stores twice the rank of each of the first `numbers` of `order` at its position, and returns the number of
// distinct ranks. Short runs of ties are unpredictable, so those that start in one batch are listed without a
// branch. Meanwhile the places of their ranks, which are random, come into the cache.
template <class K, class Doubled>
size_t scatterRanks(const Argsort<K> order, size_t numbers, Ties ties, Doubled* doubled) {
  constexpr size_t kBatch = tuned(128, 4);
  const bool mayTie = ties != Ties::kOrdinal;
  Doubled distinct = 0;
  for (size_t first = 0, end; first < numbers; first = end) {
    const size_t count = std::min(kBatch, numbers - first);
    Doubled starts[kBatch + 1], runOf[kBatch];
    starts[0] = Doubled(first), runOf[0] = 0;
    size_t last = 0;
    for (size_t i = 1; i < count; i++) {
      UNBOXED_PREFETCH(reinterpret_cast<const char*>(doubled + order[first + i]));
      starts[last + 1] = Doubled(first + i);
      last += !(mayTie && order.ties(first + i));
      runOf[i] = Doubled(last);
    }
    for (end = first + count; mayTie && end < numbers && order.ties(end);) end++;
    starts[last + 1] = Doubled(end);

    Doubled ranks[kBatch];
    for (size_t run = 0; run <= last; run++)
      ranks[run] = doubledRank(ties, starts[run], starts[run + 1], ++distinct);
    for (size_t i = 0; i < count; i++) doubled[order[first + i]] = ranks[runOf[i]];
    for (size_t i = first + count; i < end; i++) doubled[order[i]] = ranks[last];
  }
  return size_t(distinct);
}

// The argsort works in `out`. Doubled ranks are whole, and scatter over half the memory that doubles would.
template <class Doubled, class K>
Ranked rankBySorting(const Source<K>& source, Ties ties, double* out) {
  const size_t n = source.size();
  // There is room for whatever passes for a position, since another thread may rewrite `out`.
  const size_t room = size_t{1} << bitLength(n - 1);
  const Scratch<Doubled> doubled(room);
  if (!source.column.isFull()) std::fill_n(doubled.data(), n, 0);
  // 32-bit ranks take the places of the argsort's spare words, each after its last use.
  constexpr bool kReusesSpare = sizeof(Doubled) == sizeof(uint32_t);
  const Scratch<uint32_t> own(kReusesSpare ? 0 : room);
  uint32_t* spare = kReusesSpare ? reinterpret_cast<uint32_t*>(doubled.data()) : own.data();

  const Argsort<K> order(source, Zeros::kTied, reinterpret_cast<int64_t*>(out), spare);
  size_t numbers = order.size();
  for (; numbers > 0 && order.isNan(numbers - 1); numbers--) doubled[order[numbers - 1]] = 0;
  const size_t distinct = scatterRanks(order, numbers, ties, doubled.data());
  for (size_t i = 0; i < n; i++) out[i] = 0.5 * double(doubled[i]) + (doubled[i] == 0 ? double(NAN) : 0.0);
  return {numbers, distinct};
}

// Returns nothing if the values are too many for a table.
template <class K>
std::optional<Ranked> rankByCounting(const Source<K>& source, Ties ties, double* out) {
  const size_t n = source.size();
  // The slots lie in the upper half of `out`, where no rank overwrites one before it has been read.
  uint32_t* const slots = reinterpret_cast<uint32_t*>(out) + n;
  FrequencyTable<K> table;
  if (!table.count(source, Zeros::kTied, n, {Type::kUint32, slots, n})) return {};

  const Scratch<double> ranks(table.slotCount());
  std::fill_n(ranks.data(), table.slotCount(), NAN);
  int64_t first = 0, distinct = 0;
  table.forEachValueInOrder(source,
                            [&, last = source.order.numbers().high](K key, uint32_t count, uint32_t slot) {
                              if (key > last) return;
                              ranks[slot] = 0.5 * double(doubledRank(ties, first, first + count, ++distinct));
                              first += count;
                            });

  // The cap matters only if another thread rewrites `out`.
  const auto rankAt = [slots, of = ranks.data(), last = table.slotCount() - 1](size_t i) -> double& {
    return of[std::min(slots[i], last)];
  };
  if (ties == Ties::kOrdinal) {
    for (size_t i = 0; i < n; i++) out[i] = rankAt(i)++;
  } else {
    for (size_t i = 0; i < n; i++) out[i] = rankAt(i);
  }
  return Ranked{size_t(first), size_t(distinct)};
}

// Ranks up to `kMostRankedByPairs` elements by comparing every pair, without a branch.
template <class K>
Ranked rankByPairs(const Source<K>& source, Ties ties, double* out) {
  K keys[kMostRankedByPairs];
  uint32_t positions[kMostRankedByPairs];
  const size_t present = source.copyKeys(0, source.size(), source.size(), keys, positions);
  const TiedKeys<K> tied(source.order, Zeros::kTied);
  size_t n = 0;
  for (size_t i = 0; i < present; i++) {
    keys[n] = tied(keys[i]), positions[n] = positions[i];
    n += keys[n] <= source.order.numbers().high;
  }

  int earlierTies[kMostRankedByPairs] = {};
  size_t distinct = 0;
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < i; j++) earlierTies[i] += keys[j] == keys[i];
    distinct += earlierTies[i] == 0;
  }
  std::fill_n(out, source.size(), NAN);
  for (size_t i = 0; i < n; i++) {
    int first = 0, end = 0, distinctThrough = 0;
    for (size_t j = 0; j < n; j++) {
      const int isThrough = keys[j] <= keys[i];
      first += keys[j] < keys[i], end += isThrough, distinctThrough += isThrough & int{earlierTies[j] == 0};
    }
    if (ties == Ties::kOrdinal) first += earlierTies[i];
    out[positions[i]] = 0.5 * doubledRank(ties, first, end, distinctThrough);
  }
  return {n, distinct};
}

template <class K>
Ranked storeRanks(const Source<K>& source, Ties ties, double* out) {
  if (source.size() <= kMostRankedByPairs) return rankByPairs(source, ties, out);
  if (const std::optional<Ranked> ranked = rankByCounting(source, ties, out)) return *ranked;
  if (source.size() < tuned<size_t>(1 << 30, 200)) return rankBySorting<int32_t>(source, ties, out);
  return rankBySorting<int64_t>(source, ties, out);
}

}  // namespace

void rankElements(const Context& context, const Column& keys, const RankRules& rules, double* out) {
  const size_t n = keys.size();
  if (n == 0) return;
  const Ranked ranked = withSource(context, keys.omittingNans(false), rules.descending,
                                   [&](const auto& source) { return storeRanks(source, rules.ties, out); });
  if (!rules.asFraction) return;
  const double divisor = double(rules.ties == Ties::kDense ? ranked.distinct : ranked.numbers);
  for (size_t i = 0; i < n; i++) out[i] /= divisor;
}

}  // namespace unboxed
