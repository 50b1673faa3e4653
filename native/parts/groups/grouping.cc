// Integers of a narrow range are their own ids, also if they are held as floats. Other group keys are hashed,
// and if that goes badly they are sorted, so no input takes more than n log n.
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
#include "parts/groups/whole_keys.h"
#include "sorting/ties.h"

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
  // All NaNs are one group key, and so are the two zeros.
  const TiedKeys<K> tied_{source_.order, Zeros::kTied};

  // Stores the number that `table` gives each element's group key, or 0 if the element is absent.
  void number(const Block<K>& block, KeyTable& table, uint32_t* numbers) const {
    if (block.isEmpty()) return void(std::fill_n(numbers, block.count, 0));
    const auto canonical = [this](K element) {
      return source_.order.bits(tied_(source_.order.key(element)));
    };
    K room[kBlock<K>];
    const K* const elements = source_.filled(block, block.elements[block.firstPresent()], room);
    // Keys that are in order, as buckets of time usually are, fill whole blocks with one value.
    if (std::equal(elements + 1, elements + block.count, elements)) {
      std::fill_n(numbers, block.count, table.numberOf(canonical(elements[0])));
    } else {
      table.numberEach(elements, block.count, canonical, numbers);
    }
    markAbsent(source_.context, block, 0, numbers);
  }

  std::optional<FoundGroups> byHashing(Span distinct) const {
    uint32_t* const numbers = ids_.as<uint32_t>();
    KeyTable table(n_);
    bool hasAbsent = false;
    BlockRoom<K> room;
    for (size_t position = 0, count; position < n_; position += count) {
      const Block<K> block = source_.read(position, count = std::min(kBlock<K>, n_ - position), room);
      number(block, table, numbers + position);
      if (table.hasGivenUp()) return {};
      hasAbsent |= block.absent > 0;
    }

    const uint32_t count = uint32_t(table.keys().size());
    const Scratch<int64_t> keys(count);
    std::transform(table.keys().begin(), table.keys().end(), keys.data(),
                   [this](int64_t element) { return source_.order.key(K(element)); });
    const Scratch<uint32_t> order = orderOf(source_.context, keys.data(), count), ids(count + 1);
    ids[0] = count;
    for (uint32_t id = 0; id < count; id++) ids[order[id] + 1] = id;
    if (count + hasAbsent <= distinct.size) {
      for (uint32_t id = 0; id < count; id++) source_.storeElement(K(keys[order[id]]), distinct, id);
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
      for (size_t i = 0; i < block.count; i++) {
        keys[present] = tied_(source_.order.key(block.elements[i]));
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

// Does `assignGroups` for floats, through their copy as integers.
std::optional<FoundGroups> groupWholes(const Context& context, const WholeKeys& keys, Span idRoom,
                                       Span distinct) {
  const Scratch<int32_t> integers(distinct.size);
  const auto found = assignGroups(context, keys.column(), idRoom, spanOfKeys(integers.data(), distinct.size));
  if (!found || found->count > distinct.size) return found;
  withElementType(distinct.type, [&](auto zero) {
    std::copy_n(integers.data(), found->count - found->hasAbsent, distinct.as<decltype(zero)>());
  });
  return found;
}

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
  if (keys.size() < kSampledGroupKeys) return UINT32_MAX;
  return withSource(context, keys, false, [](const auto& source) -> size_t {
    using K = typename std::decay_t<decltype(source)>::Key;
    K sample[kSampledGroupKeys];
    Random random(source.size());
    const size_t count = source.sample(random, sample, kSampledGroupKeys);
    if (count == 0) return UINT32_MAX;
    if (isFloat(source.column.type())) {
      source.kernels().decode(sample, count, source.order, sample);
      int32_t integers[kSampledGroupKeys];
      if (!toIntegers(source, Block<K>{sample, count, 0}, integers)) return UINT32_MAX;
      std::copy_n(integers, count, sample);
    }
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
    } else if (WholeKeys wholes(keys.size()); wholes.read(source)) {
      return groupWholes(context, wholes, idRoom, distinct);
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
