#include "ordering/ordering.h"

#include <cstring>

#include "columns/copies.h"
#include "ordering/carry.h"
#include "ordering/extreme.h"
#include "ordering/top.h"
#include "sorting/counting_sort.h"
#include "sorting/sort.h"

namespace unboxed {
namespace {

template <class K>
K* elementsOf(const Source<K>&, Span span) {
  return span.as<K>();
}

template <class K>
CarriedRows<K> rowsOf(const Source<K>& source, Span keys, Carry columns) {
  columns.push_back(keys);
  return {source, std::move(columns)};
}

}  // namespace

void selectRank(const Context& context, Span keys, size_t rank, bool descending, const Carry& carry) {
  withSource(context, keys, descending, [&](const auto& source) {
    if (!carry.empty()) return rowsOf(source, keys, carry).select(rank);
    if (widthOf(keys.type) < 4) return orderNarrow(context, keys, descending, rank);
    select(context, elementsOf(source, keys), keys.size, rank, source.order);
  });
}

void sortPrefix(const Context& context, Span keys, size_t count, bool descending, const Carry& carry) {
  if (count == 0) return;
  withSource(context, keys, descending, [&](const auto& source) {
    if (!carry.empty()) return rowsOf(source, keys, carry).sortFirst(count);
    if (widthOf(keys.type) < 4) return orderNarrow(context, keys, descending, keys.size);
    sortFirst(context, elementsOf(source, keys), keys.size, count, source.order);
  });
}

size_t findFirstValues(const Context& context, const Column& keys, bool descending, Span out) {
  if (out.size == 0) return 0;
  if (out.size < keys.size())
    return withSource(context, keys, descending,
                      [&](const auto& source) { return firstValues(source, out); });
  const size_t count = copyPresent(context, keys, out);
  sortPrefix(context, out.slice(0, count), count, descending, {});
  return count;
}

size_t findFirstIndices(const Context& context, const Column& keys, bool descending, Span out) {
  if (out.size == 0) return 0;
  return withSource(context, keys, descending,
                    [&](const auto& source) { return firstIndices(source, out.size, out.as<uint32_t>()); });
}

size_t findExtreme(const Context& context, const Column& keys, bool greatest) {
  if (!keys.omitsNans()) {
    // Reversing the opposite order puts NaN first.
    return withSource(context, keys, !greatest, [&](const auto& opposite) {
      return leastPosition(Source(context, keys, opposite.order.reversed()));
    });
  }
  // NaN comes last, so it need not be left out: it wins only if there is nothing else.
  return withSource(context, keys.omittingNans(false), greatest, [&](const auto& source) {
    const size_t position = leastPosition(source);
    return position < keys.size() && source.keyAt(position) <= source.order.numbers().high ? position
                                                                                           : keys.size();
  });
}

}  // namespace unboxed
