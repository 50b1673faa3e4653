// Sorts 8- and 16-bit elements in place, in linear time.
#pragma once

#include <algorithm>

#include "base/scratch.h"
#include "columns/source.h"
#include "runtime/tuning.h"
#include "sorting/sort.h"

namespace unboxed {

template <class Word>
void sortByCounting(const Context& context, Word* data, size_t n, Word flip) {
  constexpr size_t kValues = size_t{1} << 8 * sizeof(Word);
  // A run of equal elements would wait on one counter, so neighbours use different tables.
  constexpr size_t kWays = sizeof(Word) == 1 ? 4 : 2;
  // Each thread's tables stay under a tenth of its share of the input.
  const size_t threads =
      threadsFor(context, n, std::max(kBytesPerThread / 8, tuned<size_t>(20 * kWays * kValues, 1)));
  const size_t tables = threads * kWays;
  Scratch<uint32_t> counts(tables * kValues);
  forEachShare(threads, n, [&](size_t thread, size_t begin, size_t end) {
    uint32_t* own = &counts[thread * kWays * kValues];
    std::fill_n(own, kWays * kValues, 0);
    for (; end - begin >= kWays; begin += kWays) {
      for (size_t way = 0; way < kWays; way++) own[way * kValues + data[begin + way]]++;
    }
    for (; begin < end; begin++) own[data[begin]]++;
  });

  // Each element was counted once, so the counts add up to `n` whatever other threads wrote.
  for (size_t key = 0; key < kValues; key++) {
    const Word value = Word(key ^ flip);
    size_t count = 0;
    for (size_t table = 0; table < tables; table++) count += counts[table * kValues + value];
    data = std::fill_n(data, count, value);
  }
}

// Sorts by counting if the elements outnumber their possible values. Fewer elements are widened into a copy,
// which is sorted; or if `rank` is less than their number, only that rank is selected.
inline void orderNarrow(const Context& context, Span span, bool descending, size_t rank) {
  const size_t values = size_t{1} << 8 * widthOf(span.type);
  if (span.size < tuned<size_t>(2 * values, 300)) {
    const Source<int32_t> source(context, span, Order<int32_t>::of(span.type, descending));
    Scratch<int32_t> keys(span.size);
    source.copyKeys(keys.data());
    if (rank < span.size) {
      select(context, keys.data(), span.size, rank);
    } else {
      sort(context, keys.data(), span.size);
    }
    return source.storeElements(keys.data(), span);
  }
  const bool isSigned = span.type == Type::kInt8 || span.type == Type::kInt16;
  const size_t flip = (isSigned ? values / 2 : 0) ^ (descending ? values - 1 : 0);
  if (widthOf(span.type) == 1) return sortByCounting(context, span.as<uint8_t>(), span.size, uint8_t(flip));
  sortByCounting(context, span.as<uint16_t>(), span.size, uint16_t(flip));
}

}  // namespace unboxed
