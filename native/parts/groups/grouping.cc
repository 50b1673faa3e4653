// Integers of a narrow range index a table. Other keys are hashed, and if that goes badly they are sorted, so
// no input takes more than n log n.
#include "parts/groups/grouping.h"

#include <optional>
#include <utility>

#include "base/scratch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "ordering/ordering.h"
#include "parts/groups/ids.h"
#include "parts/groups/key_table.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {
namespace {

// Replaces each id, which should be at most `last`, with its entry in `table`.
void renumber(const Context& context, Span ids, const uint32_t* table, uint32_t last) {
  forEachShare(threadsFor(context, ids.bytes()), ids.size, [=](size_t, size_t begin, size_t end) {
    withWord(ids.type, [=](auto word) {
      volatile auto* const own = ids.as<decltype(word)>();
      for (size_t i = begin; i < end; i++) own[i] = decltype(word)(table[std::min(uint32_t(own[i]), last)]);
    });
  });
}

Scratch<uint32_t> orderOf(const Context& context, const int64_t* keys, size_t n) {
  Scratch<uint32_t> order(n);
  findFirstIndices(context, spanOfKeys(const_cast<int64_t*>(keys), n), false,
                   {Type::kUint32, order.data(), n});
  return order;
}

template <class K>
class Grouping {
 public:
  Grouping(const Source<K>& source, Span ids) : source_(source), n_(source.size()), ids_(ids) {}

  size_t run() const {
    if (const std::optional<size_t> count = byTable()) return *count;
    if (ids_.type != Type::kUint32) return 0;
    if (const std::optional<size_t> count = byHashing()) return *count;
    return bySorting();
  }

 private:
  const Source<K>& source_;
  const size_t n_;
  const Span ids_;

  // The range of the keys, unless it is wider than `widest`.
  std::optional<Bounds<K>> narrowBounds(uint64_t widest) const {
    const Source<K> reversed(source_.context, source_.column, source_.order.reversed());
    Bounds<K> bounds = {kGreatest<K>, kLeast<K>};
    BlockRoom<K> room;
    for (size_t position = 0, count; position < n_; position += count) {
      const Block<K> block = source_.read(position, count = std::min(kBlock<K>, n_ - position), room);
      bounds = {std::min(bounds.low, source_.least(block)), std::max<K>(bounds.high, ~reversed.least(block))};
      if (bounds.low <= bounds.high && bounds.span() > widest) return {};
    }
    return bounds.low <= bounds.high ? bounds : Bounds<K>{0, 0};
  }

  std::optional<size_t> byTable() const {
    if (isFloat(source_.column.type())) return {};
    const uint64_t widest = ids_.type == Type::kUint32 ? INT32_MAX : lowBits(8 * widthOf(ids_.type)) - 1;
    const auto bounds = narrowBounds(std::min(uint64_t{kTableFactor} * n_, widest));
    if (!bounds) return {};
    // The slot of the absent elements.
    const uint32_t last = uint32_t(bounds->span()) + 1;
    const K base = source_.order.bits(bounds->low);
    const Scratch<uint32_t> table(size_t{last} + 1);
    uint32_t* const used = table.data();
    std::fill_n(used, size_t{last} + 1, 0);
    // Once every slot of a key is used, as soon happens with few groups, no more need be marked.
    uint32_t firstUnused = 0;
    source_.forEachBlock(0, n_, [&](const Block<K> block) {
      uint32_t slots[kBlock<K>];
      source_.kernels().toSlots(block.elements, block.count, base, last - 1, slots);
      for (size_t i = 0; block.present != nullptr && i < block.count; i++)
        slots[i] = block.has(i) ? slots[i] : last;
      withWord(ids_.type, [&](auto word) {
        std::copy_n(slots, block.count, ids_.as<decltype(word)>() + block.position);
      });
      used[last] |= block.absent > 0;
      if (firstUnused == last) return;
      for (size_t i = 0; i < block.count; i++) used[slots[i]] = 1;
      while (firstUnused < last && used[firstUnused] != 0) firstUnused++;
    });

    uint32_t count = 0;
    for (size_t slot = 0; slot <= last; slot++) count += std::exchange(table[slot], count);
    if (table[last] != last) renumber(source_.context, ids_, table.data(), last);
    return count;
  }

  // Gives equal values equal keys.
  void keysOf(const Block<K>& block, K* keys) const {
    const Order<K> order = source_.order;
    source_.kernels().encode(block.elements, block.count, order, keys);
    if (!isFloat(source_.column.type())) return;
    const K nan = order.numbers().high + 1, negativeZero = order.key(kLeast<K>);
    for (size_t i = 0; i < block.count; i++) keys[i] = std::min(keys[i], nan) + (keys[i] == negativeZero);
  }

  std::optional<size_t> byHashing() const {
    uint32_t* const numbers = ids_.as<uint32_t>();
    KeyTable table(uint64_t{kProbeBudget} * n_);
    bool hasAbsent = false;
    BlockRoom<K> room;
    K keys[kBlock<K>];
    for (size_t position = 0, count; position < n_; position += count) {
      const Block<K> block = source_.read(position, count = std::min(kBlock<K>, n_ - position), room);
      keysOf(block, keys);
      for (size_t i = 0; i < count; i++) numbers[position + i] = block.has(i) ? table.numberOf(keys[i]) : 0;
      if (table.hasGivenUp()) return {};
      hasAbsent |= block.absent > 0;
    }

    const uint32_t count = uint32_t(table.keys().size());
    const Scratch<uint32_t> order = orderOf(source_.context, table.keys().data(), count), ids(count + 1);
    ids[0] = count;
    for (uint32_t id = 0; id < count; id++) ids[order[id] + 1] = id;
    renumber(source_.context, ids_, ids.data(), count);
    return count + hasAbsent;
  }

  size_t bySorting() const {
    const Scratch<int64_t> keys(n_);
    // The rows that are present, and from the back those that are not.
    const Scratch<uint32_t> rows(n_);
    size_t present = 0, absent = n_;
    source_.forEachBlock(0, n_, [&](const Block<K>& block) {
      K own[kBlock<K>];
      keysOf(block, own);
      for (size_t i = 0; i < block.count; i++) {
        keys[present] = own[i];
        rows[block.has(i) ? present++ : --absent] = uint32_t(block.position + i);
      }
    });

    const Scratch<uint32_t> order = orderOf(source_.context, keys.data(), present);
    uint32_t* const ids = ids_.as<uint32_t>();
    uint32_t count = 0;
    for (size_t i = 0; i < present; i++) {
      count += i == 0 || keys[order[i]] != keys[order[i - 1]];
      ids[rows[order[i]]] = count - 1;
    }
    for (size_t i = present; i < n_; i++) ids[rows[i]] = count;
    return size_t{count} + (present < n_);
  }
};

template <class Word>
size_t groupPairs(const Context& context, const Groups& outer, const Groups& inner, uint32_t* out) {
  const size_t n = outer.ids.size;
  const Scratch<Word> pairs(n);
  for (size_t position = 0, count; position < n; position += count) {
    uint32_t outerIds[kBlock<int32_t>], innerIds[kBlock<int32_t>];
    readIds(context, outer, position, count = std::min(kBlock<int32_t>, n - position), outerIds);
    readIds(context, inner, position, count, innerIds);
    std::transform(
        outerIds, outerIds + count, innerIds, &pairs[position],
        [step = Word(inner.count)](Word outerId, Word innerId) { return outerId * step + innerId; });
  }
  return assignGroups(context, Span{sizeof(Word) == 4 ? Type::kUint32 : Type::kUint64, pairs.data(), n},
                      {Type::kUint32, out, n});
}

// It stops once it has met every group, which with few of them is soon.
template <class K>
bool findKeys(const Source<K>& source, const Groups& groups, Span out) {
  std::vector<uint8_t> seen(groups.count);
  bool hasAbsent = false;
  BlockRoom<K> room;
  for (size_t position = 0, unseen = 0, count; position < source.size() && unseen < groups.count;
       position += count) {
    const Block<K> block = source.read(position, count = std::min(kBlock<K>, source.size() - position), room);
    uint32_t ids[kBlock<K>];
    readIds(source.context, groups, position, count, ids);
    withWord(out.type, [&, marks = seen.data(), elements = block.elements, n = count](auto word) {
      auto* const keys = out.as<decltype(word)>();
      for (size_t i = 0; i < n; i++) keys[ids[i]] = decltype(word)(elements[i]), marks[ids[i]] = 1;
    });
    hasAbsent |= block.absent > 0;
    while (unseen < groups.count && seen[unseen] != 0) unseen++;
  }
  return hasAbsent;
}

}  // namespace

size_t assignGroups(const Context& context, const Column& keys, Span ids) {
  if (keys.size() == 0) return 0;
  return withSource(context, keys, false, [&](const auto& source) { return Grouping(source, ids).run(); });
}

size_t refineGroups(const Context& context, const Groups& outer, const Groups& inner, uint32_t* out) {
  const bool fits = uint64_t{outer.count} * inner.count <= UINT32_MAX;
  return (fits ? groupPairs<uint32_t> : groupPairs<uint64_t>)(context, outer, inner, out);
}

bool findKeys(const Context& context, const Column& keys, Span ids, Span out) {
  return withSource(context, keys, false, [&](const auto& source) {
    return findKeys(source, {ids, out.size}, out);
  });
}

}  // namespace unboxed::parts
