// Histograms and insertion points, both of which place values among sorted ones.
#include "statistics/bins.h"

#include "base/scratch.h"
#include "columns/tuning.h"
#include "statistics/statistics.h"
#include "statistics/tuning.h"

namespace unboxed {
namespace {

template <class K>
Range rangeOf(const Source<K>& source) {
  Bounds<K> keys = Source<K>(source.context, source.column.omittingNans(false), source.order).bounds();
  // The first pass keeps NaNs, which is cheaper than dropping them. A NaN shows as the greatest key, and only
  // then is a second pass needed.
  if (keys.low <= keys.high && keys.high > source.order.numbers().high) {
    if (!source.column.omitsNans()) return {NAN, NAN};
    keys = source.bounds();
  }
  if (keys.low > keys.high) return {HUGE_VAL, -HUGE_VAL};
  const auto roundOutwards = [&](K key, int sign) {
    return withNumber<K>(source.column.type(), [&](auto zero) {
      const auto x = bitCast<decltype(zero)>(source.order.bits(key));
      return compareExactly(x, double(x)) == sign ? std::nextafter(double(x), sign * HUGE_VAL) : double(x);
    });
  };
  return {roundOutwards(keys.low, -1), roundOutwards(keys.high, 1)};
}

template <class K, class Bins>
void countOnThreads(const Source<K>& source, const Bins& bins, size_t count, uint32_t* counts) {
  const size_t threads = std::min(source.threads(), source.size() / kElementsPerBin / count + 1);
  const size_t perThread = bins.counters();
  const Scratch<uint32_t> counters(threads * perThread);
  std::fill_n(counters.data(), threads * perThread, 0);
  forEachShare(threads, source.size(), [&](size_t thread, size_t begin, size_t end) {
    bins.count(begin, end, counters.data() + thread * perThread);
  });
  for (size_t thread = 1; thread < threads; thread++) {
    for (size_t i = 0; i < perThread; i++) counters[i] += counters[thread * perThread + i];
  }
  bins.finish(counters.data(), count, counts);
}

template <class K>
void countInBins(const Source<K>& source, const double* edges, size_t bins, uint32_t* counts) {
  const Type type = source.column.type();
  const std::optional<Grid> grid = gridOf(type, edges, bins);
  if (grid) return countOnThreads(source, EqualBins<K>(source, *grid), bins, counts);
  const auto listed = [&](auto zero) { return ListedBins<K>(source, zero, edges, bins); };
  countOnThreads(source, withNumber<K>(type, listed), bins, counts);
}

// Finds the insertion points of `values` among elements of type `Number`. Each value becomes a limit, the
// greatest key that belongs before it, and `search(limits, count, out)` counts the elements up to each limit.
// A value that no possible key precedes gets 0.
template <class Number, class K, class V, class Search>
void searchEach(const Order<K>& order, const Source<V>& values, bool afterTies, uint32_t* out,
                const Search& search) {
  forEachShare(values.threads(), values.size(), [&](size_t, size_t begin, size_t end) {
    values.forEachBlock(begin, end, [&](const Block<V>& block) {
      K limits[kBlock<V>];
      bool isFirst[kBlock<V>];
      withNumber<V>(values.column.type(), [&](auto zero) {
        for (size_t i = 0; i < block.count; i++) {
          const auto limit =
              lastKeyBelow<Number>(order, bitCast<decltype(zero)>(block.elements[i]), afterTies);
          limits[i] = limit.value_or(kLeast<K>);
          isFirst[i] = !limit;
        }
      });
      uint32_t found[kBlock<V>];
      search(limits, block.count, found);
      for (size_t i = 0; i < block.count; i++) out[block.position + i] = isFirst[i] ? 0 : found[i];
    });
  });
}

template <class K>
void searchSorted(const Source<K>& sorted, const Column& values, bool afterTies, uint32_t* out) {
  // A binary search cannot step over absent elements, so the present ones are first copied out.
  const bool isFull = sorted.column.isFull();
  const size_t capacity = isFull ? 0 : sorted.countPresent();
  const Scratch<K> keys(capacity);
  const Scratch<uint32_t> positions(capacity);
  const size_t n =
      isFull ? sorted.size() : sorted.copyKeys(0, sorted.size(), capacity, keys.data(), positions.data());

  const auto search = [&](const K* limits, size_t count, uint32_t* found) {
    const auto searchAmong = [&](auto keyAt) {
      partitionPoints(
          count, n, [=](size_t i, size_t j) { return keyAt(j) <= limits[i]; }, found);
    };
    if (!isFull) {
      searchAmong([listed = keys.data()](size_t j) { return listed[j]; });
      for (size_t i = 0; i < count; i++) found[i] = found[i] == 0 ? 0 : positions[found[i] - 1] + 1;
    } else if (sorted.column.isPlain() && widthOf(sorted.column.type()) == sizeof(K)) {
      const K* elements = sorted.column.span().template as<K>();
      searchAmong([elements, order = sorted.order](size_t j) { return order.key(elements[j]); });
    } else {
      searchAmong([&](size_t j) { return sorted.keyAt(j); });
    }
  };
  withNumber<K>(sorted.column.type(), [&](auto zero) {
    withSource(sorted.context, values, false, [&](const auto& source) {
      searchEach<decltype(zero)>(sorted.order, source, afterTies, out, search);
    });
  });
}

}  // namespace

Range rangeOf(const Context& context, const Column& values) {
  return withSource(context, values, false, [](const auto& source) { return rangeOf(source); });
}

void countInBins(const Context& context, const Column& values, const double* edges, size_t bins,
                 uint32_t* counts) {
  // NaN lies in no bin anyway.
  withSource(context, values.omittingNans(false), false,
             [&](const auto& source) { countInBins(source, edges, bins, counts); });
}

void searchSorted(const Context& context, const Column& sorted, const Column& values, bool afterTies,
                  uint32_t* out) {
  withSource(context, sorted, false,
             [&](const auto& source) { searchSorted(source, values, afterTies, out); });
}

}  // namespace unboxed
