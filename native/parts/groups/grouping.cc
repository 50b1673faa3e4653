// Integers of a narrow range are their own ids. Other group keys are hashed, and if that goes badly they are
// sorted, so no input takes more than n log n.
#include "parts/groups/grouping.h"

#include <numeric>
#include <optional>
#include <utility>

#include "base/scratch.h"
#include "columns/source.h"
#include "columns/tuning.h"
#include "ordering/ordering.h"
#include "parts/groups/ids.h"
#include "parts/groups/key_table.h"
#include "parts/groups/narrow_keys.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {
namespace {

Scratch<uint32_t> orderOf(const Context& context, const int64_t* keys, size_t n) {
  Scratch<uint32_t> order(n);
  findFirstIndices(context, spanOfKeys(const_cast<int64_t*>(keys), n), false,
                   {Type::kUint32, order.data(), n});
  return order;
}

// The search stops once it has met every group, which happens soon if they are few.
template <class K>
void findKeys(const Source<K>& source, const Groups& groups, Span out) {
  std::vector<uint8_t> seen(groups.count);
  BlockRoom<K> room;
  for (size_t position = 0, unseen = 0, count; position < source.size() && unseen < groups.count;
       position += count) {
    const Block<K> block = source.read(position, count = std::min(kBlock<K>, source.size() - position), room);
    uint32_t ids[kBlock<K>];
    readIds(source.context, groups, position, count, ids);
    withWord(out.type, [&, flags = seen.data(), elements = block.elements, n = count](auto word) {
      auto* const keys = out.as<decltype(word)>();
      for (size_t i = 0; i < n; i++) keys[ids[i]] = decltype(word)(elements[i]), flags[ids[i]] = 1;
    });
    while (unseen < groups.count && seen[unseen] != 0) unseen++;
  }
}

// Groups keys of any type and range. Both methods write ids of 32 bits, and then narrow them if they can.
template <class K>
class AnyKeys {
 public:
  AnyKeys(const Source<K>& source, void* idRoom)
      : source_(source), n_(source.size()), ids_{Type::kUint32, idRoom, n_} {}

  // Does the work of `assignGroups`.
  FoundGroups group(Span distinct) const {
    if (const std::optional<FoundGroups> found = byHashing(distinct)) return *found;
    const FoundGroups found = bySorting();
    const Groups groups = {{idTypeFor(found.count), ids_.data, n_}, found.count};
    if (found.count <= distinct.size) findKeys(source_, groups, distinct);
    return found;
  }

 private:
  const Source<K>& source_;
  const size_t n_;
  const Span ids_;

  // Encodes a block so that all NaNs get one key, and so do the two zeros.
  void keysOf(const Block<K>& block, K* keys) const {
    const Order<K> order = source_.order;
    source_.kernels().encode(block.elements, block.count, order, keys);
    if (!isFloat(source_.column.type())) return;
    const K nan = order.numbers().high + 1, negativeZero = order.key(kLeast<K>);
    for (size_t i = 0; i < block.count; i++) keys[i] = std::min(keys[i], nan) + (keys[i] == negativeZero);
  }

  std::optional<FoundGroups> byHashing(Span distinct) const {
    uint32_t* const numbers = ids_.as<uint32_t>();
    KeyTable table(uint64_t{kProbeBudget} * n_);
    bool hasAbsent = false;
    BlockRoom<K> room;
    K keys[kBlock<K>];
    for (size_t position = 0, count; position < n_; position += count) {
      const Block<K> block = source_.read(position, count = std::min(kBlock<K>, n_ - position), room);
      keysOf(block, keys);
      // Keys that are in order, as buckets of time usually are, fill whole blocks with one value.
      if (block.present == nullptr && std::equal(keys + 1, keys + count, keys)) {
        std::fill_n(numbers + position, count, table.numberOf(keys[0]));
      } else {
        for (size_t i = 0; i < count; i++) numbers[position + i] = block.has(i) ? table.numberOf(keys[i]) : 0;
      }
      if (table.hasGivenUp()) return {};
      hasAbsent |= block.absent > 0;
    }

    const uint32_t count = uint32_t(table.keys().size());
    const Scratch<uint32_t> order = orderOf(source_.context, table.keys().data(), count), ids(count + 1);
    ids[0] = count;
    for (uint32_t id = 0; id < count; id++) ids[order[id] + 1] = id;
    if (count + hasAbsent <= distinct.size) {
      for (uint32_t id = 0; id < count; id++) source_.storeElement(K(table.keys()[order[id]]), distinct, id);
    }
    renumber(source_.context, {ids_, size_t{count} + 1}, ids.data(), count + hasAbsent);
    return FoundGroups{count + hasAbsent, hasAbsent};
  }

  FoundGroups bySorting() const {
    const Scratch<int64_t> keys(n_);
    // The rows that are present fill this from the front, and the absent ones from the back.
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

    const FoundGroups found = {size_t{count} + (present < n_), present < n_};
    if (idTypeFor(found.count) != ids_.type) {
      std::iota(rows.data(), rows.data() + found.count, 0);
      renumber(source_.context, {ids_, found.count}, rows.data(), found.count);
    }
    return found;
  }
};

template <class Word>
size_t groupPairs(const Context& context, const Groups& outer, const Groups& inner, void* idRoom,
                  uint32_t* outerIds, uint32_t* innerIds) {
  const size_t n = outer.ids.size;
  const Scratch<Word> pairs(n);
  for (size_t position = 0, count; position < n; position += count) {
    uint32_t outerBlock[kBlock<int32_t>], innerBlock[kBlock<int32_t>];
    readIds(context, outer, position, count = std::min(kBlock<int32_t>, n - position), outerBlock);
    readIds(context, inner, position, count, innerBlock);
    std::transform(
        outerBlock, outerBlock + count, innerBlock, &pairs[position],
        [step = Word(inner.count)](Word outerId, Word innerId) { return outerId * step + innerId; });
  }
  const Span keys = {sizeof(Word) == 4 ? Type::kUint32 : Type::kUint64, pairs.data(), n};
  const size_t most = mostPairs(outer, inner);
  const Scratch<Word> distinct(most);
  const size_t count =
      assignGroups(context, keys, {Type::kUint32, idRoom, n}, {keys.type, distinct.data(), most})->count;
  for (size_t id = 0; id < std::min(count, most); id++) {
    outerIds[id] = uint32_t(distinct[id] / inner.count);
    innerIds[id] = uint32_t(distinct[id] % inner.count);
  }
  return count;
}

}  // namespace

size_t guessIdCount(const Context& context, const Column& keys) {
  if (isFloat(keys.type()) || keys.size() < kSampledGroupKeys) return UINT32_MAX;
  return withSource(context, keys, false, [](const auto& source) -> size_t {
    using K = typename std::decay_t<decltype(source)>::Key;
    K sample[kSampledGroupKeys];
    Random random(source.size());
    const size_t count = source.sample(random, sample, kSampledGroupKeys);
    if (count == 0) return UINT32_MAX;
    const auto [least, greatest] = std::minmax_element(sample, sample + count);
    // The keys at either end are likely to have been missed, and the absent elements need an id.
    const size_t span = size_t(std::min<uint64_t>(Bounds<K>{*least, *greatest}.span(), INT32_MAX));
    return span + span / 8 + 2;
  });
}

std::optional<FoundGroups> assignGroups(const Context& context, const Column& keys, Span idRoom,
                                        Span distinct) {
  if (keys.size() == 0) return FoundGroups{0, false};
  return withSource(context, keys, false, [&](const auto& source) -> std::optional<FoundGroups> {
    if (!isFloat(keys.type())) {
      if (const auto found = NarrowKeys(source, idRoom).group(distinct)) return found;
    }
    if (idRoom.type != Type::kUint32) return {};
    return AnyKeys(source, idRoom.data).group(distinct);
  });
}

size_t refineGroups(const Context& context, const Groups& outer, const Groups& inner, void* idRoom,
                    uint32_t* outerIds, uint32_t* innerIds) {
  const bool fits = uint64_t{outer.count} * inner.count <= UINT32_MAX;
  return (fits ? groupPairs<uint32_t> : groupPairs<uint64_t>)(context, outer, inner, idRoom, outerIds,
                                                              innerIds);
}

void findKeys(const Context& context, const Column& keys, Span ids, Span out) {
  withSource(context, keys, false, [&](const auto& source) { findKeys(source, {ids, out.size}, out); });
}

}  // namespace unboxed::parts
