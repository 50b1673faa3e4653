// Folds all the groups of a column in one pass, with a table that has a state for each group.
//
// A fold has a `State`, and these members:
//   kIsExact                       says whether joining states gives just what adding each value would
//   width                          the number of states that each group has
//   empty()                        returns the state of no values
//   add(states, element, position) adds one of the `elements` of some `Values` to a group's states
//   join(states, later)            adds the states that the same group has for later positions
#pragma once

#include <algorithm>

#include "base/architecture.h"
#include "base/prefetch.h"
#include "base/scratch.h"
#include "columns/block.h"
#include "parts/cuts/cut.h"
#include "parts/cuts/values.h"
#include "parts/folds/tuning.h"
#include "runtime/parallel.h"

namespace unboxed::parts {

// Reads a column beside its group ids, a block at a time.
class GroupReader {
 public:
  static constexpr size_t kMostRows = kBlock<int64_t>;

  // Only a column of doubles may have a `scale` other than 1, by which its elements are multiplied.
  GroupReader(const Context& context, const Column& column, const Groups& groups, double scale)
      : context_(context), column_(column), groups_(groups), scale_(scale) {}

  // The type of the elements that are read: a double, unless the column holds 64-bit integers.
  static Type typeOf(const Column& column) {
    return widthOf(column.type()) == 8 ? column.type() : Type::kFloat64;
  }

  // Reads from 1 to `kMostRows` rows, and returns their elements.
  const int64_t* read(size_t position, size_t count);

  // The group of each row that was read. An absent element belongs to a spare group, after all the others.
  // `kStatesAhead` more ids follow, which are valid and mean nothing.
  const uint32_t* ids() const { return ids_; }

 private:
  const Context& context_;
  const Column& column_;
  const Groups& groups_;
  const double scale_;
  uint32_t ids_[kMostRows + kStatesAhead] = {};
  BlockRoom<int64_t> room_;

  template <class K>
  const K* readWithIds(size_t position, size_t count, BlockRoom<K>& room);
};

// Whether a table of `bytes` for each group is no larger than a copy of the values, sorted by group. A larger
// one would also miss the cache more often than that sort does.
inline bool suitsTable(const Column& column, const Groups& groups, uint64_t bytes) {
  return groups.count <= sizeof(double) * uint64_t{column.size()} / bytes;
}

// Adds `count` rows from `position` to the states of their groups.
template <class Fold>
void addRows(const Fold fold, typename Fold::State* table, bool prefetchesStates, const int64_t* elements,
             const uint32_t* ids, size_t position, size_t count) {
  constexpr size_t kRowsPerLine = kCacheLine / sizeof *elements;
  const auto addRow = [=](size_t i) {
    if (prefetchesStates)
      UNBOXED_PREFETCH(reinterpret_cast<const char*>(table + ids[i + kStatesAhead] * fold.width));
    fold.add(table + ids[i] * fold.width, elements[i], position + i);
  };
  size_t i = 0;
  for (; i + kRowsPerLine <= count; i += kRowsPerLine) {
    prefetch<1, Cache::kSecond>(elements + i);
    for (size_t j = 0; j < kRowsPerLine; j++) addRow(i + j);
  }
  for (; i < count; i++) addRow(i);
}

// Calls `store(id, states)` for each group.
template <class Fold, class Store>
void foldGroups(const Context& context, const Column& column, const Groups& groups, const Fold fold,
                const Store store, double scale = 1) {
  using State = typename Fold::State;
  // Each range of the column has a table of its own. Unless the fold is exact, the number of ranges must not
  // depend on the threads. A power of two shares out evenly among most numbers of them.
  const size_t n = column.size(), tableSize = (groups.count + 1) * fold.width + kCacheLine / sizeof(State);
  const uint64_t most = std::min<uint64_t>(
      n / std::max<uint64_t>(kLeastGroupRange, uint64_t{kRowsPerState} * tableSize), kMostGroupRanges);
  const size_t ranges =
      Fold::kIsExact ? threadsFor(context, size_t(most), 1) : size_t{1} << bitLength(most / 2);
  const Scratch<State> tables(ranges * tableSize);

  forEachShare(threadsFor(context, ranges, 1), ranges, [&](size_t, size_t first, size_t last) {
    GroupReader reader(context, column, groups, scale);
    for (size_t range = first; range < last; range++) {
      State* const table = &tables[range * tableSize];
      std::fill_n(table, tableSize, fold.empty());
      const size_t end = shareBegin(n, ranges, range + 1);
      for (size_t position = shareBegin(n, ranges, range), count; position < end; position += count) {
        count = std::min(GroupReader::kMostRows, end - position);
        const int64_t* const elements = reader.read(position, count);
        addRows(fold, table, tableSize * sizeof(State) > kLargestCachedTable, elements, reader.ids(),
                position, count);
      }
    }
  });

  for (size_t id = 0; id < groups.count; id++) {
    State* const states = &tables[id * fold.width];
    for (size_t range = 1; range < ranges; range++) fold.join(states, states + range * tableSize);
    store(id, states);
  }
}

}  // namespace unboxed::parts
