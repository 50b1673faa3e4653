#include "parts/groups/arrangement.h"

#include <numeric>

#include "parts/groups/counters.h"

namespace unboxed::parts {

Arrangement::Arrangement(const Context& context, const Groups& groups)
    : context_(context),
      size_(groups.ids.size),
      groups_(groups.count),
      threads_(threadsFor(context, size_, kElementsPerThread)),
      offsets_(groups_ + 1),
      places_(size_ + kPlacesAhead) {
  // The ids stand in for a column in which every row is present.
  Counters cursors(context, groups.ids, groups);
  cursors.toCursors(offsets_.data());
  uint32_t* const places = places_.data();
  forEachShare(cursors.threads, size_, [&](size_t thread, size_t begin, size_t end) {
    uint32_t* const own = cursors.of(thread);
    uint32_t ids[kBlock<int32_t>];
    for (size_t row = begin, count; row < end; row += count) {
      readIds(context, groups, row, count = std::min(kBlock<int32_t>, end - row), ids);
      for (size_t i = 0; i < count; i++) places[row + i] = own[ids[i]]++;
    }
  });
  // If the ids have changed since they were counted, any permutation will do.
  if (!cursors.haveAllEnded()) std::iota(places, places + size_, 0);
  std::fill_n(places + size_, kPlacesAhead, 0);
}

Column Arrangement::arrange(const Column& column, void* room) {
  const Column withNans = column.omittingNans(false);
  uint8_t* const mask = withNans.isFull() ? nullptr : allocateCopy<uint8_t>();
  return withSource(context_, withNans, false, [&](const auto& source) {
    using K = typename std::decay_t<decltype(source)>::Key;
    K* const elements = room != nullptr ? static_cast<K*>(room) : allocateCopy<K>();
    forEachShare(threads_, size_, [&](size_t, size_t begin, size_t end) {
      source.forEachBlock(begin, end, [&, elements, mask](const Block<K> block) {
        const uint32_t* const places = &places_[block.position];
        for (size_t i = 0; i < block.count; i++) {
          UNBOXED_PREFETCH(reinterpret_cast<const char*>(elements + places[i + kPlacesAhead]));
          elements[places[i]] = block.elements[i];
        }
        for (size_t i = 0; mask != nullptr && i < block.count; i++) mask[places[i]] = block.has(i);
      });
    });
    const Column copy = Span{widenedType(column.type()), elements, size_};
    return copy.where(mask).omittingNans(column.omitsNans());
  });
}

const uint32_t* Arrangement::findOrigins() {
  uint32_t* const origins = allocateCopy<uint32_t>();
  for (size_t row = 0; row < size_; row++) origins[places_[row]] = uint32_t(row);
  return origins;
}

}  // namespace unboxed::parts
