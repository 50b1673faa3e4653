// The mode and the number of distinct values. The two zeros are one value, +0, and so are all NaNs.
#pragma once

#include <algorithm>

#include "base/scratch_buffer.h"
#include "columns/source.h"
#include "sorting/frequency_table.h"

namespace unboxed {

template <class K>
struct Frequencies {
  // The distinct values that are not NaN.
  size_t distinctNumbers = 0;
  bool hasNan = false;
  // The key of the most frequent of those, and the least of them on a tie.
  K mode = 0;

  size_t distinct() const { return distinctNumbers + hasNan; }
  bool hasMode() const { return distinctNumbers > 0 && !hasNan; }
};

// Counts in a table if the values are few, and otherwise sorts a copy. It keeps its memory for the next
// source.
template <class K>
class FrequencyCounter {
 public:
  // The order of `source` ascends.
  Frequencies<K> count(const Source<K>& source) {
    const bool isCounted =
        source.size() > source.kernels().smallSize && table_.count(source, Zeros::kTied, source.size());
    return isCounted ? fromTable(source) : bySorting(source);
  }

 private:
  FrequencyTable<K> table_;
  ScratchBuffer<K> keys_;

  Frequencies<K> fromTable(const Source<K>& source) const {
    Frequencies<K> found;
    uint32_t most = 0;
    table_.forEachValue(source, [&, last = source.order.numbers().high](K key, uint32_t count, uint32_t) {
      if (key > last) return void(found.hasNan = true);
      found.distinctNumbers++;
      if (count > most || (count == most && key < found.mode)) most = count, found.mode = key;
    });
    return found;
  }

  Frequencies<K> bySorting(const Source<K>& source) {
    K* const keys = keys_.reserve(source.size());
    const size_t present = source.copyKeys(keys);
    sort(source.context, keys, present);
    const size_t n = size_t(std::upper_bound(keys, keys + present, source.order.numbers().high) - keys);
    if (isFloat(source.column.type())) {
      const auto [first, end] = std::equal_range(keys, keys + n, source.order.key(kLeast<K>));
      std::fill(first, end, source.order.key(0));
    }

    Frequencies<K> found;
    found.hasNan = n < present;
    // A key that equals the one `most` places before it ends a run that is longer than any so far.
    for (size_t i = 0, most = 0; i < n; i++) {
      if (keys[i] == keys[i - most]) most++, found.mode = keys[i];
    }
    found.distinctNumbers = n > 0;
    for (size_t i = 1; i < n; i++) found.distinctNumbers += keys[i] != keys[i - 1];
    return found;
  }
};

}  // namespace unboxed
