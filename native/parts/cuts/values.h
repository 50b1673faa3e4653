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
  // `kFloat64`, `kInt64` or `kUint64`.
  Type type;
  const int64_t* elements;
  size_t size;
  // Whether they are doubles and none is -0, so that the CPU's own minimum and maximum order them.
  bool arePlain;

  const double* doubles() const { return reinterpret_cast<const double*>(elements); }
  Order<int64_t> order() const { return Order<int64_t>::of(type, false); }
  Span span(size_t begin, size_t count) const {
    return {type, const_cast<int64_t*>(elements) + begin, count};
  }
};

// Some of the values, and where the result for them goes.
struct Part {
  uint32_t begin, end, index;

  size_t size() const { return end - begin; }
};

// Neither their begins nor their ends ever fall.
struct Parts {
  const Part* items;
  size_t count;

  Part operator[](size_t i) const { return items[i]; }
};

// Every window of one size, in the same form.
struct EvenWindows {
  size_t size, count;

  Part operator[](size_t i) const { return {uint32_t(i), uint32_t(i + size), uint32_t(i)}; }
};

// A series of results for each p of some quantiles; for any other statistic, just one.
struct Results {
  double* data;
  size_t stride;

  double* series(size_t i) const { return data + i * stride; }
};

}  // namespace unboxed::parts
