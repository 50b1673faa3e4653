#include "parts/groups/scatter.h"

#include <cstring>

#include "base/architecture.h"
#include "parts/groups/counters.h"

namespace unboxed::parts {
namespace {

// Each thread has a spare place past the `total` elements, in a cache line of its own.
size_t spareOf(size_t thread, size_t total) { return total + thread * kCacheLine; }
static_assert(kMostThreads * kCacheLine <= kSparePlaces);

// An element that is absent goes to the `spare` place. So does one that would pass it, which happens only if
// another thread has changed the ids or the mask since they were counted.
template <class K>
void scatter(const Counters& cursors, size_t thread, const Block<K>& block, size_t spare, K* elements,
             uint32_t* origins) {
  // All places are found first, so that the cache misses of the stores overlap.
  size_t places[kBlock<K>];
  cursors.forEachPresent(block, [&, own = cursors.of(thread), spare](size_t i, size_t id, bool isPresent) {
    const uint32_t next = own[id];
    own[id] = next + isPresent;
    places[i] = std::min(next | (size_t{isPresent} - 1), spare);
    UNBOXED_PREFETCH(elements + places[i]);
  });
  const K* const given = block.elements;
  const size_t count = block.count, position = block.position;
  for (size_t i = 0; i < count; i++) elements[places[i]] = given[i];
  for (size_t i = 0; origins != nullptr && i < count; i++) origins[places[i]] = uint32_t(position + i);
}

}  // namespace

void countGroups(const Context& context, const Column& column, const Groups& groups, uint32_t* counts) {
  const Counters counters(context, column, groups);
  for (size_t id = 0; id < groups.count; id++) {
    uint32_t count = 0;
    for (size_t thread = 0; thread < counters.threads; thread++) count += counters.of(thread)[id];
    counts[id] = count;
  }
}

Scattered::Scattered(const Context& context, const Column& column, const Groups& groups, bool keepsOrigins,
                     void* memory)
    : count_(groups.count), offsets_(count_ + 1) {
  Counters cursors(context, column, groups);
  cursors.toCursors(offsets_.data());
  const uint32_t total = offsets_[count_];

  const Type type = widenedType(column.type());
  const size_t room = spareOf(cursors.threads, total);
  elements_ = {type, memory != nullptr ? memory : memory_.emplace(room, widthOf(type)).data(), total};
  uint32_t* const origins = keepsOrigins ? origins_.emplace(room).data() : nullptr;
  withSource(context, column, false, [&](const auto& source) {
    using K = typename std::decay_t<decltype(source)>::Key;
    forEachShare(cursors.threads, column.size(), [&](size_t thread, size_t begin, size_t end) {
      source.forEachBlock(begin, end, [&](const Block<K>& block) {
        scatter(cursors, thread, block, spareOf(thread, total), elements_.as<K>(), origins);
      });
    });
  });

  // If the input has changed since it was counted, some places have not been written.
  if (cursors.haveAllEnded()) return;
  std::memset(elements_.data, 0, elements_.bytes());
  if (keepsOrigins) std::fill_n(origins, total, 0);
}

}  // namespace unboxed::parts
