// What the algorithms for parts work on: values side by side, and the ranges of them that are wanted.
#pragma once

#include <cstdint>

#include "base/numbers.h"
#include "base/order.h"
#include "quantiles/interpolation.h"

namespace unboxed::parts {

// Every result is a double, so elements become doubles first, and each algorithm is compiled for few types.
// Only 64-bit integers that would round stay as they are.
struct Values {
  // The type is `kFloat64`, `kInt64` or `kUint64`, and `elements` holds the bits of values of that type.
  Type type;
  const int64_t* elements;
  size_t size;
  // Whether the values are doubles and none is -0, so that the CPU's own minimum and maximum order them.
  bool arePlain;

  const double* doubles() const { return reinterpret_cast<const double*>(elements); }
  Order<int64_t> order() const { return Order<int64_t>::of(type, false); }
  Span span(size_t begin, size_t count) const {
    return {type, const_cast<int64_t*>(elements) + begin, count};
  }
};

// A part holds the values from `begin` up to `end`, and its results go to `index` in each series.
struct Part {
  uint32_t begin, end, index;

  size_t size() const { return end - begin; }
};

// A list of parts, in which neither the begins nor the ends ever fall.
struct Parts {
  const Part* items;
  size_t count;

  Part operator[](size_t i) const { return items[i]; }

  bool haveMeanSizeUpTo(size_t most) const {
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) total += items[i].size();
    return total <= uint64_t{most} * count;
  }
};

// Stands for the list of every window of one size, without storing it.
struct EvenWindows {
  size_t size, count;

  Part operator[](size_t i) const { return {uint32_t(i), uint32_t(i + size), uint32_t(i)}; }

  bool haveMeanSizeUpTo(size_t most) const { return size <= most; }
};

// A series holds one result for each part. Quantiles have a series for each probability, and most other
// statistics have just one.
struct Results {
  double* data;
  size_t stride;

  double* series(size_t i) const { return data + i * stride; }
};

}  // namespace unboxed::parts
