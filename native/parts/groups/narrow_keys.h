// Groups integers of a narrow range in about one read of them: an id is the distance from the least.
//
// The range is learnt on the way. When it grows so that the ids written so far no longer hold, those are
// written again at the end. In most orders of the input, they are a short prefix.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "columns/source.h"
#include "parts/groups/ids.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {

template <class K>
class NarrowKeys {
 public:
  NarrowKeys(const Source<K>& integers, Span idRoom) : source_(integers), idRoom_(idRoom) {}

  // Does the work of `assignGroups`, or returns nothing if the range is too wide for a table or for the room.
  std::optional<FoundGroups> group(Span distinct) {
    if (!writeOffsets()) return {};
    const std::vector<uint8_t> used = findUsedSlots();
    const size_t count = size_t(std::count(used.begin(), used.end(), 1));
    for (size_t slot = 0, id = 0; count <= distinct.size && slot < keySlots(); slot++) {
      if (used[slot]) source_.storeElement(K(Unsigned<K>(range_.low) + slot), distinct, id++);
    }
    if (count < used.size()) closeGaps(used, count);
    return FoundGroups{count, hasAbsent_};
  }

 private:
  const Source<K>& source_;
  const Span idRoom_;
  // The least and the greatest key so far, which are the wrong way round while there is none.
  Bounds<K> range_ = {kGreatest<K>, kLeast<K>};
  bool hasAbsent_ = false;

  // Each integer in the range has a slot, whether it occurs or not, and the absent elements have the next.
  size_t keySlots() const { return range_.low > range_.high ? 0 : size_t(range_.span()) + 1; }
  Groups slots() const {
    const size_t count = keySlots() + hasAbsent_;
    return {{idTypeFor(count), idRoom_.data, source_.size()}, count};
  }

  // Writes the slot of each element. Returns whether they all lie in the range.
  bool write(const Block<K>& block) const {
    const K base = source_.order.bits(range_.low);
    const Span ids = slots().ids.slice(block.position, block.count);
    K room[kBlock<K>];
    const K* const elements = source_.filled(block, base, room);
    const bool fits = source_.kernels().toOffsets(elements, block.count, base, ids) < keySlots();
    if (block.absent == 0) return fits;
    withWord(ids.type, [&, absent = keySlots()](auto word) {
      auto* const own = ids.as<decltype(word)>();
      for (size_t i = 0; i < block.count; i++) own[i] = block.has(i) ? own[i] : decltype(word)(absent);
    });
    return hasAbsent_ && (fits || block.isEmpty());
  }

  // Writes the slots of all elements. Returns false as soon as the range proves too wide.
  bool writeOffsets() {
    const size_t n = source_.size();
    const uint64_t widest = std::min<uint64_t>(uint64_t{kTableFactor} * n, INT32_MAX);
    const Source<K> reversed(source_.context, source_.column, source_.order.reversed());
    size_t outdated = 0;
    BlockRoom<K> room;
    for (size_t position = 0, count; position < n; position += count) {
      const Block<K> block = source_.read(position, count = std::min(kBlock<K>, n - position), room);
      if (position > 0 && write(block)) continue;
      const Bounds<K> old = range_;
      const Type oldType = slots().ids.type;
      range_ = {std::min(old.low, source_.least(block)), std::max<K>(old.high, ~reversed.least(block))};
      if (range_.low <= range_.high && range_.span() > widest) return false;
      const bool absentSlotMoved = hasAbsent_ && range_.high != old.high;
      hasAbsent_ |= block.absent > 0;
      if (widthOf(slots().ids.type) > widthOf(idRoom_.type)) return false;
      if (range_.low != old.low || slots().ids.type != oldType || absentSlotMoved) outdated = position;
      write(block);
    }
    source_.forEachBlock(0, outdated, [this](const Block<K>& block) { write(block); });
    return true;
  }

  // The search stops once it has met every slot, which happens soon if the groups are few.
  std::vector<uint8_t> findUsedSlots() const {
    const Groups all = slots();
    std::vector<uint8_t> used(all.count);
    uint8_t* const flags = used.data();
    uint32_t ids[kBlock<int32_t>];
    for (size_t position = 0, unmet = 0, n; position < all.ids.size && unmet < all.count; position += n) {
      readIds(source_.context, all, position, n = std::min(kBlock<int32_t>, all.ids.size - position), ids);
      for (size_t i = 0; i < n; i++) flags[ids[i]] = 1;
      while (unmet < all.count && flags[unmet]) unmet++;
    }
    return used;
  }

  void closeGaps(const std::vector<uint8_t>& used, size_t count) const {
    const Scratch<uint32_t> idOfSlot(used.size());
    for (size_t slot = 0, id = 0; slot < used.size(); id += used[slot++]) idOfSlot[slot] = uint32_t(id);
    renumber(source_.context, slots(), idOfSlot.data(), count);
  }
};

}  // namespace unboxed::parts
