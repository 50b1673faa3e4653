// Ranks come from the stable argsort, or from counting if the elements span few values.
#include "statistics/ranks.h"

#include <cmath>

#include "base/architecture.h"
#include "base/scratch.h"
#include "columns/tuning.h"
#include "sorting/argsort.h"
#include "statistics/tuning.h"

namespace unboxed {

namespace {

// Twice the rank of the `distinct`th value, which fills the places from `first` up to `end`. If its elements
// do not tie, that of the first.
template <class Doubled>
Doubled doubledRank(Ties ties, Doubled first, Doubled end, Doubled distinct) {
  return ties == Ties::kAverage ? first + 1 + end
         : ties == Ties::kMax   ? 2 * end
         : ties == Ties::kDense ? 2 * distinct
                                : 2 * (first + 1);
}

// Stores twice the rank of each of the first `numbers` of `order`, at its position. Short runs of ties are
// unpredictable, so those that start in one batch are listed without a branch. Meanwhile the places of their
// ranks, which are random, come into the cache.
template <class K, class Doubled>
void scatterRanks(const Argsort<K> order, size_t numbers, Ties ties, Doubled* doubled) {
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
}

// The argsort works in `out`. Doubled ranks are whole, and scatter over half the memory that doubles would.
template <class Doubled, class K>
void storeRanksAs(const Source<K>& source, Ties ties, double* out) {
  const size_t n = source.size();
  // Room for whatever passes for a position, since another thread may rewrite `out`.
  const size_t room = size_t{1} << bitLength(n - 1);
  const Scratch<Doubled> doubled(room);
  if (!source.column.isFull()) std::fill_n(doubled.data(), n, 0);
  // Narrow ranks take the places of the argsort's spare words, each after its last use.
  constexpr bool kShares = sizeof(Doubled) == sizeof(uint32_t);
  const Scratch<uint32_t> own(kShares ? 0 : room);
  uint32_t* spare = kShares ? reinterpret_cast<uint32_t*>(doubled.data()) : own.data();

  const Argsort<K> order(source, Zeros::kTied, reinterpret_cast<int64_t*>(out), spare);
  size_t numbers = order.size();
  for (; numbers > 0 && order.isNan(numbers - 1); numbers--) doubled[order[numbers - 1]] = 0;
  scatterRanks(order, numbers, ties, doubled.data());
  for (size_t i = 0; i < n; i++) out[i] = 0.5 * double(doubled[i]) + (doubled[i] == 0 ? double(NAN) : 0.0);
}

// Calls `f(position, slot)` for each element. The `values` integers from `least` have a slot each, and the
// absent share the next.
template <class K, class F>
void forEachSlot(const Source<K>& source, K least, uint32_t values, const F& f) {
  source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
    const size_t n = block.count, position = block.position;
    uint32_t slots[kBlock<K>];
    source.kernels().toSlots(block.elements, n, least, values, slots);
    if (block.present != nullptr) {
      int32_t* words = reinterpret_cast<int32_t*>(slots);
      source.context.simd->kernels32.fillAbsent(words, n, block.present, int32_t(values), words);
    }
    // A copy stays in registers while it stores.
    const F own = f;
    for (size_t i = 0; i < n; i++) own(position + i, slots[i]);
  });
}

template <class K>
void countRanks(const Source<K>& integers, Bounds<K> bounds, Ties ties, double* out) {
  const bool descends = (integers.order.flip & 1) != 0;
  const K least = integers.order.bits(descends ? bounds.high : bounds.low);
  const uint32_t values = uint32_t(bounds.span()) + 1;
  const Scratch<uint32_t> counts(values + 1);
  std::fill_n(counts.data(), values + 1, 0);
  forEachSlot(integers, least, values, [counts = counts.data()](size_t, uint32_t slot) { counts[slot]++; });

  const Scratch<double> table(values + 1);
  double* const ranks = table.data();
  int64_t first = 0, distinct = 0;
  for (uint32_t i = 0; i < values; i++) {
    const uint32_t slot = descends ? values - 1 - i : i;
    distinct += counts[slot] > 0;
    ranks[slot] = 0.5 * double(doubledRank(ties, first, first + counts[slot], distinct));
    first += counts[slot];
  }
  ranks[values] = NAN;
  if (ties == Ties::kOrdinal)
    return forEachSlot(integers, least, values, [=](size_t i, uint32_t slot) { out[i] = ranks[slot]++; });
  forEachSlot(integers, least, values, [=](size_t i, uint32_t slot) { out[i] = ranks[slot]; });
}

template <class K>
void storeRanks(const Source<K>& source, Ties ties, double* out) {
  if (!isFloat(source.column.type())) {
    const Bounds<K> bounds = source.bounds();
    if (bounds.low <= bounds.high && bounds.span() < source.size() / kElementsPerCountedValue)
      return countRanks(source, bounds, ties, out);
  }
  if (source.size() < tuned<size_t>(1 << 30, 200)) return storeRanksAs<int32_t>(source, ties, out);
  storeRanksAs<int64_t>(source, ties, out);
}

}  // namespace

void rankElements(const Context& context, const Column& keys, bool descending, Ties ties, double* out) {
  if (keys.size() == 0) return;
  withSource(context, keys.omittingNans(false), descending,
             [&](const auto& source) { storeRanks(source, ties, out); });
}

}  // namespace unboxed
